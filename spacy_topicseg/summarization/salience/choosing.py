"""Choose the passages that tell the most, with the least waste, by an integer program."""

from itertools import islice

import numpy as np

from ...text.vectors import incidence
from ...util.arrays import Array, group_maxima, run_starts
from ..candidates.passages import Passage, Passages
from ..ilp.concepts import Concepts
from ..ilp.program import Program
from ..task import SLIGHT_DOUBT, Selection, Task, left_out
from .developments import Developments
from .objective import Mix, Objective, members_of, program_of
from .reading import Ratings
from .sharing import DOUBTFUL, parts_to_cover, shared_out

MAX_EXACT_PASSAGES, _MAX_PASSAGES = 100, 1500
"""Past the first, the program is solved greedily. Past the second, sentences are taken by rank."""
_MIN_SHORTLIST, _SHORTLIST_BUDGETS, _PER_PART = 18, 2.5, 2
_OFF_TOPIC, _OUTDATED, _MAY_BE_NEW, _LIKELY = 0.7, 0.5, 0.3, 0.5
_SURELY_OUTDATED, _EDITED, _RETOLD = 0.85, 0.8, 0.4
"""The last two hold for the earlier of two near copies, and of two days' reports of one development."""
_KNOWN = 0.7
"""Spare room takes what either model finds less likely to be known: to withhold news is the worse fault."""
_KNOWN_POWER = 4
"""A sentence that may be known is discounted more than once, since its concepts still earn in full."""
_SHORT_LINE = 10
"""In words. Room for many lines that are shorter than this is no large budget."""
_SPARE, _MANY, _SLIGHT = 0.4, 20, 0.2


def choose(
    task: Task, candidates: Array, concepts: Concepts, salience: Array, ratings: Ratings, mix: Mix
) -> Selection:
    n, novelty = len(task.cost), task.verdicts.novelty
    developments = Developments.of(task.layout, ratings.pairs, ratings.sameness, ratings.overtaken)
    is_candidate = np.bincount(candidates, minlength=n) > 0
    # A heading is a candidate only if an edit has added it, which says more than its looks do.
    is_worth_a_doubt = (task.junk < np.maximum(SLIGHT_DOUBT, ratings.importance)) | task.is_heading
    # A mere doubt does not silence a whole story.
    is_silent = np.bincount(task.story, is_worth_a_doubt & is_candidate) == 0
    is_worth_a_doubt |= is_silent[task.story]
    least_known = np.minimum(ratings.known, 1 - novelty)
    ratings, stale = _discounted(task, ratings, developments, is_candidate)
    is_open, is_candidate = is_candidate & is_worth_a_doubt, is_candidate & (stale <= _OUTDATED)
    candidates = is_candidate.nonzero()[0]

    objective = Objective.of(task, candidates, concepts, salience, ratings, stale, mix)
    part, value = parts_to_cover(task, candidates), objective.value
    waste = 1 - (1 - objective.waste) * (1 - 0.5 * ratings.dependent)
    density = (value - objective.price * waste) / task.cost.clip(1)
    ranked = candidates[np.lexsort((-density[candidates], novelty[candidates] < _LIKELY))]
    passages = Passages(task, is_candidate & (task.junk < DOUBTFUL), stale > _OUTDATED, ratings.dependent)
    quality = ratings.importance * (1 - ratings.dependent) * (1 + 2 * np.exp(-task.offset / 10))
    is_idle = passages.is_scrap & (ratings.importance < _SLIGHT)
    listed = ranked[((novelty >= _MAY_BE_NEW) & is_worth_a_doubt & ~is_idle)[ranked]]
    is_chosen, is_optimal = np.zeros(n, dtype=bool), False
    if shortlist := _shortlist(task, passages, listed, part, quality):
        program = program_of(task, shortlist, objective, developments)
        if part is not None:
            lasts = np.array([each[-1] for each in shortlist])
            program = shared_out(program, task, candidates, part, value, quality, lasts)
        (chosen, is_optimal), (passage, sentence) = _solved(task, program), members_of(shortlist)
        is_chosen[sentence[chosen[passage]]] = True

    _add_contexts(task, passages, is_chosen)
    # A budget with much to spare takes the rest of the news, and a very large one even what may repeat.
    is_news = (least_known <= _KNOWN) & (ratings.off_topic < _OFF_TOPIC) & is_worth_a_doubt
    news, typical = ranked[is_news[ranked]], task.cost[candidates].mean()
    is_large = task.budget > _MANY * typical * max(1, _SHORT_LINE / task.size[candidates].mean())
    has_spare = task.cost[news].sum() < 2 * task.budget or task.cost[is_chosen].sum() < _SPARE * task.budget
    if has_spare or is_large or not mix.may_stop_short:
        news = news if task.cost[novelty > _LIKELY].sum() < 2 * task.budget else news[~is_idle[news]]
        rest = _best_of_each_first(news if len(news) or is_chosen.any() else ranked, part)
        _fill(task, passages, rest, is_chosen, *(each[developments.is_sure] for each in developments[:2]))
    if is_large and task.budget < task.cost.sum():
        _fill(task, passages, ranked, is_chosen, ranked[:0], ranked[:0])
    if not is_chosen.any():
        is_chosen[next(filter(None, map(passages.last_resort, ranked.tolist())), [])] = True
    info = {} if is_chosen.any() else {"reason": "no new sentence fits the budget with the one that it needs"}
    info |= _note_on_guesses(task, stale * is_open, is_chosen)
    return Selection(is_chosen.nonzero()[0], is_optimal, info=info)


def _note_on_guesses(task: Task, stale: Array, is_chosen: Array) -> dict[str, str]:
    """Count the sentences that there was room for, and that only a guess calls overtaken."""
    fits = task.cost <= task.budget - task.cost[is_chosen].sum()
    n = int(np.count_nonzero(fits & (stale > _OUTDATED) & (stale < _SURELY_OUTDATED)))
    notes = left_out(n, "possibly outdated sentence", "possibly outdated sentences")
    return {"note": notes[0]} if notes else {}


def _discounted(
    task: Task, ratings: Ratings, developments: Developments, is_candidate: Array
) -> tuple[Ratings, Array]:
    """Lower each sentence's importance by its doubts, and hand an overtaken one's to the later one.

    Also return the probability that each is stale.
    """
    novelty, has_old = task.verdicts.novelty, task.comparison.old.n_documents > 0
    known = has_old * np.maximum(ratings.known, (1 - novelty) * (novelty < _LIKELY))
    importance = ratings.importance * (1 - task.junk) * (1 - known) ** _KNOWN_POWER
    earlier, later, probability = _successions(task, ratings, developments)
    # A headline stands for its report.
    is_told = (is_candidate & (task.junk < DOUBTFUL)) | (
        task.is_heading & task.layout.sentences.opens_document
    )
    probability = probability * (is_told & (novelty > _LIKELY))[later]
    stale = group_maxima(earlier, probability, len(importance))
    handed = group_maxima(later, probability * importance[earlier], len(importance))
    importance = np.maximum(importance, handed) * (1 - stale)
    return ratings._replace(importance=importance, known=known, off_topic=has_old * ratings.off_topic), stale


def _successions(task: Task, ratings: Ratings, developments: Developments) -> tuple[Array, Array, Array]:
    """Return earlier sentences, later ones, and the probability that each later one replaces the earlier."""
    first, second = developments[:2]
    day = task.times.astype("datetime64[D]")[task.layout.document]
    is_retold = developments.is_sure & (abs(day[first] - day[second]) > np.timedelta64(0, "D"))
    plain = (
        *task.in_order(first, second),
        np.maximum(_EDITED * developments.is_edited, _RETOLD * is_retold),
    )
    earlier, later, probability = map(np.concatenate, zip(ratings.overtaken, plain))
    if developments.is_parallel.any():
        parallel = plain[0][developments.is_parallel] << 32 | plain[1][developments.is_parallel]
        probability = np.where(np.isin(earlier << 32 | later, parallel), 0, probability)
    return earlier, later, probability * np.minimum(1, probability / _OUTDATED) ** 2  # A doubt moves little.


def _solved(task: Task, program: Program) -> tuple[Array, bool]:
    if len(program.cost) > MAX_EXACT_PASSAGES:
        return program.merged().greedy(), False
    outcome, chosen = task.solver.solve(program, task.solver.deadline())
    return chosen, outcome == "optimal"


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


def _best_of_each_first(ranked: Array, part: Array | None) -> Array:
    if part is None:
        return ranked
    is_best = np.zeros(len(ranked), dtype=bool)
    is_best[np.unique(part[ranked], return_index=True)[1]] = True
    return np.append(ranked[is_best], ranked[~is_best])


def _add_contexts(task: Task, passages: Passages, is_chosen: Array) -> None:
    for sentence in is_chosen.nonzero()[0].tolist():
        for row in passages.context_of(sentence):
            is_chosen[row] |= task.cost[is_chosen].sum() + task.cost[row] <= task.budget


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
        added = (
            [each for each in {*ways[0], *passages.context_of(sentence)} if not is_chosen[each]]
            if ways
            else []
        )
        if (extra := sum(cost[each] for each in added)) <= room:
            is_chosen[added], room = True, room - extra
