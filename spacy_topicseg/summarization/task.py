"""What a summary method is given, and what it returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

from ..novelty.model import KNOWN, Verdicts
from ..novelty.signature import Comparison
from ..text.background import Background
from ..text.layout import Flag, Layout
from ..text.vectors import sentence_vectors
from ..util.arrays import Array, distinct, sums_before
from .ilp.solver import Solver


@dataclass(frozen=True)
class Task:
    layout: Layout
    comparison: Comparison
    background: Background
    verdicts: Verdicts
    cost: Array
    """`(sentences,)`: its length, in the budget's unit."""
    budget: int
    solver: Solver
    topic: Array
    """`(sentences,)`: its topic."""
    confidence: Array
    """`(topics,)`: how sure the boundary before it is."""
    times: Array
    """`(documents,)`: when it was written; NaT where that is unknown."""
    day_terms: list[Array]
    """Two `(documents, names)` tables: the terms that name its own day, and the day before."""
    titles: Layout | None = None
    query: Layout | None = None

    @cached_property
    def order(self) -> Array:
        """Each sentence's place by date, then by position. An undated document stays after the one before."""
        dated = np.maximum.accumulate(np.where(np.isnat(self.times), 0, np.arange(len(self.times))))
        return self.times[dated].view(np.int64)[self.layout.document].argsort(kind="stable").argsort()

    @cached_property
    def is_known(self) -> Array:
        return self.verdicts.status == KNOWN

    @cached_property
    def size(self) -> Array:
        """The words in each sentence."""
        return np.bincount(self.layout.words.sentence, minlength=len(self.cost))

    @cached_property
    def offset(self) -> Array:
        """The words of body text before each sentence in its document."""
        return sums_before(self.size * (self.layout.sentences.heading == 0), self.layout.document)

    @cached_property
    def vectors(self) -> csr_array:
        return sentence_vectors(self.layout)

    @cached_property
    def relevance(self) -> Array:
        """How much of the query each sentence holds, rare terms counting most; the best has 1."""
        words, n = self.layout.words, len(self.cost)
        score = np.zeros(n)
        if self.query is not None:
            content = self.query.words.has(Flag.CONTENT)
            for term in distinct(self.query.words.term[content if content.any() else ~content]):
                holders = distinct(words.sentence[words.term == term])
                score[holders] += np.log1p(n / max(1, len(holders)))
        return score / (score.max(initial=0) or 1)


@dataclass(frozen=True)
class Selection:
    sentences: Array
    is_optimal: bool = False
    scores: dict[str, Array] = field(default_factory=dict)
    """Named scores of every sentence, which explain the choice."""
    concepts: dict[int, dict[str, float]] = field(default_factory=dict)
    """The weightiest concepts of each chosen sentence."""
    info: dict[str, Any] = field(default_factory=dict)


class SummaryMethod(Protocol):
    def __call__(self, task: Task, candidates: Array) -> Selection:
        """Choose among `candidates`: one or more sentences that are new and each fit the budget.

        A method that learns also has `fit(examples)`, which takes pairs of a `Task` and the layouts of its
        reference summaries; and `to_bytes()` and `from_bytes(data)`. See docs/extending.md.
        """
