"""A sentence's wording: its cues, and the forms of its words.

Cues see only stems. But a caption is in the present tense, and a Chinese advert shows in its characters.
"""

import numpy as np
from scipy.sparse import coo_array

from ...text.background import slots
from ...text.cues import CUE_BITS, loaded_cues
from ...text.layout import Flag, Layout, combine
from ...text.memo import per_layout
from ...text.word_forms import word_forms
from ...util.arrays import Array, before, ranges
from .surface import cues_of

_FORM_BITS = 17
N_WORDINGS = 2**CUE_BITS + 2**_FORM_BITS


@per_layout
def wording_of(layout: Layout) -> coo_array:
    """Return `(sentences, N_WORDINGS)`."""
    words, cues, (form, ending, shape, _) = layout.words, cues_of(layout), word_forms(layout)
    is_han = words.has(Flag.HAN)
    # An ending tells the tense; a word of grammar stands for itself.
    kind = np.where(words.has(Flag.CONTENT), combine(ending * ~is_han, shape), form)
    keys = [form[~is_han], kind, combine(before(kind) * ~words.opens_phrase, kind)]
    rows = [words.sentence[~is_han], words.sentence, words.sentence]
    if is_han.any():
        word, offset = ranges(words.start[is_han], (words.end - words.start)[is_han])
        codes = np.frombuffer(layout.text.encode("utf-32-le"), "<u4")[offset].astype(np.uint64)
        keys.append(codes[codes > ord(" ")])
        rows.append(words.sentence[is_han][word[codes > ord(" ")]])
    key, row = np.concatenate(keys), np.concatenate(rows)
    value = (2.2 / np.sqrt(4 + np.bincount(words.sentence)))[row].astype(np.float32)
    column = 2**CUE_BITS + slots(combine(key, np.zeros_like(key)), _FORM_BITS)
    cells = np.append(cues.row, row), np.append(cues.col, column)
    return coo_array((np.append(cues.data, value), cells), (cues.shape[0], N_WORDINGS))


def loaded_wording(steps: Array) -> Array:
    """Return `(N_WORDINGS, ...)` weights. Earlier formats hold only those of the cues, which come first."""
    weights = np.zeros((N_WORDINGS, *steps.shape[1:]), dtype=np.float32)
    weights[: len(steps)] = loaded_cues(steps)
    return weights
