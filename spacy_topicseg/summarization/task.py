"""What a summary method is given, and what it returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy.sparse import csr_array

from ..novelty.model import CHANGED, KNOWN, Verdicts
from ..novelty.signature import Comparison
from ..stories.link import shipped_link
from ..stories.profiles import Profiles
from ..text.background import Background
from ..text.headings import PLAIN
from ..text.layout import Flag, Layout
from ..text.lines import heading_of, section_of
from ..text.live_pages import reports
from ..util.arrays import Array, after, classes, distinct, sums_before
from .candidates.surface import vectors_of
from .ilp.solver import Solver

SLIGHT_DOUBT, LIKELY_JUNK, SURE_JUNK = 0.2, 0.6, 0.9
"""Probabilities of junk."""


@dataclass(frozen=True)
class Task:
    layout: Layout
    comparison: Comparison
    background: Background
    verdicts: Verdicts
    junk: Array
    """`(sentences,)`: the filter's probability that it is no news at all."""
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
    titles: Layout | None = None
    query: Layout | None = None
    junk_tells_headings: bool = False
    """Whether the filter has learnt to tell a short statement from a heading."""
    unread_titles: dict[int, str] = field(default_factory=dict)
    """By document. A title is no part of the text."""

    @cached_property
    def order(self) -> Array:
        """Each sentence's place by date, then by report. An undated document stays after the one before."""
        dated = np.maximum.accumulate(np.where(np.isnat(self.times), 0, np.arange(len(self.times))))
        times = self.times[dated].view(np.int64)[self.layout.document]
        return np.lexsort((reports(self.layout), times)).argsort()

    def in_order(self, first: Array, second: Array) -> Array:
        """Return `(2, pairs)`: the earlier sentence of each pair, and the later."""
        return np.where(self.order[first] < self.order[second], [first, second], [second, first])

    @cached_property
    def is_known(self) -> Array:
        return self.verdicts.status == KNOWN

    @cached_property
    def is_heading(self) -> Array:
        """A short line with no stop is a statement after all, if the filter has hardly a doubt of that."""
        sentences = self.layout.sentences
        is_line = (sentences.heading == PLAIN) & after(sentences.opens_paragraph) & self.junk_tells_headings
        return (sentences.heading > 0) & ~(is_line & (self.junk < SLIGHT_DOUBT))

    @property
    def size(self) -> Array:
        """The words in each sentence."""
        return self.layout.n_words

    @cached_property
    def offset(self) -> Array:
        """The words of body text before each sentence in its document."""
        return sums_before(self.size * (self.layout.sentences.heading == 0), self.layout.document)

    @cached_property
    def is_moved(self) -> Array:
        """Mark the sentences that are news under their heading, though all their words have been read."""
        layout, old = self.layout, self.comparison.old
        result = (self.verdicts.status == CHANGED) & (section_of(layout) >= 0)
        for grams in (layout.ngrams[1], layout.ngrams[2]) if result.any() else ():
            result[layout.words.sentence[grams.word[old.uses(grams.key) == 0]]] = False
        return result

    @cached_property
    def heading(self) -> Array:
        """`(sentences,)`: the heading that it should come with, or -1.

        An update may be a line or two from a long page, and then only its heading tells what it is about.
        """
        if not self.comparison.old.n_documents:
            return np.full(len(self.cost), -1)
        return np.where(self.is_moved, section_of(self.layout), heading_of(self.layout))

    @cached_property
    def vectors(self) -> csr_array:
        return vectors_of(self.layout)

    @cached_property
    def story(self) -> Array:
        """`(sentences,)`: its story, numbered from 0."""
        document = self.layout.document
        if not document[-1]:
            return document
        link = shipped_link()
        return classes(link.stories(link.vectors(Profiles.of(self.layout))))[1][document]

    @cached_property
    def relevance(self) -> Array:
        """`(sentences,)`: how much of the query it and its document hold. The best has 1, if any has some.

        Rare terms and names count most.
        """
        words, document, score = self.layout.words, self.layout.document, np.zeros(len(self.cost))
        if self.query is not None:
            asked, rarity = self.query.words, self.background.rarity(self.query.words.term).clip(1, 8)
            content, is_name = asked.has(Flag.CONTENT), asked.has(Flag.NAME | Flag.CAPITAL)
            weights = dict(
                zip(asked.term.tolist(), rarity * (1 + is_name) * (content if content.any() else 1))
            )
            for term, weight in weights.items():
                holders = distinct(words.sentence[words.term == np.uint64(term)])
                score[holders] += weight * (1 + 1 / np.sqrt(len(holders) or 1))
            score *= 1 + np.bincount(document, score)[document] / (np.bincount(document, score).max() or 1)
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


def left_out(n: int, one: str, several: str) -> list[str]:
    """Return the note on so many things that a summary passes over; no note for none."""
    return [f"{n} {f'{one} is' if n == 1 else f'{several} are'} left out"] * bool(n)
