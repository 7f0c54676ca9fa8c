"""The chain over each unit's state, which turns a network's scores into probabilities."""

import numpy as np

from ...util.arrays import Array
from .features import N_STATES
from .windows import Windows

# From any state a topic may open (state 0), or go on to the next state.
_STEP = np.eye(N_STATES, k=1)
_STEP[:, 0] = _STEP[-1, -1] = 1
_BOTH_STEPS = np.block([[_STEP, 0 * _STEP], [0 * _STEP, _STEP.T]])
_BOTH_SUMS = np.kron(np.eye(2), np.ones_like(_STEP))
_STEPS_UNSCALED = 4  # Each shrinks the odds by at most e**-60, which a double has room for.


def state_probabilities(scores: Array, windows: Windows) -> Array:
    """Return each unit's probability of each state over all splits, by the forward-backward algorithm.

    One step serves both directions, and the units at that distance from the edge of every document.
    `scores` and the result are `(units, N_STATES)`.
    """
    odds = np.exp(np.maximum(scores - scores.max(axis=-1, keepdims=True), -60), dtype=np.float64)
    # With the longest documents first, those that go on are always the first rows of a step.
    rank = np.arange(len(odds)) - windows.behind - len(odds) * (windows.behind + windows.ahead)
    forwards, backwards = np.lexsort((rank, windows.behind)), np.lexsort((rank, windows.ahead))
    paths = np.concatenate([odds[forwards], odds[backwards]], axis=1)
    sizes = np.bincount(windows.behind).tolist()
    previous, first = paths[: sizes[0]], sizes[0]
    previous[:, 1:N_STATES] = 0
    for step, size in enumerate(sizes[1:]):
        rows = paths[first : first + size]
        rows *= previous[:size].dot(_BOTH_STEPS)
        if step % _STEPS_UNSCALED == 0:
            rows /= rows.dot(_BOTH_SUMS)
        previous, first = rows, first + size
    paths /= paths @ _BOTH_SUMS
    probabilities = 1 / odds
    probabilities[forwards] *= paths[:, :N_STATES]
    probabilities[backwards] *= paths[:, N_STATES:]
    return probabilities / probabilities.sum(axis=-1, keepdims=True)
