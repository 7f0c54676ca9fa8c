"""The distinct terms of each stretch of a document, packed so that one sort groups them by term."""

from typing import NamedTuple

import numpy as np

from ..util.arrays import Array, distinct, run_sizes
from .layout import Flag, Layout, combine

_UNIT = np.uint64(2**24 - 1)
_CHARACTER, _PAIR = np.uint64(0xC2B2AE3D27D4EB4F), np.uint64(0x165667B19E3779F9)


def character_keys(codes: Array) -> Array:
    """Return the key of each Chinese character, from its code point."""
    return codes * _CHARACTER


def character_pair_keys(first: Array, second: Array) -> Array:
    return combine(first, second) * _PAIR


def keys_of(uses: Array) -> Array:
    return uses & ~_UNIT


def units_of(uses: Array) -> Array:
    return (uses & _UNIT).view(np.int64)


class UnitTerms(NamedTuple):
    """Sorted uses. A use has a key in its high bits and a unit in its low ones."""

    n_units: int
    words: Array  # content words
    names: Array  # those of them that are names or figures
    characters: Array  # Chinese characters
    pairs: Array  # neighbouring Chinese characters, and neighbouring words of other scripts

    @classmethod
    def of(cls, layout: Layout, starts: Array) -> "UnitTerms":
        """`starts` is the offset of each unit; the first is that of the first sentence."""
        words, bigrams = layout.words, layout.ngrams[2]
        first, end = int(starts[0]), int(layout.sentences.end[-1])
        unit_at = np.repeat(np.arange(len(starts), dtype=np.uint64), run_sizes(starts, end))
        unit = unit_at[words.start - first]
        uses, is_content, is_han = keys_of(words.term) | unit, words.has(Flag.CONTENT), words.has(Flag.HAN)
        kept = bigrams.has_content & ~is_han[bigrams.word]
        pairs = keys_of(bigrams.key[kept]) | unit[bigrams.word[kept]]
        characters = uses[:0]
        if is_han.any():
            codes = np.frombuffer(layout.text[first:end].encode("utf-32-le"), "<u4")
            # Line breaks go first, so that a pair may span one.
            offset = (codes > 0x20).nonzero()[0]
            codes, unit = codes[offset], unit_at[offset]
            key, is_han = character_keys(codes), (codes >= 0x3400) & (codes <= 0x9FFF)
            characters = (keys_of(key) | unit)[is_han]
            joined = is_han[1:] & is_han[:-1] & (unit[1:] == unit[:-1])
            pairs = np.append(pairs, (keys_of(character_pair_keys(key[:-1], key[1:])) | unit[1:])[joined])
        names = uses[is_content & words.has(Flag.NAME | Flag.CAPITAL | Flag.FIGURE)]
        return cls(len(starts), *map(distinct, (uses[is_content], names, characters, pairs)))

    def without(self, units: Array) -> "UnitTerms":
        """Empty the bags of the marked units."""
        return (
            UnitTerms(self.n_units, *(uses[~units[units_of(uses)]] for uses in self[1:]))
            if units.any()
            else self
        )
