"""A small network that scores each unit in each state, and the chain that turns scores into chances."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array, Weights
from .features import N_STATES, Features

# From any state a topic may open (state 0), or go on to the next state.
_STEP = np.eye(N_STATES, k=1)
_STEP[:, 0] = _STEP[-1, -1] = 1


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


def state_chances(scores: Array) -> Array:
    """Return each state's probability over all splits, by the forward-backward algorithm.

    The first axis is the unit and the last the state; a batch may lie between.
    """
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)).clip(-60), dtype=np.float64)
    before, after = np.zeros_like(odds), np.ones_like(odds)
    before[0, ..., 0] = 1
    sums = np.ones((N_STATES, N_STATES))
    for unit in range(1, len(odds)):
        ahead = before[unit - 1].dot(_STEP) * odds[unit]
        before[unit] = ahead / ahead.dot(sums)
        behind = (after[-unit] * odds[-unit]).dot(_STEP.T)
        after[-unit - 1] = behind / behind.dot(sums)
    chances = before * after
    return chances / chances.sum(axis=-1, keepdims=True)
