"""The common words of each unit, by where they stand. Other words count only by their shape.

Rare words would tell a network what its corpora are about, which does not carry over to other text.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...text.layout import Flag, Layout
from ...text.vectors import counted_cells, entries
from ...util.arrays import Array, find, run_sizes

SLOTS = ("first word", "second word", "third word", "first sentence", "last sentence", "unit")
_SHAPES = np.array([Flag.CONTENT, Flag.CAPITAL, Flag.FIGURE, Flag.HAN, Flag.NAME])
_MARKS = '.。?？!！:：;；,，"”“)）(（-'


class Vocabulary(NamedTuple):
    """What a network for sections knows of words, besides the background."""

    common: Array
    """`(common words,)`: sorted terms."""
    terms: Array
    vectors: Array
    """As in a `Background`, but wider, and fitted to tell the parts of one document apart."""


def n_columns(common: Array) -> int:
    return len(SLOTS) * (len(common) + 2 ** len(_SHAPES)) + 3 * (len(_MARKS) + 1)


def wording(layout: Layout, firsts: Array, common: Array) -> csr_array:
    """Return `(units, n_columns(common))`. `common` is the sorted terms of the common words."""
    words, sentences, n = layout.words, layout.sentences, len(firsts)
    n_sentences, width = run_sizes(firsts, len(sentences)), len(common) + 2 ** len(_SHAPES)
    unit, lasts = np.arange(n).repeat(n_sentences)[words.sentence], firsts + n_sentences - 1
    row, is_common = find(common, words.term)
    shape = ((words.flags[:, None] & _SHAPES) > 0) @ 2 ** np.arange(len(_SHAPES))
    word, place = np.where(is_common, row, len(common) + shape), np.arange(len(unit))
    place -= unit.searchsorted(np.arange(n))[unit]
    ends = words.sentence == firsts[unit], (words.sentence == lasts[unit]) & (n_sentences > 1)[unit]
    slots = [place == 0, place == 1, place == 2, *ends, place >= 0]
    offsets = np.concatenate([sentences.start[firsts], sentences.end[firsts] - 1, sentences.end[lasts] - 1])
    marks = np.array([_MARKS.find(layout.text[offset]) + 1 for offset in offsets.tolist()])
    marks += len(SLOTS) * width + np.arange(3).repeat(n) * (len(_MARKS) + 1)
    counts = counted_cells(
        np.concatenate([*(unit[kept] for kept in slots), np.tile(np.arange(n), 3)]),
        np.concatenate([*(word[kept] + slot * width for slot, kept in enumerate(slots)), marks]),
        (n, n_columns(common)),
    )
    rows, columns, values = entries(counts)
    bag = rows * (len(SLOTS) + 1) + columns // width
    counts.data = np.sqrt(values / np.bincount(bag, values)[bag])
    return counts.astype(np.float32)
