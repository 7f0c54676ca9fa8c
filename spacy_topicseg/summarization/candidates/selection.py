"""Summarize with any method, offering it only the sentences that a summary may hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...text.layout import Flag
from ...util.arrays import Array, first_uses
from ..task import Selection, SummaryMethod, Task
from .boilerplate import repeated_boilerplate, worded_as_boilerplate

NO_NEWS = ("there is no text", "nothing is new")
"""The reasons for an empty summary that leave nothing untold."""


def select(task: Task, method: SummaryMethod) -> Selection:
    """Return the sentences in reading order, or none and a reason."""
    candidates, reason = candidates_of(task)
    novelty = task.verdicts.novelty[candidates]
    if len(candidates) and novelty.max() < 0.5:
        note = "this is probably known, but is the most novel sentence"
        return Selection(candidates[[novelty.argmax()]], info={"note": note})
    selection = method(task, candidates) if len(candidates) else Selection(candidates)
    if not len(selection.sentences):
        return replace(
            selection, info={"reason": reason or "no sentence holds a novel term", **selection.info}
        )
    return replace(selection, sentences=selection.sentences[task.order[selection.sentences].argsort()])


def candidates_of(task: Task) -> tuple[Array, str | None]:
    """Return the sentences that a summary may hold, without copies; and the reason if there is none."""
    allowed, copy_of = np.ones(len(task.cost), dtype=bool), _first_copies(task)
    for mask, reason in _requirements(task, copy_of):
        allowed &= mask
        if not allowed.any():
            return allowed.nonzero()[0], reason
    in_order = task.order.argsort()
    in_order = in_order[allowed[in_order]]
    return np.sort(in_order[first_uses(copy_of[in_order])[0]]), None


def _requirements(task: Task, copy_of: Array) -> Iterator[tuple[Array, str]]:
    """Yield what a sentence must be, each with the reason to give if none is left."""
    layout = task.layout
    yield layout.sentences.heading == 0, "there is no text"
    yield layout.per_sentence(layout.words.has(Flag.CONTENT)) > 0, "the text has only stop words"
    yield ~task.is_known, "nothing is new"
    is_boilerplate = worded_as_boilerplate(layout) | repeated_boilerplate(layout, copy_of)
    yield ~is_boilerplate, "nothing is new but captions, credits and a site's own messages"
    yield task.cost <= task.budget, "no new sentence fits the budget"


def _first_copies(task: Task) -> Array:
    """Return for each sentence the first one that has the same terms."""
    terms, edges = task.layout.words.term.tobytes(), np.append(0, 8 * task.size.cumsum()).tolist()
    firsts: dict[bytes, int] = {}
    return np.array(
        [firsts.setdefault(terms[a:b], i) for i, (a, b) in enumerate(zip(edges, edges[1:]))], dtype=int
    )
