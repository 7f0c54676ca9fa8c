"""Choose boundaries from their probabilities."""

import numpy as np

from ...util.arrays import Array
from .windows import Windows

_MIN_CHANCE, _WEAK = 0.04, 0.3
_NEIGHBOURHOOD = 60
_MAX_WIDTH, _MIN_PEAK = 150, 0.1
_MIX, _BAR = 0.35, 0.55
"""The window output's share in a window's probability, beside the chain's; and what that must pass."""
_USUAL_CUTS, _USUAL_WORDS, _GROWTH, _LONG = 4.2, 2500, 0.3, 20_000
"""Authors' sections grow in number as this power of the words. Past `_LONG` words they grow in proportion."""
_SHRINKAGE = 0.6
_EXACTNESS, _COST = 0.3, 0.4
"""What a boundary's own probability counts for, beside its windows; and what that must pass."""


def pk_width(n_units: int, n_boundaries: float) -> int:
    """Return the gaps in one of Pk's windows: half a mean segment."""
    return max(2, round(n_units / (n_boundaries + 1) / 2))


def likely_boundaries(probability: Array, windows: Windows, max_window: int) -> Array:
    """Mark the units that open a topic, other than each document's first."""
    chosen, peaks = (
        np.zeros(len(probability), dtype=bool),
        ((probability > _MIN_CHANCE) & (windows.behind > 0)).nonzero()[0],
    )
    for first in set((peaks - windows.behind[peaks]).tolist()):
        own = slice(first, first + windows.ahead[first])
        chosen[own] = _in_document(probability[own], max_window)
    return chosen


def _in_document(probability: Array, max_window: int) -> Array:
    """Choose one document's boundaries.

    A boundary whose place is unsure spreads its probability over several units, none of which reaches a half.
    So peaks are taken from the highest down, each if it lowers the expected Pk: the share of windows,
    half a topic wide, that are wrong about holding a boundary.
    """
    n = len(probability)
    probability = np.concatenate([[0], probability[1:]])
    sums = np.concatenate([[0], probability.cumsum()])
    chosen, is_covered = np.zeros(n, dtype=bool), np.zeros(n + 1, dtype=bool)
    peaks = (probability > _MIN_CHANCE).nonzero()[0]
    for unit in peaks[np.argsort(-probability[peaks], kind="stable")].tolist():
        first, end = max(0, unit - _NEIGHBOURHOOD), min(n, unit + _NEIGHBOURHOOD)
        half_topic = (end - first) / (1 + sums[end] - sums[first]) / 2
        width = min(max(2, round(half_topic)), max_window, n - 1)
        starts = slice(max(1, unit - width + 1), min(unit, n - width) + 1)
        holds_one = np.minimum(1, sums[width:][starts] - sums[starts])
        # A weak peak beside a boundary would win a window or two, and leave a scrap of a topic.
        is_echo = (
            probability[unit] < _WEAK and chosen[max(0, unit - width // 3) : unit + width // 3 + 1].any()
        )
        if probability[unit] > 0.5 or (not is_echo and (2 * holds_one - 1)[~is_covered[starts]].sum() > 0):
            chosen[unit] = is_covered[starts] = True
    return chosen


def likely_sections(probability: Array, in_window: Array, windows: Windows, size: Array) -> Array:
    """Mark the units that open a section, other than each document's first.

    `in_window` is the probability of a boundary in the Pk window that is centred on each unit's gap, and
    `size` each unit's words. On a new kind of text a network mostly misjudges how many sections there are,
    so its odds are first drawn towards the usual number for the length.
    """
    chosen = np.zeros(len(probability), dtype=bool)
    for first in (windows.behind == 0).nonzero()[0].tolist():
        own = slice(first, first + windows.ahead[first])
        shares, words = np.array([np.append(0, probability[own][1:]), in_window[own]]), size[own].sum()
        usual = 1 + _USUAL_CUTS * (min(words, _LONG) / _USUAL_WORDS) ** _GROWTH * max(1, words / _LONG)
        factor = (usual / (1 + shares[0].sum())) ** _SHRINKAGE
        chosen[own] = _least_risk(*(shares * factor / (shares * factor + 1 - shares)))
    return chosen


def _least_risk(probability: Array, in_window: Array) -> Array:
    """Choose the boundaries with the least expected Pk and, among those nearly as good, the likeliest.

    A boundary gains by each window that it is the first to fall in, if that probably holds a true one.
    """
    n = len(probability)
    width = min(pk_width(n, probability.sum()), _MAX_WIDTH, max(1, n - 1))
    starts, sums = np.arange(1, n - width + 1), np.append(0, probability.cumsum())
    holds_one = _MIX * in_window[starts + width // 2] + (1 - _MIX) * np.minimum(
        1, sums[starts + width] - sums[starts]
    )
    gains = np.zeros(n)
    gains[starts] = 2 * (holds_one - _BAR) / width
    covered, own = gains.cumsum(), _EXACTNESS * (probability - _COST)
    places = (probability > _MIN_PEAK / width).nonzero()[0]
    # best[i] is the gain of the best split whose last boundary is the place before i; 0 stands for none.
    at, best, previous = np.append(-width, places), np.zeros(len(places) + 1), [0] * (len(places) + 1)
    near, far = 0, 0
    for index, unit in enumerate(places.tolist(), 1):
        while at[near] <= unit - width:
            far, near = near if best[near] > best[far] else far, near + 1
        options = np.append(
            best[far] - covered[max(unit - width, 0)], best[near:index] - covered[at[near:index]]
        )
        choice = int(options.argmax())
        best[index], previous[index] = (
            options[choice] + covered[unit] + own[unit],
            near + choice - 1 if choice else far,
        )
    chosen, index = np.zeros(n, dtype=bool), int(best.argmax())
    while index:
        chosen[at[index]], index = True, previous[index]
    return chosen
