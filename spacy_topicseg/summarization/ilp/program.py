"""The coverage program: choose sentences, within a budget, that cover the most concept weight."""

from dataclasses import dataclass, field, replace

import numpy as np
from scipy.sparse import csr_array

from ...util.arrays import Array

_TOLERANCE = 1e-9


@dataclass(frozen=True)
class Program:
    cover: csr_array
    """A row for each sentence, with a 1 for each concept that it holds."""
    weight: Array
    """What each concept earns, once; never negative."""
    bonus: Array
    """What each sentence earns besides its concepts."""
    cost: Array
    budget: int
    floors: list[tuple[Array, float]] = field(default_factory=list)
    """Sentence scores, each with the least that it must sum to."""
    clashes: Array = field(default_factory=lambda: np.zeros((0, 2), dtype=np.int64))
    """Pairs of sentences that may not both be chosen."""
    group: Array = field(default_factory=lambda: np.zeros(0, dtype=np.int64))
    caps: Array = field(default_factory=lambda: np.zeros(0))
    """The most that the sentences of each group may cost; none if there are no caps."""
    gap: float = _TOLERANCE
    """Values closer than this count as equal."""

    def value(self, chosen: Array) -> float:
        return float(self.weight[self.cover.T @ chosen > 0].sum() + self.bonus[chosen].sum())

    def allows(self, chosen: Array) -> bool:
        return (
            self.cost[chosen].sum() <= self.budget
            and all(score[chosen].sum() >= floor - 1e-6 for score, floor in self.floors)
            and all(self.cost[chosen & (self.group == own)].sum() <= cap for own, cap in enumerate(self.caps))
            and not chosen[self.clashes].all(axis=1).any()
        )

    def merged(self) -> "Program":
        """Return an equal program with fewer concepts.

        A concept of one sentence joins its bonus, and concepts of the same sentences become one.
        """
        holders = np.bincount(self.cover.indices, minlength=len(self.weight))
        bonus = self.bonus + self.cover @ (self.weight * (holders == 1))
        shared = ((holders > 1) & (self.weight > 0)).nonzero()[0]
        columns = self.cover[:, shared].tocsc()
        edges = columns.indptr.tolist()
        twins: dict[bytes, int] = {}
        twin = [
            twins.setdefault(columns.indices[edges[j] : edges[j + 1]].tobytes(), j)
            for j in range(len(shared))
        ]
        kept = list(twins.values())
        weight = np.bincount(np.array(twin, dtype=int), self.weight[shared])[kept]
        return replace(self, cover=columns[:, kept].tocsr(), weight=weight, bonus=bonus)

    def greedy(self) -> Array:
        """Return a good choice at once. It keeps every limit but the floors."""
        columns = self.cover.tocsc()
        return max((self._fill(columns, power) for power in (1.0, 0.5, 0.0)), key=self.value)

    def _fill(self, columns: csr_array, power: float) -> Array:
        chosen, is_open = np.zeros(len(self.cost), dtype=bool), np.ones(len(self.cost), dtype=bool)
        gain, weight = self.cover @ self.weight + self.bonus, self.weight.copy()
        price, room, caps = self.cost**power, self.budget, self.caps.copy()
        while (is_open := is_open & (self.cost <= room) & (gain > _TOLERANCE)).any():
            best = np.where(is_open, gain / price, -1).argmax()
            chosen[best], is_open[best] = True, False
            is_open[self.clashes[(self.clashes == best).any(axis=1)]] = False
            room -= self.cost[best]
            if len(caps):
                caps[self.group[best]] -= self.cost[best]
                is_open &= self.cost <= caps[self.group]
            for concept in self.cover.indices[self.cover.indptr[best] : self.cover.indptr[best + 1]]:
                if weight[concept]:
                    holders = columns.indices[columns.indptr[concept] : columns.indptr[concept + 1]]
                    gain[holders] -= weight[concept]
                    weight[concept] = 0
        return chosen
