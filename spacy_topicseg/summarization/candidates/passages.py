"""A passage is a sentence with the sentences that it needs around it."""

from collections.abc import Iterator

import numpy as np

from ...text.lines import question_of
from ...util.arrays import Array, after, before, sums_before
from ..task import LIKELY_JUNK, Task
from .surface import SURFACE_SCHEMA, leans_back, surface_features

_MAX_SENTENCES, _MAX_LINES, _LONGEST_LINE = 3, 8, 16  # The last counts words.
_MAY_DEPEND, _MAY_BE_JUNK = 0.4, 0.15
_SCRAP_DEPENDS, _SCRAP_WORDS = 0.7, 4

Passage = range


class Passages:
    """Finds the passages of each sentence on demand, since few sentences are ever asked for."""

    def __init__(self, task: Task, is_candidate: Array, is_outdated: Array, dependent: Array) -> None:
        sentences = task.layout.sentences
        is_usable = ~task.is_heading & (task.junk < LIKELY_JUNK) & (task.size > 0) & sentences.is_prose
        self.is_scrap = (dependent > _SCRAP_DEPENDS) & (task.size <= _SCRAP_WORDS)
        """Such as "Yeah.": it says nothing alone, so a passage may run through it but not open with it."""
        self._has_antecedent = before(is_usable) & ~sentences.opens_document
        self._is_barred = before(is_outdated)
        self._leans = leans_back(task.layout)
        self._may_depend = (dependent > _MAY_DEPEND) & before(task.junk < _MAY_BE_JUNK)
        self._ends, self._budget = np.append(0, task.cost.cumsum()), task.budget
        self._follows_known = before(task.verdicts.novelty < 0.5)
        self._context = np.maximum(question_of(task.layout), task.heading)
        # A doubtful line may be the subject of the next.
        self._stanza = _stanzas(task, is_candidate | (after(is_candidate) & is_usable & ~task.is_known))

    def cost(self, passage: Passage) -> int:
        return int(self._ends[passage.stop] - self._ends[passage.start])

    def of(self, sentence: int) -> list[Passage]:
        """Return the ways to give a sentence within the budget, the shortest first."""
        return [passage for passage in self._ways(sentence) if self.cost(passage) <= self._budget]

    def _ways(self, sentence: int) -> Iterator[Passage]:
        stanza = range(*self._stanza.searchsorted([self._stanza[sentence], self._stanza[sentence] + 1]))
        if len(stanza) > 1 and self.cost(stanza) <= self._budget:
            yield stanza
            return
        for first in range(sentence, sentence - _MAX_SENTENCES, -1):
            opens_with_scrap = first < sentence and self.is_scrap[first]
            if not opens_with_scrap and not (self._leans[first] and self._has_antecedent[first]):
                yield range(first, sentence + 1)
            may_need_more = self._leans[first] or self._may_depend[first]
            if not may_need_more or not self._has_antecedent[first] or self._is_barred[first]:
                return

    def context_of(self, sentence: int) -> list[int]:
        """Return the question or the heading that a short line should come with, if it has one."""
        return [int(self._context[sentence])] * bool(self._context[sentence] >= 0)

    def may_follow(self, sentence: int, is_chosen: Array) -> bool:
        """Tell whether a sentence can be added alone, because the one before it is there, or is overtaken."""
        has_subject = is_chosen[sentence - 1] or self._is_barred[sentence]
        return bool(self._has_antecedent[sentence] and has_subject and self._stanza_size(sentence) == 1)

    def last_resort(self, sentence: int) -> list[int]:
        """Return the sentence alone if the reader has what it refers to, or else its shortest passage."""
        if self._follows_known[sentence] or self._is_barred[sentence] or self._stanza_size(sentence) > 1:
            return [sentence]
        return [row for passage in self.of(sentence)[:1] for row in passage]

    def _stanza_size(self, sentence: int) -> int:
        return int(
            np.count_nonzero(self._stanza[max(0, sentence - 1) : sentence + 2] == self._stanza[sentence])
        )


def _stanzas(task: Task, is_candidate: Array) -> Array:
    """Number the sentences so that the lines of a stanza share a number.

    Posts for a phone's screen put each clause on a line of its own, with no stops.
    """
    column = dict(zip(SURFACE_SCHEMA.names, surface_features(task.layout).T))
    is_line = (column["is paragraph"] > 0) & (column["is closed"] == 0) & (column["document is closed"] < 0.3)
    is_line &= is_candidate & (task.size <= _LONGEST_LINE)
    goes_on = is_line & before(is_line) & ~task.layout.sentences.opens_document
    run = (~goes_on).cumsum()
    return (sums_before(np.ones_like(run), run) % _MAX_LINES == 0).cumsum()
