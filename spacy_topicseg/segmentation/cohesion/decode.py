"""Choose boundaries from their probabilities."""

import numpy as np

from ...util.arrays import Array
from .windows import Windows

_MIN_CHANCE, _WEAK = 0.04, 0.3
_NEIGHBOURHOOD = 60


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
