"""Gradient descent for the small networks."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from ..util.arrays import Array, Weights

Batch = TypeVar("Batch")


def random_layer(rng: np.random.Generator, *shape: int) -> Array:
    return (rng.standard_normal(shape) / math.sqrt(shape[0])).astype(np.float32)


def descend(
    weights: Weights,
    gradient: Callable[[Weights, Batch], Weights],
    batches: Sequence[Batch],
    *,
    epochs: int,
    rate: float,
    decay: float,
) -> Weights:
    """Run Adam with weight decay, at a rate that falls to zero. Weights with no gradient stay fixed."""
    weights = {name: value.astype(np.float32) for name, value in weights.items()}
    mean = {name: np.zeros_like(value) for name, value in weights.items()}
    square = {name: np.zeros_like(value) for name, value in weights.items()}
    rng = np.random.default_rng(0)
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(epochs)])
    for step, index in enumerate(order.tolist(), 1):
        size = rate * min(1, step / 20) * (1 - step / (len(order) + 1))
        for name, step_gradient in gradient(weights, batches[index]).items():
            mean[name] += 0.1 * (step_gradient - mean[name])
            square[name] += 0.01 * (step_gradient * step_gradient - square[name])
            spread = np.sqrt(square[name] / (1 - 0.99**step)) + 1e-8
            weights[name] -= size * (mean[name] / spread + decay * weights[name])
    return weights
