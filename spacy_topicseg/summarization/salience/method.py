"""The default method: fitted concept weights in the coverage program, with a share for each topic."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np
from scipy.sparse import hstack

from ...text.vectors import incidence
from ...util.archive import SHIPPED
from ...util.arrays import Array, distinct, run_starts
from ..candidates.passages import Passage, Passages, clashes, membership
from ..ilp.concepts import Concepts
from ..ilp.program import Program
from ..task import Selection, Task
from .model import Evidence, SalienceModel
from .terms import Terms

MAX_EXACT_PASSAGES = 100
"""A longer shortlist is not handed to the solver: a greedy choice of so many sentences is nearly as good."""
_MIN_SHORTLIST, _SHORTLIST_BUDGETS = 20, 2.5
_PER_TOPIC = 3
_TOPIC_SLACK = 1.7
_QUERY_WEIGHT = 3.0
_SHORT_ARTICLE = 1200
_LEAD_WEIGHT = 0.5
_LIKELY_KNOWN = 0.2
_SURE = 0.95
_ROOM = 1.5
_PRICE = 0.05
_SALIENCE_WEIGHT = 0.4


@dataclass(frozen=True, eq=False)
class Salience:
    model: SalienceModel
    is_shipped: bool = False

    def to_bytes(self) -> bytes:
        return self.model.to_bytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Salience":
        return cls(SalienceModel.from_bytes(data))

    def __call__(self, task: Task, candidates: Array) -> Selection:
        evidence = Evidence.of(task)
        concepts, salience = self.model(evidence)
        selection = choose(task, candidates, evidence.terms, concepts, salience)
        scores = {"salience": salience, **evidence.scores}
        scores |= {"relevance": task.relevance} if task.query else {}
        return replace(selection, scores=scores, concepts=concepts.explain(task.layout, selection.sentences))


def choose(task: Task, candidates: Array, terms: Terms, concepts: Concepts, salience: Array) -> Selection:
    value = concepts.cover @ concepts.weight
    bonus = _bonus(task, candidates, value) + _SALIENCE_WEIGHT * salience * task.size
    density = (value + bonus) / task.cost
    # A likely rewording may be news, but it waits behind the sentences that surely are.
    density -= np.ptp(density) * (task.verdicts.novelty < _LIKELY_KNOWN)
    ranked = candidates[np.argsort(-density[candidates], kind="stable")]
    part = _parts_to_cover(task, candidates)
    passages = _shortlist(task, ranked, part)
    if not passages:
        return Selection(
            candidates[:0], info={"reason": "no new sentence fits the budget with the one that it needs"}
        )
    members = membership(passages, len(task.cost))
    cover = (members @ concepts.cover).sign()
    program = Program(
        cover=cover,
        weight=concepts.weight,
        # No price is so high that a passage is worth less than nothing.
        bonus=np.maximum(members @ bonus, 1e-6 - 0.9 * (cover @ concepts.weight)),
        cost=(members @ task.cost).astype(np.int64),
        budget=task.budget,
        clashes=clashes(task, members),
    )
    if part is not None:
        mass = np.sqrt(
            np.bincount(part[candidates], value[candidates])
            * np.bincount(part[candidates], task.cost[candidates])
        )
        program = _shared_out(program, part[[passage[-1] for passage in passages]], mass / mass.sum())
    if len(passages) > MAX_EXACT_PASSAGES:
        outcome, chosen = "stopped", program.merged().greedy()
    else:
        outcome, chosen = task.solver.solve(program, task.solver.deadline())
    return Selection((chosen @ members).nonzero()[0], outcome == "optimal")


def _bonus(task: Task, candidates: Array, value: Array) -> Array:
    """Return what a sentence earns or pays apart from its concepts, on the scale of the best one."""
    per_word = value[candidates] / task.size[candidates]
    bonus = _QUERY_WEIGHT * per_word.max() * task.relevance * task.size.clip(max=task.size[candidates].mean())
    if task.topic[-1] == 0 and task.size.sum() < _SHORT_ARTICLE:
        # One short article has no other text to tell what matters, and its writer has put that first.
        bonus += _LEAD_WEIGHT * per_word.max() * task.size / (1 + task.offset / 50)
    # Each sentence has a price, so that a scrap is not taken only to fill the last few words.
    bonus -= _PRICE * np.sort(value[candidates])[-3:].mean()
    if task.cost.max() == 1:
        # Where sentences are counted, the longest would always win.
        bonus -= 0.8 * per_word.min() * task.size
    return bonus


def _parts_to_cover(task: Task, candidates: Array) -> Array | None:
    """Return each sentence's part, numbered among those with a candidate, if parts share out the budget.

    With room for a sentence on each topic, the parts are the topics. With less, the mere sections of one
    subject count as one. Many reports of one story are no parts at all: they say the same.
    """
    n_documents = task.layout.document[-1] + 1
    if task.topic[-1] + 1 == n_documents or task.relevance.any():
        return None
    part = task.topic
    if len(distinct(part[candidates])) * _ROOM * np.median(task.cost[candidates]) > task.budget:
        if n_documents > 1:
            return None
        part = np.cumsum(task.confidence >= _SURE)[part]
    parts = distinct(part[candidates])
    return parts.searchsorted(part).clip(max=len(parts) - 1) if len(parts) > 1 else None


def _shortlist(task: Task, ranked: Array, part: Array | None) -> list[Passage]:
    finder, total = Passages(task, ranked), 0
    passages: dict[Passage, None] = {}
    for passage in finder.best(ranked.tolist()):
        passages[passage] = None
        total += task.cost[list(passage)].sum()
        if len(passages) >= _MIN_SHORTLIST and total >= _SHORTLIST_BUDGETS * task.budget:
            break
    if part is None:
        return sorted(passages)
    by_part = ranked[part[ranked].argsort(kind="stable")]
    for own in np.split(by_part, run_starts(part[by_part])[1:]):
        # The shortest sentence is there for when the budget is tight.
        for order, n in ((own, _PER_TOPIC), (own[task.cost[own].argsort(kind="stable")], 1)):
            passages |= dict.fromkeys(islice(finder.best(order.tolist()), n))
    return sorted(passages)


def _shared_out(program: Program, column: Array, share: Array) -> Program:
    """Reward each topic that is heard above all else, and cap each at a little over its share."""
    share, n = _TOPIC_SLACK * program.budget * share, len(share)
    # A cap never keeps out a topic's first passage, nor leaves the budget unused.
    longest = np.zeros(n)
    np.maximum.at(longest, column, program.cost)
    is_tight = np.minimum(share, np.bincount(column, program.cost, n)).sum() > program.budget
    reward = program.weight[distinct(program.cover.indices)].sum() + np.abs(program.bonus).sum()
    return replace(
        program,
        cover=hstack([program.cover, incidence(np.arange(len(column)), column, (len(column), n))], "csr"),
        weight=np.append(program.weight, np.full(n, reward)),
        group=column,
        caps=np.maximum(share, longest) if is_tight else np.zeros(0),
    )


@cache
def shipped_salience() -> Salience:
    return Salience(SalienceModel.from_bytes((SHIPPED / "summarizer.npz").read_bytes()), is_shipped=True)
