"""Numbered and parallel paragraphs. An author seldom opens a section in the middle of a list."""

import numpy as np

from ...lang import zh
from ...lang.script import narrow
from ...text.headings import MARKED
from ...text.layout import Layout
from ...util.arrays import Array
from .windows import Windows

_MAX_ITEM_UNITS = 25
LIST_FEATURES = (
    "opens list",
    "continues list",
    "inside list",
    "after list",
    "starts as previous",
    "starts as next",
)


def _label(opening: str, adverbs: tuple[tuple, ...]) -> tuple[object, int] | None:
    """Return the style and the number of a list item; 0 stands for the last item."""
    if item := zh.LIST_ITEM.match(opening):
        number = item["number"]
        style = bool(item["before"]), number.isdigit(), bool(item["bracket"]), bool(item["copula"])
        return style, int(number) if number.isdigit() else 1 + zh.NUMERALS.index(number)
    if not opening.startswith(adverbs[0]):
        return None
    return next(("adverb", number) for word, number in zip(*adverbs) if opening.startswith(word))


def list_features(layout: Layout, firsts: Array, windows: Windows) -> Array:
    """Return `(units, len(LIST_FEATURES))`."""
    sentences, n = layout.sentences, len(firsts)
    features = np.zeros((len(LIST_FEATURES), n), dtype=np.float32)
    opens, continues, inside, follows, as_previous, as_next = features
    starts, document_ends = sentences.start[firsts], sentences.end[layout.document_edges[1:] - 1]
    ends = np.minimum(starts + 8, document_ends[layout.document[firsts]])
    openings = [narrow(layout.text[start:end]) for start, end in zip(starts.tolist(), ends.tolist())]
    latest: dict[object, tuple[int, int]] = {}
    adverbs = tuple(zip(*layout.rules.list_adverbs))
    for unit, opening in enumerate(openings):
        if (label := _label(opening, adverbs)) and sentences.heading[firsts[unit]] != MARKED:
            style, number = label
            previous, its_number = latest.get(style, (-n, -1))
            (opens if number == 1 else continues)[unit] = 1
            is_near = unit - previous <= min(_MAX_ITEM_UNITS, windows.behind[unit])
            if is_near and its_number > 0 and number in (0, its_number + 1):
                inside[previous + 1 : unit + 1] = 1
                after = follows[unit + 1 : unit + min(6, windows.ahead[unit])]
                after[:] = 1 / np.arange(1, len(after) + 1)
            latest[style] = unit, number
    follows *= 1 - inside
    stems = [opening[:5] if opening.isascii() else opening[:2] for opening in openings]
    as_previous[1:] = as_next[:-1] = np.array([a == b for a, b in zip(stems, stems[1:])], dtype=bool) & (
        windows.behind[1:] > 0
    )
    return features.T
