"""Which old sentences state which facts. The answers are the same however the counts are divided."""

from collections.abc import Iterator

import numpy as np

from ..util.arrays import Array, find, ranges, search
from .counts import Old
from .facts import LOW_HALF


class Postings:
    """Sentences are numbered through all parts, in the order in which they were read."""

    def __init__(self, old: Old) -> None:
        self._parts = [part.postings for part in old.parts]
        self._firsts = np.cumsum([0, *(part.totals[-1] for part in old.parts)])[:-1]

    def count(self, facts: Array) -> Array:
        """Return how many sentences state each fact."""
        return np.sum([end - first for first, end in self._extents(facts)], axis=0)

    def latest(self, facts: Array, most: int) -> tuple[Array, Array]:
        """Return pairs of a fact's index and one of the last sentences that state it."""
        room, indices, sentences = np.full(len(facts), most), [], []
        for part, offset, (first, end) in list(zip(self._parts, self._firsts, self._extents(facts)))[::-1]:
            taken = np.minimum(end - first, room)
            room -= taken
            index, rows = ranges(end - taken, taken)
            indices.append(index)
            sentences.append((part[rows] & LOW_HALF).astype(np.int64) + offset)
        return np.concatenate(indices), np.concatenate(sentences)

    def holds(self, facts: Array, sentences: Array) -> Array:
        """Tell whether each sentence states the fact beside it. A sentence that is not there states none."""
        result, home = (
            np.zeros(len(facts), dtype=bool),
            self._firsts.searchsorted(sentences, side="right") - 1,
        )
        for index, (part, offset) in enumerate(zip(self._parts, self._firsts)):
            rows = (home == index).nonzero()[0]
            result[rows] = find(part, facts[rows] | (sentences[rows] - offset).astype(np.uint64))[1]
        return result

    def _extents(self, facts: Array) -> Iterator[tuple[Array, Array]]:
        return ((search(part, facts), search(part, facts | LOW_HALF)) for part in self._parts)
