"""Choose the passages that tell the most, with the least waste, by an integer program."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...text.vectors import entries, incidence
from ...util.arrays import Array, before, classes, distinct, join, ranges, run_starts
from ..candidates.passages import Passage, Passages
from ..candidates.surface import first_copies
from ..ilp.concepts import Concepts
from ..ilp.program import Program
from ..task import Selection, Task
from .developments import Developments
from .reading import Ratings
from .sharing import DOUBTFUL, parts_to_cover, shared_out

MAX_EXACT_PASSAGES, _MAX_PASSAGES = 100, 1500
"""Past the first, the program is solved greedily. Past the second, sentences are taken by rank."""
_MIN_SHORTLIST, _SHORTLIST_BUDGETS, _PER_PART = 18, 2.5, 2
_SAME, _OVERLAP, _OFF_TOPIC = 0.5, 0.6, 0.7
_QUERY_WEIGHT, _SALIENCE_WEIGHT, _PRICE = 3.0, 0.4, 0.05
_JUNK_PRICE, _SLIGHT_DOUBT = 5, 0.2
_SHORT_LINE = 10
"""In words. Room for many lines that are shorter than this is no large budget."""
_SHORT_ARTICLE, _SPARE, _MANY, _HEADED = 1200, 0.4, 20, 2

Links = tuple[Array, Array]


class Mix(NamedTuple):
    """What counts for how much. A summary that is the best by one of the first two alone earns 1 by it."""

    concepts: float
    importance: float
    waste: float
    """The price of a whole budget of waste."""
    lead: float = 0
    may_stop_short: bool = True


@dataclass(frozen=True)
class _Terms:
    """`(sentences,)` terms of the objective, beside the concepts."""

    bonus: Array
    price: Array
    """What it costs if it is wasted."""
    waste: Array
    """The probability that it is junk, known or off topic."""
    dependent: Array


def choose(
    task: Task, candidates: Array, concepts: Concepts, salience: Array, ratings: Ratings, mix: Mix
) -> Selection:
    n, developments = len(task.cost), Developments.of(task, ratings.pairs, ratings.sameness)
    is_candidate = np.bincount(candidates, minlength=n) > 0
    # The latest state takes over from an earlier one, with its importance.
    is_later = (
        developments.overtakes
        & is_candidate[developments.second]
        & (task.verdicts.novelty[developments.second] > 0.5)
    )
    earlier, later = developments.first[is_later], developments.second[is_later]
    is_outdated, importance = (
        np.bincount(earlier, minlength=n) > 0,
        ratings.importance * (1 - task.junk) * (1 - ratings.known * (task.comparison.old.n_documents > 0)),
    )
    # The sentence under a headline is the one that its writer thought mattered most.
    importance *= np.where(before(task.layout.sentences.heading > 0) & (task.offset == 0), _HEADED, 1)
    np.maximum.at(importance, later, 0.8 * importance[earlier])
    is_candidate &= ~is_outdated
    candidates = is_candidate.nonzero()[0]

    concepts, terms = _objective(
        task, candidates, concepts, salience, ratings._replace(importance=importance), mix
    )
    part, value = parts_to_cover(task, candidates), concepts.cover @ concepts.weight + terms.bonus
    density = (value - terms.price * (1 - (1 - terms.waste) * (1 - 0.5 * terms.dependent))) / task.cost.clip(
        1
    )
    is_clean = task.junk < DOUBTFUL
    is_news = (task.verdicts.novelty >= 0.5) & (ratings.off_topic < _OFF_TOPIC) & is_clean
    ranked = candidates[np.lexsort((-density[candidates], task.verdicts.novelty[candidates] < 0.5))]
    passages, is_chosen, is_optimal = (
        Passages(task, is_candidate & is_clean, is_outdated, ratings.dependent),
        np.zeros(n, dtype=bool),
        False,
    )
    quality = importance * (1 - ratings.dependent) * (1 + 2 * np.exp(-task.offset / 10))
    shortlist = _shortlist(task, passages, ranked[task.verdicts.novelty[ranked] >= 0.3], part, quality)
    if shortlist:
        members = ranges(*np.array([(each.start, len(each)) for each in shortlist]).T)
        program = _program(task, shortlist, members, concepts, terms, developments)
        if part is not None:
            program = shared_out(
                program, task, candidates, part, value, quality, np.array([each[-1] for each in shortlist])
            )
        if len(shortlist) > MAX_EXACT_PASSAGES:
            chosen = program.merged().greedy()
        else:
            outcome, chosen = task.solver.solve(program, task.solver.deadline())
            is_optimal = outcome == "optimal"
        is_chosen[members[1][chosen[members[0]]]] = True

    # A budget with much to spare takes the rest of the news, and a very large one even what may repeat.
    is_same = developments.sameness > _SAME
    is_large = task.budget > _MANY * task.cost[candidates].mean() * max(
        1, _SHORT_LINE / task.size[candidates].mean()
    )
    has_spare = (
        task.cost[candidates[is_news[candidates]]].sum() < 2 * task.budget
        or task.cost[is_chosen].sum() < _SPARE * task.budget
    )
    if has_spare or is_large or not mix.may_stop_short:
        rest = ranked[is_news[ranked]] if is_news[ranked].any() or is_chosen.any() else ranked
        _fill(
            task,
            passages,
            _best_of_each_first(rest, part),
            is_chosen,
            developments.first[is_same],
            developments.second[is_same],
        )
    if is_large and task.budget < task.cost.sum():
        _fill(task, passages, ranked, is_chosen, earlier[:0], later[:0])
    if not is_chosen.any():
        is_chosen[list(islice(filter(passages.may_stand_alone, ranked.tolist()), 1))] = True
    info = {} if is_chosen.any() else {"reason": "no new sentence fits the budget with the one that it needs"}
    return Selection(is_chosen.nonzero()[0], is_optimal, info=info)


def _objective(
    task: Task, candidates: Array, concepts: Concepts, salience: Array, ratings: Ratings, mix: Mix
) -> tuple[Concepts, _Terms]:
    """Return the concepts on the objective's scale, and its other terms."""
    value, size = concepts.cover @ concepts.weight, task.size.clip(1)
    per_word = (value / size)[candidates]
    bonus = _SALIENCE_WEIGHT * salience * size - _PRICE * np.sort(value[candidates])[-3:].mean()
    # Writers of news put first what matters most, and a short article has no other text to tell it by.
    is_short = (np.bincount(task.topic, size) < _SHORT_ARTICLE)[task.topic] & (
        task.topic[-1] == task.layout.document[-1]
    )
    bonus += (
        mix.lead * per_word.max() * size * is_short / (1 + task.offset / 50) / np.sqrt(task.topic[-1] + 1)
    )
    if task.cost.max() == 1:  # Where sentences are counted, the longest would always win.
        bonus -= 0.8 * per_word.min() * size

    def scale(values: Array) -> float:
        """Return 1 over what the densest sentences that fill the budget would earn."""
        order = candidates[np.argsort(-(values / task.cost.clip(1))[candidates])]
        return 1 / max(
            1e-9,
            np.interp(
                task.budget, np.append(0, task.cost[order].cumsum()), np.append(0, values[order].cumsum())
            ),
        )

    factor, room = mix.concepts * scale(value + bonus.clip(0)), min(task.budget, task.cost[candidates].sum())
    bonus = factor * bonus + mix.importance * scale(ratings.importance) * ratings.importance
    bonus += _QUERY_WEIGHT * task.relevance * np.minimum(task.cost, task.cost[candidates].mean()) / room
    # Junk has words that no other sentence has, so covering concepts alone would favour it.
    bonus -= _JUNK_PRICE * mix.concepts * (task.junk - _SLIGHT_DOUBT).clip(0) * task.cost / room
    has_old = task.comparison.old.n_documents > 0
    is_sound = (1 - task.junk) * (1 - ratings.off_topic * has_old) * (1 - ratings.known * has_old)
    return concepts.scaled(factor), _Terms(
        bonus, mix.waste * task.cost / room, 1 - is_sound, ratings.dependent
    )


def _shortlist(
    task: Task, passages: Passages, ranked: Array, part: Array | None, quality: Array
) -> list[Passage]:
    found: dict[Passage, None] = {}
    total = n_sentences = 0
    for ways in filter(None, map(passages.of, ranked.tolist())):
        found |= dict.fromkeys(ways)
        total, n_sentences = total + passages.cost(ways[0]), n_sentences + 1
        if len(found) > _MAX_PASSAGES:
            return []
        if n_sentences >= _MIN_SHORTLIST and total >= _SHORTLIST_BUDGETS * task.budget:
            break
    if part is not None and len(ranked):
        by_part = ranked[part[ranked].argsort(kind="stable")]
        for own in np.split(by_part, run_starts(part[by_part])[1:]):
            # The shortest sentence is there for when the budget is tight.
            by_quality, by_cost = (own[key[own].argsort(kind="stable")] for key in (-quality, task.cost))
            for order, most in ((own, _PER_PART), (by_quality, 1), (by_cost, 1)):
                found |= dict.fromkeys(
                    ways[0] for ways in islice(filter(None, map(passages.of, order.tolist())), most)
                )
    return sorted(found, key=lambda each: (each.start, each.stop)) if len(found) <= _MAX_PASSAGES else []


def _program(
    task: Task,
    shortlist: list[Passage],
    members: Links,
    concepts: Concepts,
    terms: _Terms,
    developments: Developments,
) -> Program:
    """Two sentences that may tell one development share a concept, which only one of them can earn."""
    n, (passage, member) = len(task.cost), members
    is_listed = np.bincount(member, minlength=n) > 0
    is_pair = is_listed[developments.first] & is_listed[developments.second] & (developments.sameness > 0.1)
    first, second, sameness = (each[is_pair] for each in developments[:3])
    worth = terms.bonus.clip(0) + terms.price
    overlap = _OVERLAP * sameness * np.minimum(worth[first], worth[second])
    sides, pair = np.append(first, second), np.tile(np.arange(len(first)), 2)
    bonus = np.bincount(
        passage, (terms.bonus - terms.price * terms.waste - np.bincount(sides, overlap[pair], n))[member]
    )
    bonus -= (terms.price * (1 - terms.waste) * terms.dependent)[[each.start for each in shortlist]]

    sentence, concept, _ = entries(concepts.cover)
    used, concept = classes(concept[is_listed[sentence]])
    cover = _through(
        members, (np.append(sentence[is_listed[sentence]], sides), np.append(concept, len(used) + pair))
    )
    is_same, copy_of = np.tile(sameness > _SAME, 2), first_copies(task.layout)
    rivals = (
        np.append(sides[is_same], np.arange(n)),
        copy_of[np.append(np.append(second, first)[is_same], np.arange(n))],
    )
    left, right = _through(_through(members, rivals), (copy_of[member], passage))
    return Program(
        cover=incidence(*cover, (len(shortlist), len(used) + len(first))),
        weight=np.append(concepts.weight[used], overlap),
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


def _best_of_each_first(ranked: Array, part: Array | None) -> Array:
    if part is None:
        return ranked
    is_best = np.zeros(len(ranked), dtype=bool)
    is_best[np.unique(part[ranked], return_index=True)[1]] = True
    return np.append(ranked[is_best], ranked[~is_best])


def _fill(
    task: Task, passages: Passages, ranked: Array, is_chosen: Array, first: Array, second: Array
) -> None:
    """Mark more sentences, in the order given, and none that repeats a chosen one."""
    rivals = incidence(np.append(first, second), np.append(second, first), (len(is_chosen),) * 2)
    room, edges, cost = (
        task.budget - int(task.cost[is_chosen].sum()),
        rivals.indptr.tolist(),
        task.cost.tolist(),
    )
    for sentence in ranked.tolist():
        if (
            cost[sentence] > room
            or is_chosen[sentence]
            or is_chosen[rivals.indices[edges[sentence] : edges[sentence + 1]]].any()
        ):
            continue
        ways = (
            [range(sentence, sentence + 1)]
            if passages.may_follow(sentence, is_chosen)
            else passages.of(sentence)
        )
        added = [each for each in ways[0] if not is_chosen[each]] if ways else []
        if (extra := sum(cost[each] for each in added)) <= room:
            is_chosen[added], room = True, room - extra
