"""Each document as a short sparse vector, whose product with another tells whether they share a story."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..text.background import shipped_background
from ..text.layout import Flag, Layout
from ..text.unit_terms import character_keys, character_pair_keys
from ..util.arrays import Array, classes, join, ranges, strongest, sums_before
from ..util.features import Schema

CHANNELS = Schema(("words", "pairs", "Chinese words", "Chinese pairs", "Chinese characters"))
"""A channel is a vector of length 1. A document has the first two, or the last three."""
_CHANNEL_BITS = 3
OPENING = 4000
"""The characters that tell a document's story. The whole text groups no better."""
_TERMS_A_CHANNEL = 64
_TERMS_A_STORY = 192
_LEAD_WORDS, _LEAD_WEIGHT, _MAX_RARITY = 60, 4, 8


class Profiles(NamedTuple):
    """A row for each term of each document, in the order of documents."""

    n_documents: int
    document: Array
    key: Array
    """32 bits, of which the lowest tell the channel. Stored stories depend on these keys."""
    weight: Array

    @classmethod
    def of(cls, layout: Layout) -> "Profiles":
        words, bigrams, n = layout.words, layout.ngrams[2], len(layout.document_edges) - 1
        document = layout.document[words.sentence]
        position = sums_before(np.ones_like(document), document)
        is_early = words.end < layout.sentences.start[layout.document_edges[:-1]][document] + OPENING
        is_han, is_content = words.has(Flag.HAN) & is_early, words.has(Flag.CONTENT) & is_early
        is_chinese = (2 * np.bincount(document, is_han, n) > np.bincount(document, is_early, n))[document]
        word, is_pair = is_content.nonzero()[0], (is_content[bigrams.word] & is_content[bigrams.word + 1])
        is_pair &= ~is_chinese[bigrams.word]
        uses: list[tuple[Array, Array, Any]] = [
            (word, words.term[word], 2 * is_chinese[word]),
            (bigrams.word[is_pair], bigrams.key[is_pair], 1),
        ]
        if is_chinese.any():
            han = (is_han & is_chinese).nonzero()[0]
            owner, offset = ranges(words.start[han], words.end[han] - words.start[han])
            keys = character_keys(np.frombuffer(layout.text.encode("utf-32-le"), "<u4")[offset])
            joined = (offset[1:] == offset[:-1] + 1).nonzero()[0]
            uses += [
                (han[owner[joined]], character_pair_keys(keys[joined], keys[joined + 1]), 3),
                (han[owner], keys, 4),
            ]
        word, key = (np.concatenate([each[column] for each in uses]) for column in (0, 1))
        channel = np.concatenate([np.broadcast_to(own, len(at)) for at, _, own in uses])
        rarity = np.empty(len(key))
        cells, cell = classes(
            (document[word] << _CHANNEL_BITS | channel) << 32 | (key >> np.uint64(35)).view(np.int64)
        )
        rarity[cell] = shipped_background().rarity(key).clip(max=_MAX_RARITY)
        count = np.bincount(cell, 1 + _LEAD_WEIGHT * np.exp(-position[word] / _LEAD_WORDS))
        weight, vector = count**0.6 * (rarity[: len(cells)] + 0.1), cells >> 32
        kept = strongest(vector, weight, _TERMS_A_CHANNEL)
        vector, weight = vector[kept], weight[kept]
        weight = weight / np.sqrt(np.bincount(vector, weight**2))[vector]
        key = cells[kept] << _CHANNEL_BITS | vector & 2**_CHANNEL_BITS - 1
        return cls(n, vector >> _CHANNEL_BITS, key.astype(np.uint32), weight.astype(np.float32))

    @classmethod
    def joined(cls, parts: Sequence["Profiles"]) -> "Profiles":
        parts = parts or [cls(0, np.zeros(0, np.int64), np.zeros(0, np.uint32), np.zeros(0, np.float32))]
        firsts = np.cumsum([0, *(part.n_documents for part in parts)])
        document = np.concatenate([part.document + first for part, first in zip(parts, firsts)])
        key, weight = (np.concatenate([part[column] for part in parts]) for column in (2, 3))
        return cls(int(firsts[-1]), document, key, weight)

    def mean(self, rows: Array, sizes: Array) -> "Profiles":
        """Return one profile for these sorted documents, each of which stands for so many."""
        owner, own = join(rows, self.document)
        keys, index = classes(self.key[own])
        weight = np.bincount(index, self.weight[own] * (sizes / sizes.sum())[owner], len(keys))
        kept = np.argsort(-weight, kind="stable")[:_TERMS_A_STORY]
        return Profiles(1, np.zeros(len(kept), np.int64), keys[kept], weight[kept].astype(np.float32))

    @property
    def channel(self) -> Array:
        return self.key & 2**_CHANNEL_BITS - 1

    def matrix(self, scale: Array) -> csr_array:
        """Return `(documents, terms)`, with each channel multiplied by its `scale`."""
        terms, column = classes(self.key)
        values = (self.weight * scale[self.channel]).astype(np.float32)
        return csr_array((values, (self.document, column)), (self.n_documents, len(terms)))
