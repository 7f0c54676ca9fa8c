"""Small array operations that the algorithms share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]
"""A network's arrays, by name."""


def opens_run(values: Array) -> Array:
    """Mark each value that differs from the one before."""
    changes = np.empty(len(values), dtype=bool)
    changes[:1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes


def run_starts(values: Array) -> Array:
    """Return the index at which each run of equal values starts."""
    return opens_run(values).nonzero()[0]


def run_sizes(starts: Array, end: int) -> Array:
    """Return the size of each run; on small arrays, several times faster than `np.diff`."""
    sizes = np.empty(len(starts), dtype=np.int64)
    sizes[:-1], sizes[-1:] = starts[1:], end
    return sizes - starts


def distinct(values: Array) -> Array:
    """Return the sorted distinct values; on integers, several times faster than `np.unique`."""
    ordered = np.sort(values)
    return ordered[opens_run(ordered)]


def classes(values: Array) -> tuple[Array, Array]:
    """Return the sorted distinct values, and each value's index among them."""
    order = values.argsort()
    ordered = values[order]
    opens = opens_run(ordered)
    index = np.empty(len(order), dtype=np.int64)
    index[order] = opens.cumsum() - 1
    return ordered[opens], index


def first_uses(values: Array) -> tuple[Array, Array]:
    """Return where each distinct value first stands, in order of value, and how often it does."""
    order = values.argsort()
    starts = run_starts(values[order])
    return np.minimum.reduceat(order, starts), run_sizes(starts, len(order))


def find(table: Array, keys: Array) -> tuple[Array, Array]:
    """Return each key's row in a sorted table, and whether the key is really there."""
    if not len(table):
        return np.zeros(len(keys), dtype=np.int64), np.zeros(len(keys), dtype=bool)
    rows = np.minimum(table.searchsorted(keys), len(table) - 1)
    return rows, table[rows] == keys


def look_up(table: Array, values: Array, keys: Array) -> Array:
    """Return each key's value, or zero for a key that the sorted table lacks."""
    rows, found = find(table, keys)
    result = np.zeros((len(keys), *values.shape[1:]), dtype=values.dtype)
    result[found] = values[rows[found]]
    return result


def ranges(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Lay many ranges end to end. Return which range each element is in, and the elements."""
    owners = np.repeat(np.arange(len(sizes)), sizes)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(sizes) - sizes))[owners]


def columns(*parts: Array, dtype: type = np.float32) -> Array:
    """Put columns and blocks of columns side by side, with no copy at a wider type between."""
    return np.concatenate([part[:, None] if part.ndim == 1 else part for part in parts], axis=1, dtype=dtype)


def sums_before(values: Array, group: Array) -> Array:
    """Sum the values before each one in its group. Groups must be sorted."""
    sums = values.cumsum() - values
    return sums - sums[group.searchsorted(group)]
