"""The best split under a count of topics, a cap on their length, or both."""

from collections import deque

import numpy as np

from ..util.arrays import Array


def best_split(gain: Array, earliest: Array, count: int | None) -> Array | None:
    """Return the units that open a topic, with the highest total gain, or None if there is no split.

    `gain[i]` is earned by opening a topic at unit i. A topic that ends with unit i may start no
    earlier than `earliest[i]`, which never decreases. `count` is an exact number of topics.
    """
    n = len(gain)
    if count is None:
        best = [0.0] * (n + 1)
        return _trace([_extend(gain.tolist(), earliest.tolist(), best, best)] * n)
    if count > n:
        return None
    if not earliest.any():
        return np.append(0, np.sort(1 + np.argsort(-gain[1:], kind="stable")[: count - 1]))
    best, layers = [0.0] + [-np.inf] * n, []
    for _ in range(count):
        before, best = best, [-np.inf] * (n + 1)
        layers.append(np.array(_extend(gain.tolist(), earliest.tolist(), before, best), dtype=np.int32))
    return _trace(layers[::-1]) if best[n] > -np.inf else None


def _extend(gain: list[float], earliest: list[int], before: list[float], best: list[float]) -> list[int]:
    """Add one topic to the splits scored in `before`. Fill `best`, and return each topic's start."""
    window: deque[tuple[float, int]] = deque()  # starts within reach, from the best one down
    starts = []
    for unit, first in enumerate(earliest):
        score = before[unit] + gain[unit]
        while window and window[-1][0] <= score:
            window.pop()
        window.append((score, unit))
        while window[0][1] < first:
            window.popleft()
        best[unit + 1] = window[0][0]
        starts.append(window[0][1])
    return starts


def _trace(layers: list) -> Array:
    """Follow the starts back from the last unit."""
    starts = [len(layers[0])]
    for layer in layers:
        if starts[-1]:
            starts.append(layer[starts[-1] - 1])
    return np.array(starts[:0:-1], dtype=np.int64)
