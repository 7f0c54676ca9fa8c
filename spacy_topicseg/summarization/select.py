"""Summarize with any method, offering it only the sentences that a summary may hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..text.layout import Flag
from .known import known_sentences
from .task import Selection, SummaryMethod, Task


def select(task: Task, method: SummaryMethod) -> Selection:
    """Return the sentences in reading order, or none and a reason."""
    allowed = np.ones(len(task.cost), dtype=bool)
    for mask, reason in _requirements(task):
        allowed &= mask
        if not allowed.any():
            return Selection(allowed.nonzero()[0], info={"reason": reason})
    selection = method(task, _without_copies(task, allowed.nonzero()[0]))
    if not len(selection.sentences):
        return replace(selection, info={**selection.info, "reason": "no sentence holds a novel term"})
    return replace(selection, sentences=selection.sentences[task.order[selection.sentences].argsort()])


def _requirements(task: Task) -> Iterator[tuple[Array, str]]:
    """Yield what a sentence must be, each with the reason to give if none is left."""
    layout = task.layout
    yield layout.sentences.heading == 0, "there is no text"
    yield layout.per_sentence(layout.words.has(Flag.CONTENT)) > 0, "the text has only stop words"
    yield ~known_sentences(layout, task.comparison.old), "nothing is new"
    yield task.cost <= task.budget, "no new sentence fits the budget"


def _without_copies(task: Task, candidates: Array) -> Array:
    """Keep the first, in reading order, of the sentences that have the same terms."""
    words = task.layout.words
    edges = words.sentence.searchsorted(np.arange(len(task.cost) + 1)).tolist()
    firsts: dict[bytes, int] = {}
    for sentence in candidates[task.order[candidates].argsort()].tolist():
        firsts.setdefault(words.term[edges[sentence] : edges[sentence + 1]].tobytes(), sentence)
    return np.array(sorted(firsts.values()))
