"""Feature columns by name, so that weights are never applied to columns that they were not fitted on."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ..errors import InputError
from .arrays import Array

Key = str | tuple[str, ...]
Columns = dict[Key, Array | float]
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
        table = np.empty((len(self.names), n_rows), dtype=np.float32)
        for place, values in zip(self._places(tuple(columns)), columns.values()):
            table[place] = values if isinstance(place, int) else np.transpose(values)
        return table.T

    @cached_property
    def _known_places(self) -> dict[tuple[Key, ...], list[int | Array]]:
        return {}

    def _places(self, keys: tuple[Key, ...]) -> list[int | Array]:
        """Return where each column or block goes. The names are checked once for each caller."""
        if keys not in self._known_places:
            given = [name for key in keys for name in ([key] if isinstance(key, str) else key)]
            if len(given) != len(self.names) or self.index.keys() != set(given):
                raise KeyError(f"the columns do not match the schema: {self.index.keys() ^ set(given)}")
            self._known_places[keys] = [
                self.index[key] if isinstance(key, str) else np.array([self.index[name] for name in key])
                for key in keys
            ]
        return self._known_places[keys]

    def to_array(self) -> Array:
        return np.array(self.names)

    def n_stored(self, arrays: Mapping[str, Array], key: str, what: str) -> int:
        """Return how many of the names stored weights have. Those that were added since come last."""
        n = len(arrays.get(key, self.names))
        replace(self, names=self.names[:n]).check(arrays, key, what)
        return n

    def check(self, arrays: Mapping[str, Array], key: str, what: str) -> None:
        """Refuse stored weights unless `arrays[key]` holds these very names."""
        if key not in arrays:
            if zlib.crc32("\n".join(self.names).encode()) != self.unnamed_checksum:
                raise InputError(f"{what} does not name its features: fit it again")
        elif (stored := tuple(arrays[key].tolist())) != self.names:
            odd = next((a, b) for a, b in zip((*stored, None), (*self.names, None)) if a != b)
            raise InputError(f"{what} was fitted on other features ({odd[0]!r} for {odd[1]!r}): fit it again")


@cache
def prefixed(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix} {name}" for name in names)
