"""Solve a coverage program with PuLP, version 3 or 4."""

import math
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from ...errors import SettingError, require
from ...util.arrays import Array
from .branch_and_bound import branch_and_bound
from .program import Program

Outcome = Literal["optimal", "infeasible", "stopped"]

_IN_PROCESS = "HiGHS"
# One thread is safe to fork. On programs this small, presolve and most heuristics cost more than they save.
_HIGHS_OPTIONS = {
    "gapRel": 0,
    "threads": 1,
    "presolve": "off",
    "mip_allow_restart": False,
    "mip_pool_soft_limit": 1,
    "mip_pscost_minreliable": 0,
    **{f"mip_heuristic_run_{name}": False for name in ("feasibility_jump", "rens", "root_reduced_cost")},
}
_UNSOLVED, _OPTIMAL = 0, 1  # the same codes in both versions of PuLP
_OPTIONAL_SUFFIX = "_CMD"


@dataclass(frozen=True)
class Solver:
    name: str = _IN_PROCESS
    time_limit: float = 10.0

    def __post_init__(self) -> None:
        require(0 < self.time_limit < math.inf, "time_limit", "a positive number of seconds", self.time_limit)
        if self.name != _IN_PROCESS:
            self._pulp_name()

    def _pulp_name(self) -> str:
        import pulp

        wanted = (self.name.lower(), (self.name + _OPTIONAL_SUFFIX).lower())
        for name in pulp.listSolvers():
            if name.lower() in wanted and pulp.getSolver(name, msg=False).available():
                return name
        available = ", ".join(pulp.listSolvers(onlyAvailable=True))
        raise SettingError(f"solver {self.name!r} is not installed; the available ones are {available}")

    def deadline(self) -> float:
        return time.monotonic() + self.time_limit

    def solve(self, program: Program, deadline: float) -> tuple[Outcome, Array]:
        """Return the proven best choice or, failing that, the greedy one.

        What a solver has found by the deadline depends on the machine's load. It is dropped, so that
        the same input gives the same summary.
        """
        may_list = self.name == _IN_PROCESS
        if may_list and (chosen := branch_and_bound(program)) is not None and time.monotonic() < deadline:
            return "optimal", chosen
        program = program.merged()
        code, chosen = (
            self._run(program, deadline) if time.monotonic() < deadline else (_UNSOLVED, np.zeros(0))
        )
        # Under PuLP 3, some solvers that run out of time are reported as optimal.
        in_time = time.monotonic() < deadline
        if in_time and code == _OPTIMAL and program.allows(chosen):
            return "optimal", chosen
        return "infeasible" if in_time and code not in (_UNSOLVED, _OPTIMAL) else "stopped", program.greedy()

    def _run(self, program: Program, deadline: float) -> tuple[int, Array]:
        import pulp

        problem, sentences = _model(program)
        seconds = max(1e-6, deadline - time.monotonic())
        if self.name == _IN_PROCESS:
            backend = pulp.HiGHS(msg=False, timeLimit=seconds, gapAbs=program.gap, **_HIGHS_OPTIONS)
        else:  # GLPK takes whole seconds only.
            backend = pulp.getSolver(self._pulp_name(), msg=False, timeLimit=math.ceil(seconds))
        with tempfile.TemporaryDirectory() if self.name != _IN_PROCESS else nullcontext() as folder:
            if folder:  # PuLP leaves its files behind if it is interrupted.
                backend.tmpDir = folder
            result = problem.solve(backend) if folder else _in_own_thread(problem.solve, backend)
        code = int(getattr(result, "status", result))  # PuLP 4 wraps the code in statistics.
        return code, np.array([(sentence.value() or 0) > 0.5 for sentence in sentences])


def _in_own_thread(solve: Callable[[Any], Any], backend: Any) -> Any:
    """HiGHS fixes a number of threads for each calling thread, and fails if asked for another later."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(solve, backend).result()


def _model(program: Program) -> tuple[Any, list[Any]]:
    """Write eq. 11 in PuLP.

    Weights are positive, so the objective lifts each concept as far as constraint (f) lets it. That
    makes (e) and the concepts' integrality hold unasked, and leaving them out is much faster.
    """
    import pulp

    def total(factors: Array, variables: list[Any]) -> Any:
        return pulp.lpSum(factor * variable for factor, variable in zip(factors.tolist(), variables))

    problem = pulp.LpProblem("summary", pulp.LpMaximize)
    sentences = [problem.add_variable(f"s{i:06}", 0, 1, pulp.LpInteger) for i in range(len(program.cost))]
    concepts = [problem.add_variable(f"c{j:06}", 0, 1) for j in range(len(program.weight))]
    problem += total(np.append(program.bonus, program.weight), sentences + concepts)
    problem += total(program.cost, sentences) <= program.budget
    for score, floor in program.floors:
        problem += total(score, sentences) >= floor
    for own, cap in enumerate(program.caps.tolist()):
        rows = (program.group == own).nonzero()[0]
        if program.cost[rows].sum() > cap:
            problem += total(program.cost[rows], [sentences[i] for i in rows]) <= cap
    for first, second in program.clashes.tolist():
        problem += sentences[first] + sentences[second] <= 1
    columns = program.cover.tocsc()
    holders, edges = columns.indices.tolist(), columns.indptr.tolist()
    for concept, start, end in zip(concepts, edges, edges[1:]):
        problem += pulp.lpSum(sentences[i] for i in holders[start:end]) >= concept
    return problem, sentences
