"""A small network that scores each unit in each state, and the chain that turns scores into probabilities."""

from typing import NamedTuple

import numpy as np

from ...util.arrays import Array, Weights
from .features import N_STATES, Features
from .windows import Windows

# From any state a topic may open (state 0), or go on to the next state.
_STEP = np.eye(N_STATES, k=1)
_STEP[:, 0] = _STEP[-1, -1] = 1
_BOTH_STEPS = np.block([[_STEP, 0 * _STEP], [0 * _STEP, _STEP.T]])
_BOTH_SUMS = np.kron(np.eye(2), np.ones_like(_STEP))
_STEPS_UNSCALED = 4  # Each shrinks the odds by at most e**-60, which a double has windows for.


class Pass(NamedTuple):
    """The scores, and the layers that fitting needs."""

    scores: Array
    inputs: Array
    first: Array
    second: Array
    cells: Array


def with_neighbours(rows: Array) -> Array:
    """Put each unit's row between those of the units before and after it."""
    width = rows.shape[-1]
    result = np.zeros((*rows.shape[:-1], 3 * width), dtype=rows.dtype)
    result[..., 1:, :width] = rows[..., :-1, :]
    result[..., width:-width] = rows
    result[..., :-1, -width:] = rows[..., 1:, :]
    return result


def product(rows: Array, matrix: Array) -> Array:
    """Return `rows @ matrix` as one large product, which is much faster than a stack of small ones."""
    return (rows.reshape(-1, rows.shape[-1]) @ matrix).reshape(*rows.shape[:-1], *matrix.shape[1:])


def forward(weights: Weights, features: Features) -> Pass:
    """Score one document, or a batch of them padded with zeros."""
    is_real = features.units[..., -1:]
    inputs = with_neighbours((features.units - weights["mean"]) / weights["scale"] * is_real)
    first = np.maximum(product(inputs, weights["first"]), 0) * is_real
    second = np.maximum(product(with_neighbours(first), weights["second"]), 0)
    context = first + second
    cells = product(features.cells, weights["cell"])
    cells += product(context, weights["context"])[..., None, :]
    cells += weights["state"]
    np.maximum(cells, 0, out=cells)
    scores = product(cells, weights["output"])
    scores[..., 0] += product(context, weights["opening"])
    return Pass(scores, inputs, first, second, cells)


def score_documents(weights: Weights, windows: Windows, *features: Array) -> Array:
    """Score the units of documents in a row, with a row of padding before each."""
    rows = np.arange(len(windows.behind)) + (windows.behind == 0).cumsum()
    # The last digits of a product depend on how BLAS splits it, so use double precision and drop them.
    padded = Features(*(np.zeros((rows[-1] + 1, *array.shape[1:])) for array in features))
    padded.units[rows], padded.cells[rows] = features
    return forward(weights, padded).scores[rows].astype(np.float32)


def state_probabilities(scores: Array, windows: Windows) -> Array:
    """Return each unit's probability of each state over all splits, by the forward-backward algorithm.

    One step serves both directions, and the units at that distance from the edge of every document.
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
