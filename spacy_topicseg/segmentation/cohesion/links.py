"""Repeated terms, as links from each use back to the one before.

A term that two neighbouring stretches share has exactly one link between them. So the links tell the
overlap of any such stretches, and finding them takes one sort.
"""

from typing import NamedTuple

import numpy as np

from ...text.background import MAX_RARITY, Background
from ...text.unit_terms import UnitTerms, units_of
from ...util.arrays import Array
from .windows import Windows

REACH = 20
"""The longest link that counts, in units."""
CHANNELS = ("words", "rare words", "local words", "pairs", "characters", "names")
N_CHANNELS = len(CHANNELS)
_NEARBY = 40


class Links(NamedTuple):
    """The weight of each unit's distinct terms, in several channels."""

    back: Array
    """`(units, channels, REACH + 1)`, by distance to the last use; 0 is for terms with no use in reach."""
    ahead: Array
    """`(units, channels)`: the terms that are used again within reach."""


def find_links(unit_terms: UnitTerms, background: Background, windows: Windows) -> Links:
    n = unit_terms.n_units
    back = np.zeros((n, N_CHANNELS, REACH + 1), dtype=np.float32)
    ahead = np.zeros((n, N_CHANNELS), dtype=np.float32)
    channel, reach = 0, np.minimum(windows.behind, REACH).astype(np.uint64)
    for uses in (unit_terms.words, unit_terms.pairs, unit_terms.characters, unit_terms.names):
        if not len(uses) and uses is not unit_terms.words:
            channel += 1
            continue
        unit = units_of(uses)
        # Uses of one term differ only in the unit, so their difference is the link's length.
        gap = uses[1:] - uses[:-1]
        distance = np.zeros(len(uses), dtype=np.int64)
        distance[1:] = gap * (gap <= reach[unit[1:]])
        cell, linked = unit * (REACH + 1) + distance, distance.nonzero()[0] - 1
        rarity = background.rarity(uses) / MAX_RARITY
        weights = [rarity * rarity]
        if uses is unit_terms.words:
            weights += [weights[0] * weights[0] * rarity, rarity / _spread(uses, unit, windows)]
        for weight in weights:
            back[:, channel] = np.bincount(cell, weight, n * (REACH + 1)).reshape(n, -1)
            ahead[:, channel] = np.bincount(unit[linked], weight[linked], n)
            channel += 1
    return Links(back, ahead)


def _spread(uses: Array, unit: Array, windows: Windows) -> Array:
    """Return a discount for terms that run through the neighbourhood, and so tell no part from another."""
    behind, ahead = (np.minimum(side, _NEARBY).astype(np.uint64)[unit] for side in windows)
    return np.sqrt(uses.searchsorted(uses + ahead) - uses.searchsorted(uses - behind))
