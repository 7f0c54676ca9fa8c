"""The wording of each sentence as hashed features, from which fitted weights tell what it reads like."""

import numpy as np
from scipy.sparse import coo_array

from ..util.arrays import Array
from .background import slots
from .layout import Flag, Layout

CUE_BITS = 18
_ODD = np.random.RandomState(0).randint(0, 2**62, 16, dtype=np.int64).astype(np.uint64) * np.uint64(
    4
) + np.uint64(1)
_STEPS = 50
_N_LEADING = 6
_N_WHOLE = 8


def cue_features(layout: Layout) -> coo_array:
    """Return a row of hashed features for each sentence."""
    words, sentences, n = layout.words, layout.sentences, len(layout.sentences)
    # A figure or a name says more by its shape than by its value.
    shape = (words.flags & (Flag.FIGURE | Flag.CAPITAL | Flag.HAN)).astype(np.uint64) + np.uint64(1)
    digits = (words.flags & (Flag.FIGURE | Flag.HAN)) == Flag.FIGURE
    term = np.where(digits, (words.end - words.start).clip(max=5).astype(np.uint64) * _ODD[0], words.term)
    size = layout.n_words
    first = np.cumsum(size) - size
    leading = np.arange(len(words)) - first[words.sentence] < _N_LEADING
    term, shape = (np.append(column, np.zeros(3, np.uint64)) for column in (term, shape))
    last = first + size - 1
    marks = [
        (ord(layout.text[a]), ord(layout.text[b - 1]))
        for a, b in zip(sentences.start.tolist(), sentences.end.tolist())
    ]
    opening, closing = np.array(marks, dtype=np.uint64).reshape(-1, 2).T
    has_two = (size > 1).astype(np.uint64)
    whole = np.column_stack(
        [
            term[first] * (size > 0),
            (term[first] * _ODD[1] + term[first + 1]) * has_two,
            term[last] * (size > 0),
            (term[last] * _ODD[1] + term[last - 1]) * has_two,
            (shape[first] * _ODD[2] + shape[first + 1] * _ODD[3] + shape[first + 2]) * (size > 2),
            opening,
            closing,
            np.log2(1 + size * size).astype(np.uint64) * _ODD[4] + (shape[first] > Flag.HAN) * (size > 0),
        ]
    )
    bigrams = layout.ngrams[2]
    paragraph = sentences.opens_paragraph.nonzero()[0][layout.paragraph][words.sentence]
    parts = [
        (((whole + _ODD[5]) * _ODD[8:]).ravel(), np.repeat(np.arange(n), _N_WHOLE), None),
        (term[:-3][leading] * _ODD[6], words.sentence[leading], None),
        (term[:-3], words.sentence, size),
        (bigrams.key * _ODD[7], words.sentence[bigrams.word], size),
        # A paragraph's first sentence speaks for all of it.
        (term[:-3] * _ODD[3], paragraph, np.bincount(paragraph)),
    ]
    keys, rows = (np.concatenate(column) for column in list(zip(*parts))[:2])
    values = np.concatenate(
        [np.full(len(row), 0.6) if bag is None else (2.2 / np.sqrt(4 + bag))[row] for _, row, bag in parts],
        dtype=np.float32,
    )
    return coo_array((values, (rows, slots(keys, CUE_BITS))), shape=(n, 2**CUE_BITS))


def stored_cues(weights: Array) -> Array:
    """Return cue weights in whole steps, which compress well."""
    return np.round(weights * _STEPS).astype(np.int16)


def loaded_cues(steps: Array) -> Array:
    return steps / np.float32(_STEPS)
