"""Fit the boundary network: a conditional random field over each unit's state."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ..segmentation.cohesion.features import N_STATES, Features
from ..segmentation.cohesion.network import forward, product, state_probabilities, with_neighbours
from ..segmentation.cohesion.windows import Windows
from ..util.arrays import Array, Weights
from .optimize import descend, random_layer

_HIDDEN, _CELL_HIDDEN = 64, 16
_BATCH_UNITS = 1000


class Example(NamedTuple):
    features: Features
    opens: Array
    """Whether each unit opens a topic."""


def fit_network(
    examples: Sequence[Example], start: Weights | None = None, *, epochs: int, noise: float, decay: float
) -> Weights:
    """Fit from nothing or, more gently, onward from `start`. Inputs get `noise`, against overfitting."""
    rng = np.random.default_rng(0)
    batches: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.opens)):
        if batches[-1] and len(batches[-1]) * len(example.opens) > _BATCH_UNITS:
            batches.append([])
        batches[-1].append(example)
    noisy = partial(gradient, noise=noise, rng=rng)
    weights = start or initial_weights(examples, rng)
    return descend(weights, noisy, batches, epochs=epochs, rate=1e-3 if start else 4e-3, decay=decay)


def initial_weights(examples: Sequence[Example], rng: np.random.Generator) -> Weights:
    units = np.concatenate(
        [each.features.units for each in examples[:: len(examples) // 2000 + 1]], dtype=np.float32
    )
    return {
        "mean": np.append(units.mean(axis=0)[:-1], [0]),
        "scale": np.append(units.std(axis=0)[:-1].clip(0.02), [1]),
        "first": random_layer(rng, 3 * units.shape[1], _HIDDEN),
        "second": random_layer(rng, 3 * _HIDDEN, _HIDDEN),
        "context": random_layer(rng, _HIDDEN, _CELL_HIDDEN) / 2,
        "cell": random_layer(rng, examples[0].features.cells.shape[-1], _CELL_HIDDEN) * 2,
        "state": np.zeros((N_STATES, _CELL_HIDDEN)),
        "output": random_layer(rng, _CELL_HIDDEN) / 2,
        "opening": random_layer(rng, _HIDDEN) / 4,
    }


def _padded(arrays: Sequence[Array]) -> Array:
    result = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), dtype=np.float32)
    for row, array in zip(result, arrays):
        row[: len(array)] = array
    return result


def gradient(weights: Weights, batch: Sequence[Example], noise: float, rng: np.random.Generator) -> Weights:
    """Return the gradient of the batch's negative log-likelihood."""
    features = Features(*(_padded(arrays) for arrays in zip(*(each.features for each in batch))))
    is_real = features.units[..., -1] > 0
    jitter = rng.random(features.units[..., :-1].shape, dtype=np.float32) - 0.5
    features.units[..., :-1] += 3.5 * noise * weights["scale"][:-1] * jitter
    run = forward(weights, features)
    unit = np.arange(is_real.shape[1])
    opening = np.maximum.accumulate(unit * _padded([each.opens for each in batch]), axis=1)
    is_true = np.minimum(unit - opening, N_STATES - 1)[..., None] == np.arange(N_STATES)
    d_scores = np.zeros(run.scores.shape, dtype=np.float32)
    d_scores[is_real] = (
        state_probabilities(run.scores[is_real], Windows.of(is_real.nonzero()[1] == 0)) - is_true[is_real]
    )

    def outer(inputs: Array, gradients: Array) -> Array:
        return inputs.reshape(-1, inputs.shape[-1]).T @ gradients.reshape(-1, gradients.shape[-1])

    context = run.first + run.second
    d_cells = d_scores[..., None] * weights["output"] * (run.cells > 0)
    d_shared = d_cells.sum(axis=-2)
    d_context = product(d_shared, weights["context"].T) + d_scores[..., :1] * weights["opening"]
    d_second = d_context * (run.second > 0)
    d_before, d_own, d_after = np.split(product(d_second, weights["second"].T), 3, axis=-1)
    d_first = d_context + d_own
    d_first[:, :-1] += d_before[:, 1:]
    d_first[:, 1:] += d_after[:, :-1]
    return {
        "first": outer(run.inputs, d_first * (run.first > 0)),
        "second": outer(with_neighbours(run.first), d_second),
        "context": outer(context, d_shared),
        "cell": outer(features.cells, d_cells),
        "state": d_cells.sum(axis=(0, 1)),
        "output": outer(run.cells, d_scores[..., None])[:, 0],
        "opening": outer(context, d_scores[..., :1])[:, 0],
    }
