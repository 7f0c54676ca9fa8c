"""What a summary earns and pays, by sentence and as a program over passages."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...text.vectors import entries, incidence
from ...util.arrays import Array, classes, distinct, join, ranges
from ..candidates.passages import Passage
from ..candidates.surface import first_copies
from ..ilp.concepts import Concepts
from ..ilp.program import Program
from ..task import SLIGHT_DOUBT, Task
from .developments import SAME, Developments
from .reading import Ratings

_QUERY_WEIGHT, _SALIENCE_WEIGHT = 3.0, 0.4
_PRICE, _JUNK_PRICE = 0.05, 5
_TRUST = 0.9
"""The power of importance that is earned: the highest ratings are the likeliest to be too high."""
_FEW = 4
"""In a budget of more sentences than this, each earns less, and so costs less."""
_SHORT_ARTICLE = 1200  # words

Links = tuple[Array, Array]


class Mix(NamedTuple):
    """What counts for how much. A summary that is the best by one of the first two alone earns 1 by it."""

    concepts: float
    importance: float
    waste: float
    """The price of a whole budget of waste."""
    repeat: float
    """The share of its worth that a sentence loses by surely repeating another."""
    main: float
    """What the most important sentence earns besides, so that short asides do not crowd it out."""
    sentence: float = 0
    """The price of each sentence, so that the last of the budget is not filled with scraps."""
    dangling: float = 0
    """The price of a sentence that is unclear without the one before, however short it is."""
    lead: float = 0
    may_stop_short: bool = True


@dataclass(frozen=True)
class Objective:
    """The arrays are `(sentences,)`."""

    concepts: Concepts
    bonus: Array
    price: Array
    """What it costs if it is wasted."""
    waste: Array
    """The probability that it is junk, known or off topic."""
    dangling: Array
    """What it pays if it comes without the sentence before."""
    repeat: float

    @classmethod
    def of(
        cls,
        task: Task,
        candidates: Array,
        concepts: Concepts,
        salience: Array,
        ratings: Ratings,
        stale: Array,
        mix: Mix,
    ) -> "Objective":
        value, importance = concepts.cover @ concepts.weight, ratings.importance**_TRUST
        bonus = _beside_concepts(task, candidates, value, salience, mix)
        factor = mix.concepts / _best_total(task, candidates, value + bonus.clip(0))
        room, typical = min(task.budget, task.cost[candidates].sum()), task.cost[candidates].mean()
        share, per_sentence = task.cost / room, min(1, _FEW * typical / room)
        bonus = factor * bonus + mix.importance * importance / _best_total(task, candidates, importance)
        is_main = np.minimum(importance / (importance[candidates].max() + 1e-9), 1) ** 6
        bonus += (mix.main * is_main - mix.sentence) * per_sentence
        bonus += _QUERY_WEIGHT * task.relevance * np.minimum(task.cost, typical) / room
        # Concepts alone would favour junk, whose words no other sentence has.
        bonus -= _JUNK_PRICE * mix.concepts * (np.maximum(task.junk, stale) - SLIGHT_DOUBT).clip(0) * share
        is_sound = (1 - task.junk) * (1 - ratings.off_topic) * (1 - ratings.known)
        price = mix.waste * share
        dangling = (price + mix.dangling * per_sentence) * is_sound * ratings.dependent
        return cls(concepts.scaled(factor), bonus, price, 1 - is_sound, dangling, mix.repeat)

    @property
    def value(self) -> Array:
        """What each sentence earns alone, before its waste."""
        return self.concepts.cover @ self.concepts.weight + self.bonus


def _beside_concepts(task: Task, candidates: Array, value: Array, salience: Array, mix: Mix) -> Array:
    """Return what a sentence earns by its salience and its place, on the scale of the concepts' `value`."""
    size = task.size.clip(1)
    per_word = (value / size)[candidates]
    bonus = _SALIENCE_WEIGHT * salience * size - _PRICE * np.sort(value[candidates])[-3:].mean()
    # Writers of news put first what matters most, and a short article has no other text to tell it by.
    if task.topic[-1] == task.layout.document[-1]:
        is_short = (np.bincount(task.topic, size) < _SHORT_ARTICLE)[task.topic]
        earliness = is_short / (1 + task.offset / 50) / np.sqrt(task.topic[-1] + 1)
        bonus += mix.lead * per_word.max() * size * earliness
    if task.cost.max() == 1:  # Where sentences are counted, the longest would always win.
        bonus -= 0.8 * per_word.min() * size
    return bonus


def _best_total(task: Task, candidates: Array, values: Array) -> float:
    """Return what the densest sentences that fill the budget would earn."""
    order = candidates[np.argsort(-(values / task.cost.clip(1))[candidates])]
    costs, totals = (np.append(0, each[order].cumsum()) for each in (task.cost, values))
    return max(1e-9, float(np.interp(task.budget, costs, totals)))


def members_of(passages: list[Passage]) -> Links:
    """Return the links from each passage to its sentences."""
    return ranges(*np.array([(each.start, len(each)) for each in passages]).T)


def program_of(
    task: Task, shortlist: list[Passage], objective: Objective, developments: Developments
) -> Program:
    """Two sentences that may tell one development share a concept, which only one of them can earn."""
    n, members = len(task.cost), members_of(shortlist)
    passage, member = members
    is_listed = np.bincount(member, minlength=n) > 0
    is_pair = is_listed[developments.first] & is_listed[developments.second]
    first, second, sameness = (each[is_pair] for each in developments[:3])
    worth = objective.bonus.clip(0) + objective.price
    overlap = objective.repeat * sameness * np.minimum(worth[first], worth[second])
    sides, pair = np.append(first, second), np.tile(np.arange(len(first)), 2)
    bonus = np.bincount(
        passage,
        (objective.bonus - objective.price * objective.waste - np.bincount(sides, overlap[pair], n))[member],
    )
    bonus -= objective.dangling[[each.start for each in shortlist]]

    sentence, concept, _ = entries(objective.concepts.cover)
    used, concept = classes(concept[is_listed[sentence]])
    cover = _through(
        members, (np.append(sentence[is_listed[sentence]], sides), np.append(concept, len(used) + pair))
    )
    is_same, copy_of = np.tile(sameness > SAME, 2), first_copies(task.layout)
    rivals = (
        np.append(sides[is_same], np.arange(n)),
        copy_of[np.append(np.append(second, first)[is_same], np.arange(n))],
    )
    left, right = _through(_through(members, rivals), (copy_of[member], passage))
    return Program(
        cover=incidence(*cover, (len(shortlist), len(used) + len(first))),
        weight=np.append(objective.concepts.weight[used], overlap),
        bonus=bonus,
        cost=np.bincount(passage, task.cost[member]).astype(np.int64).clip(1),
        budget=task.budget,
        clashes=np.column_stack(np.divmod(distinct((left << 32 | right)[left < right]), 1 << 32)),
    )


def _through(first: Links, second: Links) -> Links:
    """Return the links from a to c, for each link from a to b in `first` and from b to c in `second`."""
    order = second[0].argsort()
    own, other = join(first[1], second[0][order])
    return first[0][own], second[1][order[other]]
