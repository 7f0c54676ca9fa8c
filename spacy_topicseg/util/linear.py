"""Linear models over hashed features, stored as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .archive import SHIPPED, pack, unpack
from .arrays import Array
from .features import Schema

FORMAT_VERSION, BITS = 1, 18
_STEPS = 16
_MIX = np.uint64(0x9E3779B97F4A7C15)


def hashed(schema: Schema, keys: Mapping[str, Array]) -> Array:
    """Return `(schema, n)`: the slot of each feature's 64-bit key."""
    table = np.array([keys[name] for name in schema.names], dtype=np.uint64)
    table += np.arange(1, len(table) + 1, dtype=np.uint64)[:, None] << np.uint64(40)
    table *= _MIX
    return ((table ^ table >> np.uint64(29)) * _MIX >> np.uint64(64 - BITS)).view(np.int64)


@dataclass(frozen=True)
class LinearModel:
    steps: Array
    """`(2**BITS, outputs)`: log-odds, in whole steps."""

    @classmethod
    def of(cls, weights: Array) -> "LinearModel":
        return cls(np.round(weights * _STEPS).clip(-127, 127).astype(np.int8))

    def __call__(self, slots: Array) -> Array:
        """Return `(outputs, n)` log-odds."""
        return self.steps.take(slots, axis=0).sum(axis=0, dtype=np.int16).T / _STEPS

    def to_bytes(self, schema: Schema) -> bytes:
        return pack(FORMAT_VERSION, {"weights": self.steps, "features": schema.to_array()}, compress=True)

    @classmethod
    def shipped(cls, name: str, schema: Schema) -> "LinearModel":
        arrays = unpack((SHIPPED / f"{name}.npz").read_bytes(), name, FORMAT_VERSION, ["weights"])
        schema.check(arrays, "features", name)
        return cls(arrays["weights"])
