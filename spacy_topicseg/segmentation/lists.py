"""Numbered and parallel paragraphs. An author seldom opens a section in the middle of a list."""

import re

import numpy as np

from ..arrays import Array
from ..text.headings import MARKED
from ..text.layout import Layout
from ..text.script import narrow
from .windows import Room

_ITEM = re.compile(
    r"(?P<before>[（(]|第|其)? ?(?P<number>\d{1,2}(?!\d)|[一二三四五六七八九十])"
    r"(?P<after> ?[）)]|[、，,是要]|\.(?!\d)|个?方面|个问题)"
)
_ADVERBS = {"首先": 1, "其次": 2, "再次": 3, "First": 1, "Second": 2, "Third": 3, "Fourth": 4}
_ADVERB = re.compile(f"({'|'.join(_ADVERBS)}|最后|Finally)")
_NUMERALS = "一二三四五六七八九十"
_MAX_ITEM_UNITS = 25
LIST_FEATURES = (
    "opens list",
    "continues list",
    "inside list",
    "after list",
    "starts as previous",
    "starts as next",
)


def _label(opening: str) -> tuple[str, int] | None:
    """Return the style and the number of a list item; 0 stands for the last item."""
    if item := _ITEM.match(opening):
        number = item["number"]
        style = (
            f"{bool(item['before'])}{number.isdigit()}{item['after'][-1] in '）)'}{item['after'] in '是要'}"
        )
        return style, int(number) if number.isdigit() else 1 + _NUMERALS.index(number)
    if adverb := _ADVERB.match(opening):
        return "adverb", _ADVERBS.get(adverb[0], 0)
    return None


def list_features(layout: Layout, firsts: Array, room: Room) -> Array:
    """Return `(units, len(LIST_FEATURES))`."""
    sentences, n = layout.sentences, len(firsts)
    features = np.zeros((len(LIST_FEATURES), n), dtype=np.float32)
    opens, continues, inside, follows, as_previous, as_next = features
    starts, document_ends = sentences.start[firsts], sentences.end[layout.document_edges[1:] - 1]
    ends = np.minimum(starts + 8, document_ends[layout.document[firsts]])
    openings = [narrow(layout.text[start:end]) for start, end in zip(starts.tolist(), ends.tolist())]
    latest: dict[str, tuple[int, int]] = {}
    for unit, opening in enumerate(openings):
        if (label := _label(opening)) and sentences.heading[firsts[unit]] != MARKED:
            style, number = label
            previous, its_number = latest.get(style, (-n, -1))
            (opens if number == 1 else continues)[unit] = 1
            is_near = unit - previous <= min(_MAX_ITEM_UNITS, room.behind[unit])
            if is_near and its_number > 0 and number in (0, its_number + 1):
                inside[previous + 1 : unit + 1] = 1
                after = follows[unit + 1 : unit + min(6, room.ahead[unit])]
                after[:] = 1 / np.arange(1, len(after) + 1)
            latest[style] = unit, number
    follows *= 1 - inside
    stems = [opening[:5] if opening.isascii() else opening[:2] for opening in openings]
    as_previous[1:] = as_next[:-1] = np.array([a == b for a, b in zip(stems, stems[1:])], dtype=bool) & (
        room.behind[1:] > 0
    )
    return features.T
