"""How far a split is from the true one. A split is the set of units that open a later topic."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..util.arrays import Array
from .rouge import Overlap

OUTCOMES = ("right", "off by one", "one too many", "one too few", "left whole", "other")
"""The error classes of Fu and Chen's Table 3."""


class Trial(NamedTuple):
    true: frozenset[int]
    found: frozenset[int]
    n_units: int
    is_on_units: bool = True
    """Whether every found boundary was at the very start of a unit."""

    @classmethod
    def of(cls, unit_starts: Array, true: Collection[int], found: Collection[int]) -> "Trial":
        """Take boundaries as character offsets, and move each to the nearest start of a unit."""
        middles = (unit_starts[1:] + unit_starts[:-1]) / 2
        true_units, found_units = (
            frozenset(middles.searchsorted(list(each)).tolist()) - {0} for each in (true, found)
        )
        return cls(true_units, found_units, len(unit_starts), bool(np.isin(list(found), unit_starts).all()))

    @classmethod
    def of_segments(
        cls,
        segments: Sequence[Sequence[str]],
        joiner: str,
        found: Collection[int],
        sentences: Collection[int] = (),
    ) -> "Trial":
        """Judge the text that `joiner` makes of segments. If each is one piece, `sentences` are units too."""
        sizes = [len(unit) + len(joiner) for segment in segments for unit in segment]
        starts = np.cumsum([0, *sizes[:-1]])
        true = starts[list(accumulate(map(len, segments[:-1])))].tolist()
        return cls.of(
            np.union1d(starts, list(sentences)) if len(sizes) == len(segments) else starts, true, found
        )

    def window_errors(self) -> tuple[float, float]:
        """Return Pk and WindowDiff, with a window of half the mean true topic."""
        n = self.n_units
        k = min(max(2, round(n / (len(self.true) + 1) / 2)), n - 1)
        if k < 1:
            return 0.0, 0.0
        sums = [np.bincount(list(each), minlength=n).cumsum() for each in (self.true, self.found)]
        true, found = (each[k:] - each[:-k] for each in sums)
        return float(np.mean((true > 0) != (found > 0))), float(np.mean(true != found))

    def outcome(self) -> str:
        missed, extra = self.true - self.found, self.found - self.true
        if missed and not self.found:
            return "left whole"
        if not missed and not extra and not self.is_on_units:
            return "off by one"
        if len(missed) == len(extra) == 1 and abs(min(missed) - min(extra)) == 1:
            return "off by one"
        return {(0, 0): "right", (0, 1): "one too many", (1, 0): "one too few"}.get(
            (len(missed), len(extra)), "other"
        )


def topic_scores(trials: Sequence[Trial]) -> dict[str, float]:
    """Return shares from 0 to 1. Boundaries are pooled over the documents; the rest are means."""
    pk, window_diff = np.mean([trial.window_errors() for trial in trials], axis=0).tolist()
    counts = np.sum(
        [(len(each.true & each.found), len(each.true), len(each.found)) for each in trials], axis=0
    )
    overlap = Overlap.of(*counts.tolist()) if counts.any() else Overlap(1, 1, 1)
    outcomes = Counter(trial.outcome() for trial in trials)
    return {
        "pk": pk,
        "windowdiff": window_diff,
        "p": overlap.precision,
        "r": overlap.recall,
        "f": overlap.f,
        **{name: outcomes[name] / len(trials) for name in OUTCOMES},
    }
