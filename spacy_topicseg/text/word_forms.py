"""Keys that describe each word as it is written, for the linear models over words."""

from typing import NamedTuple

import numpy as np

from ..util.arrays import Array
from .layout import Flag, Layout, combine
from .memo import per_layout

_SHAPE = Flag.CONTENT | Flag.CAPITAL | Flag.FIGURE | Flag.HAN | Flag.NAME | Flag.WORD_CLASS


class WordForms(NamedTuple):
    """`(words,)` keys."""

    form: Array
    """The stem and the ending; for a figure, only its shape."""
    ending: Array
    shape: Array
    before: Array
    """`(2, words)`: the two characters before the word."""


@per_layout
def word_forms(layout: Layout) -> WordForms:
    words, codes = layout.words, np.frombuffer(layout.text.encode("utf-32-le"), "<u4")

    def at(offsets: Array) -> Array:
        return codes.take(offsets, mode="clip").astype(np.uint64)

    size = (words.end - words.start).clip(max=4).astype(np.uint64)
    ending = combine(np.where(words.has(Flag.HAN) | (size < 2), size, at(words.end - 2)), at(words.end - 1))
    shape = (words.flags & _SHAPE).astype(np.uint64) + words.opens_phrase
    form = np.where(words.has(Flag.FIGURE), shape, combine(words.term, ending))
    return WordForms(form, ending, shape, at(words.start - [[2], [1]]))
