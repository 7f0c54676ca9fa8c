"""ILP-TS (Zhang et al. 2018): cover novel bigrams, with floors on three sentence scores."""

from dataclasses import dataclass, replace

import numpy as np

from ..errors import require
from ..text.vectors import incidence
from ..util.arrays import Array
from .density import density_peaks, length_scores
from .ilp.concepts import Concepts
from .ilp.program import Program
from .task import Selection, Task

_FLOOR_SCALES = (1.0, 0.5, 0.25, 0.0)
# With no price on a sentence, the program is free to pad a summary with ones that add nothing.
_PADDING_PRICE = 1e-4


@dataclass(frozen=True)
class IlpTs:
    """The paper's method.

    Each `min_*` is a floor as a multiple of what a summary of average sentences would score. A budget
    for more than `max_sentences` average sentences takes the ranking path.
    """

    delta: float
    min_representativeness: float
    min_diversity: float
    min_length: float
    max_sentences: int

    def __post_init__(self) -> None:
        require(0 <= self.delta <= 1, "delta", "from 0 to 1", self.delta)
        for name in ("min_representativeness", "min_diversity", "min_length", "max_sentences"):
            require(getattr(self, name) >= 0, name, "at least 0", getattr(self, name))

    def __call__(self, task: Task, candidates: Array) -> Selection:
        concepts, relaxed = _concepts(task, candidates)
        representativeness, diversity = density_peaks(task.vectors, self.delta)
        scores = {
            "representativeness": representativeness,
            "diversity": diversity,
            "length": length_scores(task.layout),
        }
        novelty = concepts.cover @ concepts.weight
        if task.budget > self.max_sentences * task.cost.mean():
            combined = sum(score / (score.max() or 1) for score in (*scores.values(), novelty))
            chosen = _rank(task, candidates, combined + 4 * task.relevance)
            is_optimal, info = False, {"path": "ranking"}
        else:
            share = min(task.budget, task.cost[candidates].sum()) / task.cost.sum()
            # The floors ask for a summary that is typical of the whole, which a query does not.
            share *= not task.relevance.any()
            factors = (self.min_representativeness, self.min_diversity, self.min_length)
            floors = [
                (s[candidates], float(factor * share * s.sum()))
                for s, factor in zip(scores.values(), factors)
            ]
            bonus = 2 * max(1, novelty.max()) * task.relevance - _PADDING_PRICE
            cover, cost = concepts.cover[candidates], task.cost[candidates]
            # A gap under that price cannot hide a padding sentence, and proving a finer one can take minutes.
            gap = 0.9 * _PADDING_PRICE
            program = Program(cover, concepts.weight, bonus[candidates], cost, task.budget, floors, gap=gap)
            mask, is_optimal, scale = _solve(task, program)
            chosen, info = candidates[mask], {"path": "program"}
            relaxed += ["floors"] if scale < 1 else []
        explained = concepts.explain(task.layout, chosen)
        return Selection(chosen, is_optimal, scores, explained, {**info, "relaxed": relaxed})


def _concepts(task: Task, candidates: Array) -> tuple[Concepts, list[str]]:
    """Take the novel bigrams. A short text has none over the cut-off, so then settle for less."""
    layout = task.layout
    for n, floor in ((2, None), (2, 0.0), (1, 0.0)):
        uses = task.comparison.novel(layout, n, floor)
        cover = incidence(layout.words.sentence[uses.word], uses.term, (len(task.cost), len(uses.weight)))
        if cover[candidates].nnz:
            break
    concepts = Concepts(cover, uses.weight, uses.first_word, np.full(len(uses.weight), n))
    return concepts, [] if floor is None else ["cutoff"]


def _solve(task: Task, program: Program) -> tuple[Array, bool, float]:
    """Lower the floors until they can be met. Return the choice, whether it is proven, and their scale."""
    deadline = task.solver.deadline()
    for scale in _FLOOR_SCALES:
        floors = [(score, scale * floor) for score, floor in program.floors if scale * floor > 0]
        outcome, chosen = task.solver.solve(replace(program, floors=floors), deadline)
        if outcome != "infeasible":
            break
    return chosen, outcome == "optimal", 1.0 if program.allows(chosen) else min(scale, 0.5)


def _rank(task: Task, candidates: Array, score: Array) -> Array:
    chosen, room = [], task.budget
    for sentence in candidates[np.argsort(-score[candidates], kind="stable")]:
        if task.cost[sentence] <= room:
            chosen.append(sentence)
            room -= task.cost[sentence]
    return np.array(chosen, dtype=np.int64)
