"""Sums over the units near each one, which never reach into another document."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...util.arrays import Array, run_sizes

_BLOCK, _MARGIN = 2000, 100
_COARSE = 2.0**28


class Windows(NamedTuple):
    """How far each unit is from the edges of its document."""

    behind: Array
    """The units before it."""
    ahead: Array
    """The units from it on."""

    @classmethod
    def of(cls, opens_document: Array) -> "Windows":
        firsts = opens_document.nonzero()[0]
        sizes = run_sizes(firsts, len(opens_document))
        behind = np.arange(len(opens_document)) - firsts.repeat(sizes)
        return cls(behind, sizes.repeat(sizes) - behind)

    def around(self, before: Array | int, after: Array | int) -> tuple[Array, Array]:
        """Return where windows around the gap before each unit start and end, with a column for each size."""
        n = len(self.behind)
        unit = np.arange(n)[:, None]
        first, end = (
            unit - np.minimum(before, self.behind[:, None]),
            unit + np.minimum(after, self.ahead[:, None]),
        )
        return np.maximum(first, 0), np.minimum(end, n)


def running(values: Array) -> Array:
    """Return sums such that `sums[b] - sums[a]` is the total of rows a to b.

    Values are rounded to 2**-24 first. That makes the sums exact, so no total depends on earlier rows.
    """
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    rows = sums[1:]
    np.add(values, _COARSE, out=rows, dtype=np.float64)
    rows -= _COARSE
    rows.cumsum(axis=0, out=rows)
    return sums


def sides(sums: Array, firsts: Array, ends: Array) -> tuple[Array, Array]:
    """Return the totals before and after each gap, by gap and window."""
    middle, before, after = sums[:-1, None], sums.take(firsts, 0), sums.take(ends, 0)
    return np.subtract(middle, before, out=before), np.subtract(after, middle, out=after)


def means(values: Array, firsts: Array, ends: Array) -> Array:
    """Return the mean of the rows in each unit's one window."""
    sums = running(values)
    return (sums.take(ends[:, 0], 0) - sums.take(firsts[:, 0], 0)) / (ends - firsts)


def in_blocks(function: Callable[..., Array], windows: Windows, *arrays: Array) -> Array:
    """Apply a function of nearby units to one block at a time, so that its scratch space stays small."""
    if len(windows.behind) <= _BLOCK:
        return function(windows, *arrays)
    parts = []
    for first in range(0, len(windows.behind), _BLOCK):
        lead = min(first, _MARGIN)
        behind, ahead, *block = (
            array[first - lead : first + _BLOCK + _MARGIN] for array in (*windows, *arrays)
        )
        parts.append(function(Windows(behind, ahead), *block)[lead : lead + _BLOCK])
    return np.concatenate(parts)
