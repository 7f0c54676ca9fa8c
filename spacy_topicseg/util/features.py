"""Feature columns by name, so that weights are never applied to columns that they were not fitted on."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..errors import InputError
from .arrays import Array

Columns = dict[str | tuple[str, ...], Array | float]
"""A name with its `(n,)` column or its one value, or several names with their `(n, len(names))` block."""


@dataclass(frozen=True)
class Schema:
    """The names of a model's inputs, in the order in which it reads them."""

    names: tuple[str, ...]
    unnamed_checksum: int | None = None
    """The checksum of the names that were in force when weights were stored without them (format 1)."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: column for column, name in enumerate(self.names)}

    def stack(self, n_rows: int, columns: Columns) -> Array:
        """Return `(n_rows, len(names))`. Each column lies in one piece, which is faster."""
        given = [name for key in columns for name in ([key] if isinstance(key, str) else key)]
        if len(given) != len(self.names) or self.index.keys() != set(given):
            raise KeyError(f"the columns do not match the schema: {self.index.keys() ^ set(given)}")
        table = np.empty((len(self.names), n_rows), dtype=np.float32)
        for key, values in columns.items():
            if isinstance(key, str):
                table[self.index[key]] = values
            else:
                table[[self.index[name] for name in key]] = np.transpose(values)
        return table.T

    def to_array(self) -> Array:
        return np.array(self.names)

    def check(self, arrays: Mapping[str, Array], key: str, what: str) -> None:
        """Refuse stored weights unless `arrays[key]` holds these very names."""
        if key not in arrays:
            if zlib.crc32("\n".join(self.names).encode()) != self.unnamed_checksum:
                raise InputError(f"{what} does not name its features: fit it again")
        elif (stored := tuple(arrays[key].tolist())) != self.names:
            odd = next((a, b) for a, b in zip((*stored, None), (*self.names, None)) if a != b)
            raise InputError(f"{what} was fitted on other features ({odd[0]!r} for {odd[1]!r}): fit it again")


def prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix} {name}" for name in names)
