"""Small array operations that the algorithms share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Weights = dict[str, Array]
"""A network's arrays, by name."""
_MANY = 300


def opens_run(values: Array) -> Array:
    """Mark each value that differs from the one before."""
    changes = np.empty(len(values), dtype=bool)
    changes[:1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes


def before(values: Array) -> Array:
    """Return `np.roll(values, 1)`, which is several times slower on small arrays."""
    return np.concatenate([values[-1:], values[:-1]])


def after(values: Array) -> Array:
    """Return `np.roll(values, -1)`."""
    return np.concatenate([values[1:], values[:1]])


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


def search(table: Array, keys: Array) -> Array:
    """Return `table.searchsorted(keys)`. For many keys, sorting them first is several times faster."""
    if len(keys) < _MANY:
        return table.searchsorted(keys)
    order, rows = keys.argsort(), np.empty(len(keys), dtype=np.int64)
    rows[order] = table.searchsorted(keys[order])
    return rows


def find(table: Array, keys: Array) -> tuple[Array, Array]:
    """Return each key's row in a sorted table, and whether the key is really there."""
    if not len(table):
        return np.zeros(len(keys), dtype=np.int64), np.zeros(len(keys), dtype=bool)
    rows = np.minimum(search(table, keys), len(table) - 1)
    return rows, table[rows] == keys


def look_up(table: Array, values: Array, keys: Array) -> Array:
    """Return each key's value, or zero for a key that the sorted table lacks."""
    if not len(table):
        return np.zeros(len(keys), dtype=values.dtype)
    rows, found = find(table, keys)
    return values[rows] * found


def ranges(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """Lay many ranges end to end. Return which range each element is in, and the elements."""
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (starts - (sizes.cumsum() - sizes))[owners]


def join(keys: Array, table: Array) -> tuple[Array, Array]:
    """Pair each key with every equal value of a sorted table. Return the places in the two."""
    first = table.searchsorted(keys)
    return ranges(first, table.searchsorted(keys, side="right") - first)


def columns(*parts: Array, dtype: type = np.float32) -> Array:
    """Put columns and blocks of columns side by side. Each column lies in one piece, which is faster."""
    return np.concatenate([part[None] if part.ndim == 1 else part.T for part in parts], dtype=dtype).T


def sums_before(values: Array, group: Array) -> Array:
    """Sum the values before each one in its group. Groups must be sorted."""
    sums = values.cumsum() - values
    return sums - sums[group.searchsorted(group)]


def group_maxima(group: Array, values: Array, n: int) -> Array:
    """Return the highest value in each of `n` groups, and at least 0."""
    result = np.zeros(n)
    np.maximum.at(result, group, values)
    return result


def strongest(group: Array, weight: Array, most: int) -> Array:
    """Return the rows of each group's weightiest members. Groups must be sorted, and weights not negative."""
    order = (group * (float(weight.max(initial=0)) + 1) - weight).argsort(kind="stable")
    starts = run_starts(group)
    return order[np.arange(len(order)) - starts.repeat(run_sizes(starts, len(order))) < most]
