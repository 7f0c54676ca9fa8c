"""A live page holds many reports, each under its time of day, and the newest first."""

import re
from itertools import pairwise

import numpy as np

from ..util.arrays import Array
from .layout import Layout
from .memo import per_layout

_CLOCK = re.compile(
    r"(?m)^[#*\[(【 ]{0,6}(?:\d\d?月\d\d?日 ?)?"
    r"([01]?\d|2[0-3])(?:[:：]|\.(?=\d\d ?[ap]m))([0-5]\d)(?![\d:])(?: ?([ap])\.?m\b)?",
    re.IGNORECASE,
)
_DAY, _LONGEST_PAUSE = 24 * 60, 6 * 60  # minutes


@per_layout
def reports(layout: Layout) -> Array:
    """Number each sentence's document or, on a live page, its entry. A page's entries count from its foot."""
    entry, sentences = np.zeros(len(layout.sentences), dtype=np.int64), layout.sentences
    for first, end in pairwise(layout.document_edges.tolist()):
        stamps = list(_CLOCK.finditer(layout.text[sentences.start[first] : sentences.end[end - 1]]))
        pauses = -np.diff(list(map(_minutes, stamps))) % _DAY
        # A programme or a transcript runs forward.
        if len(pauses) and pauses.any() and np.mean(pauses <= _LONGEST_PAUSE) > 0.75:
            starts = sentences.start[first] + np.array([each.start() for each in stamps])
            entry[first:end] = len(stamps) - starts.searchsorted(sentences.end[first:end] - 1)
    return layout.document.astype(np.int64) << 32 | entry


def _minutes(stamp: re.Match[str]) -> int:
    hour, minute, half = stamp.groups()
    half = half or "p" * (hour < "8" and len(hour) == 1)  # A programme's "5:00" is in the afternoon.
    return 60 * (int(hour) % 12 + 12 * (half in "pP") if half else int(hour)) + int(minute)
