"""What a sentence states, as a bag of keys that survives re-typing and light rewording."""

from typing import NamedTuple

import numpy as np

from ..text.layout import Flag, Layout, combine
from ..util.arrays import Array

LOW_HALF = np.uint64(0xFFFFFFFF)
NEGATION = np.array([0x6E6F7421_00000000], dtype=np.uint64)
"""The key that all negations share."""


class Facts(NamedTuple):
    """A row for each content word, figure and negation, then one for each word under a negation."""

    key: Array  # its low half is zero
    sentence: Array
    word: Array
    n_plain: int  # the rows before those for negated words


def negated(keys: Array) -> Array:
    return combine(NEGATION, keys * np.uint64(3)) & ~LOW_HALF


def sentence_facts(layout: Layout) -> Facts:
    words = layout.words
    word = words.has(Flag.CONTENT | Flag.FIGURE | Flag.NEGATION).nonzero()[0]
    is_negation = words.has(Flag.NEGATION)[word]
    key = np.where(is_negation & ~words.has(Flag.CONTENT)[word], NEGATION, words.term[word] & ~LOW_HALF)
    sentence = words.sentence[word]
    denied = 1 + (is_negation[:-1] & (sentence[1:] == sentence[:-1])).nonzero()[0]
    word = np.append(word, word[denied])
    return Facts(np.append(key, negated(key[denied])), words.sentence[word], word, len(key))
