import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from spacy_topicseg import SettingError
from spacy_topicseg.summarization.ilp.branch_and_bound import branch_and_bound
from spacy_topicseg.summarization.ilp.program import Program
from spacy_topicseg.summarization.ilp.solver import Solver


def random_program(seed, n=8, n_floors=3):
    rng = np.random.default_rng(seed)
    scores = rng.random((n_floors, n))
    return Program(
        cover=csr_array((rng.random((n, 2 * n)) < 2.5 / n).astype(float)),
        weight=rng.random(2 * n) * 20,
        bonus=rng.normal(size=n),
        cost=rng.integers(1, 9, n),
        budget=int(rng.integers(8, 22)),
        floors=[(score, rng.random() * 0.5 * score.sum()) for score in scores],
        clashes=np.array([rng.choice(n, 2, replace=False) for _ in range(2)]),
    )


def value_of(program, chosen):
    """Eq. 11, written out with no code of the product. An infeasible choice has no value."""
    rows = [i for i, is_chosen in enumerate(chosen) if is_chosen]
    if (
        sum(program.cost[rows]) > program.budget
        or any(sum(score[rows]) < floor for score, floor in program.floors)
        or any(i in rows and j in rows for i, j in program.clashes)
        or any(
            sum(program.cost[i] for i in rows if program.group[i] == own) > cap
            for own, cap in enumerate(program.caps)
        )
    ):
        return None
    return sum(program.weight[program.cover.toarray()[rows].any(axis=0)]) + sum(program.bonus[rows])


def check_against_brute_force(solver, program):
    values = [v for chosen in product([0, 1], repeat=8) if (v := value_of(program, chosen)) is not None]
    outcome, chosen = solver.solve(program, solver.deadline())
    assert outcome == ("optimal" if values else "infeasible")
    if values:
        assert value_of(program, chosen) == pytest.approx(max(values))


@given(st.integers(0, 10**6), st.sampled_from([0, 3]))
def test_highs_matches_brute_force(seed, n_floors):
    check_against_brute_force(Solver(), random_program(seed, n_floors=n_floors))


@given(st.integers(0, 10**6), st.booleans())
def test_listing_matches_brute_force_and_highs(seed, has_caps):
    def capped(program):
        group = np.arange(len(program.cost)) % 3
        return replace(program, group=group, caps=np.array([4.0, 9.0, 12.0])) if has_caps else program

    check_against_brute_force(Solver(), capped(random_program(seed, n_floors=0)))
    program = capped(random_program(seed, n=20, n_floors=0))
    _, chosen = Solver()._run(program, Solver().deadline())
    assert value_of(program, branch_and_bound(program)) == pytest.approx(value_of(program, chosen))


def test_a_program_with_too_many_choices_to_list_goes_to_the_solver():
    program = Program(csr_array(np.ones((40, 1))), np.ones(1), np.ones(40), np.ones(40, dtype=int), 20)
    assert branch_and_bound(program) is None
    outcome, chosen = Solver().solve(program, Solver().deadline())
    assert (outcome, chosen.sum()) == ("optimal", 20)


@pytest.mark.skipif(not shutil.which("glpsol"), reason="GLPK is not installed")
@pytest.mark.parametrize("seed", range(12))
def test_glpk_matches_brute_force(seed):
    check_against_brute_force(Solver("glpk"), random_program(seed))


@given(st.integers(0, 10**6))
def test_out_of_time_is_feasible_and_not_called_optimal(seed):
    program, solver = random_program(seed, n=30, n_floors=0), Solver(time_limit=1e-9)
    outcome, chosen = solver.solve(program, solver.deadline())
    assert outcome == "stopped"
    assert value_of(program, chosen) > 0


@pytest.mark.parametrize("name", ["GUROBI", "nonsense"])
def test_a_missing_solver_is_named_with_the_available_ones(name):
    with pytest.raises(SettingError, match=f"{name}.*HiGHS"):
        Solver(name)


def test_another_user_of_highs_in_the_process_is_not_disturbed():
    """HiGHS fails where a thread asks for another number of threads than it first did."""
    script = """
import pulp, numpy as np, scipy.sparse as sp
from spacy_topicseg.summarization.ilp import program, solver
def theirs():
    problem = pulp.LpProblem("theirs", pulp.LpMaximize)
    problem += (x := problem.add_variable("x", 0, 3, pulp.LpInteger))
    problem.solve(pulp.HiGHS(msg=False, threads=3))
    return x.value()
solver.branch_and_bound = lambda _: None
own = program.Program(sp.csr_array(np.eye(3)), np.array([1.0, 2, 4]), np.zeros(3), np.ones(3, int), 2)
ours = solver.Solver("HiGHS", 10)
print(theirs(), ours.solve(own, ours.deadline())[0], theirs())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "3.0 optimal 3.0\n", done.stderr
