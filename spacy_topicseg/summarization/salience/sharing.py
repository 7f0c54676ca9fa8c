"""Share a budget among stories or topics, so that none is passed over."""

from dataclasses import replace

import numpy as np
from scipy.sparse import hstack

from ...text.vectors import incidence
from ...util.arrays import Array, distinct, group_maxima
from ..ilp.program import Program
from ..task import Task

_SLACK, _SURE, _ROOM, _WELL = 1.7, 0.95, 3, 0.5
DOUBTFUL = 0.35
"""The probability of junk from which a sentence is given only on its merits."""


def parts_to_cover(task: Task, candidates: Array) -> Array | None:
    """Return each sentence's part, numbered among those with a candidate, if parts share out the budget.

    With room for a few sentences on each topic, the parts are the topics. With less, the mere sections of one
    subject count as one. Reports of one story are one part, since they say the same; and in an update,
    importance alone decides between stories.
    """
    n_documents, part = task.layout.document[-1] + 1, task.topic
    if task.relevance.any():
        return None
    has_room = len(distinct(part[candidates])) * _ROOM * np.median(task.cost[candidates]) <= task.budget
    if n_documents > 1 and not (has_room and task.topic[-1] + 1 > n_documents):
        part = task.story * (not task.comparison.old.n_documents)
    elif not has_room:
        part = np.cumsum(task.confidence >= _SURE)[part]
    parts = distinct(part[candidates])
    return parts.searchsorted(part).clip(max=len(parts) - 1) if len(parts) > 1 else None


def shared_out(
    program: Program,
    task: Task,
    candidates: Array,
    part: Array,
    value: Array,
    quality: Array,
    sentences: Array,
) -> Program:
    """Reward each part that is heard above all else, and cap each at a little over its share.

    `sentences` has the last sentence of each of the program's rows. A part is told well by one whose
    `quality` is near its best. Better that a story is left out, with a word, than told by an aside.
    """
    sums = (np.bincount(part[candidates], each[candidates]) for each in (value.clip(1e-9), task.cost))
    mass, column = np.sqrt(np.multiply(*sums)), part[sentences]
    share, n = _SLACK * program.budget * mass / mass.sum(), len(mass)
    # A cap never keeps out a part's first passage, nor leaves the budget unused.
    longest, best = (group_maxima(column, each, n) for each in (program.cost, quality[sentences]))
    is_tight = np.minimum(share, np.bincount(column, program.cost, n)).sum() > program.budget
    rows = (task.junk[sentences] < DOUBTFUL).nonzero()[0]  # An advert is no story that must be heard.
    well = rows[quality[sentences[rows]] >= _WELL * best[column[rows]]]
    reward = program.weight[distinct(program.cover.indices)].sum() + np.abs(program.bonus).sum()
    rewards = [reward, reward] if task.story.any() else [reward, 0.1 / n]
    heard = incidence(np.append(rows, well), np.append(column[rows], n + column[well]), (len(column), 2 * n))
    return replace(
        program,
        cover=hstack([program.cover, heard], "csr"),
        weight=np.append(program.weight, np.repeat(rewards, n)),
        group=column,
        caps=np.maximum(share, longest) if is_tight else np.zeros(0),
    )
