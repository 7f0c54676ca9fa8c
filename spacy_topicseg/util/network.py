"""A small network with one hidden layer, which gives each row of features one or more probabilities."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .archive import section, sections
from .arrays import Array, Weights
from .features import Schema
from .threads import one_blas_thread

_BLOCK = 1024  # rows whose layers stay in the processor's cache


def hidden_layer(weights: Weights, rows: Array) -> tuple[Array, Array]:
    """Return the scaled inputs, and the hidden layer. Inputs far outside the fitted range are pulled in."""
    inputs = rows - weights["mean"]
    inputs /= weights["scale"]
    hidden = inputs.clip(-6, 6, out=inputs) @ weights["hidden"]
    hidden += weights["bias"]
    return inputs, np.maximum(hidden, 0, out=hidden)


def probability_from(weights: Weights, inputs: Array, hidden: Array) -> Array:
    odds = hidden @ weights["output"] + inputs @ weights["direct"] + weights["offset"]
    return 1 / (1 + np.exp(-odds.clip(-30, 30)))


@one_blas_thread()
def predict(weights: Weights, rows: Array) -> Array:
    """One thread also keeps the last digits the same in every process."""
    blocks = (rows[first : first + _BLOCK] for first in range(0, len(rows), _BLOCK))
    probabilities = [probability_from(weights, *hidden_layer(weights, block)) for block in blocks]
    return np.concatenate(probabilities, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Network:
    """Weights, with the names of their inputs."""

    schema: Schema
    weights: Weights

    def __call__(self, rows: Array) -> Array:
        """Take `(n, schema)`, and return `(n,)` or `(n, outputs)`."""
        return predict(self.weights, rows) if len(rows) else np.zeros((0, *self.weights["output"].shape[1:]))

    def to_arrays(self, name: str) -> dict[str, Array]:
        return {**sections({name: self.weights}), f"{name}_features": self.schema.to_array()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str, schema: Schema, what: str) -> "Network":
        """Features that are newer than the weights count for nothing, until the next fit."""
        weights, n_new = (
            section(arrays, name),
            len(schema.names) - schema.n_stored(arrays, f"{name}_features", what),
        )
        for key, filler in (("mean", 0), ("scale", 1), ("hidden", 0), ("direct", 0)):
            added = np.full((n_new, *weights[key].shape[1:]), filler, weights[key].dtype)
            weights[key] = np.concatenate([weights[key], added])
        return cls(schema, weights)
