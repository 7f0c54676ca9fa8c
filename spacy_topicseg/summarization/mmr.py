"""Maximal marginal relevance, the baseline of Zhang et al. 2018."""

from dataclasses import dataclass

import numpy as np

from ..errors import require
from ..util.arrays import Array
from .task import Selection, Task


@dataclass(frozen=True)
class Mmr:
    """Take, in turn, the sentence that is most relevant and least like those already taken.

    Relevance is the cosine to the collection's centroid, plus the share of the query that is met.
    """

    relevance_weight: float

    def __post_init__(self) -> None:
        require(0 <= self.relevance_weight <= 1, "relevance_weight", "from 0 to 1", self.relevance_weight)

    def __call__(self, task: Task, candidates: Array) -> Selection:
        centroid = task.vectors.sum(axis=0)
        relevance = task.vectors @ centroid / (np.linalg.norm(centroid) or 1) + task.relevance
        vectors, cost = task.vectors[candidates], task.cost[candidates]
        gain, redundancy = self.relevance_weight * relevance[candidates], np.zeros(len(candidates))
        is_open, chosen, room = np.ones(len(candidates), dtype=bool), [], task.budget
        while (is_open := is_open & (cost <= room)).any():
            best = int(np.where(is_open, gain - (1 - self.relevance_weight) * redundancy, -np.inf).argmax())
            chosen.append(best)
            is_open[best] = False
            room -= cost[best]
            redundancy = np.maximum(redundancy, vectors @ vectors[[best]].toarray()[0])
        return Selection(candidates[chosen], scores={"relevance": relevance})
