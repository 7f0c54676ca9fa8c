"""Solve a small coverage program exactly, by listing the choices that could still be the best.

A summary of a few sentences has few such choices, and listing them takes less time than starting a solver.
"""

import numpy as np

from ...text.vectors import entries
from ...util.arrays import Array
from .program import Program

_MAX_SENTENCES = 63
_MAX_CHOICES = 30_000


def branch_and_bound(program: Program) -> Array | None:
    """Return the best choice, or None if the program has floors or too many choices."""
    n, cover, cost = len(program.cost), program.cover, program.cost
    if program.floors or n > _MAX_SENTENCES:
        return None
    # A choice is an integer with a bit for each sentence.
    bits = 1 << np.arange(n)
    holders, rivals = np.zeros(len(program.weight), dtype=np.int64), np.zeros(n, dtype=np.int64)
    np.bitwise_or.at(holders, cover.indices, bits[entries(cover)[0]])
    np.bitwise_or.at(rivals, program.clashes.ravel(), bits[program.clashes[:, ::-1].ravel()])
    is_shared = holders & (holders - 1) != 0
    unshared = cover @ (program.weight * ~is_shared) + program.bonus
    most = np.maximum(cover @ program.weight + program.bonus, 0)
    order = np.argsort(-most / cost, kind="stable")
    costs, values = (np.concatenate([[0], column[order].cumsum()]) for column in (cost, most))

    choices, value, spent = np.zeros(1, dtype=np.int64), np.zeros(1), np.zeros(1, dtype=np.int64)
    for step, sentence in enumerate(order.tolist(), 1):
        fits = (spent <= program.budget - cost[sentence]) & (choices & rivals[sentence] == 0)
        if len(program.caps):
            peers = program.group == program.group[sentence]
            in_group = (choices[:, None] & bits[peers] != 0) @ cost[peers]
            fits &= in_group + cost[sentence] <= program.caps[program.group[sentence]]
        own, base = cover.indices[cover.indptr[sentence] : cover.indptr[sentence + 1]], choices[fits]
        own = own[is_shared[own]]
        gain = ((base[:, None] & holders[own] == 0) * program.weight[own]).sum(axis=1) + unshared[sentence]
        choices = np.concatenate([choices, base | bits[sentence]])
        value = np.concatenate([value, value[fits] + gain])
        spent = np.concatenate([spent, spent[fits] + cost[sentence]])
        # No choice can gain more than by filling its room with the densest sentences that are left.
        bound = value + np.interp(costs[step] + program.budget - spent, costs, values) - values[step]
        kept = bound >= value.max() - program.gap * (1 + values[-1])
        choices, value, spent = choices[kept], value[kept], spent[kept]
        if len(choices) > _MAX_CHOICES:
            return None
    return choices[value.argmax()] & bits != 0
