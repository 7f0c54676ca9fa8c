"""Find where a report starts, after its dateline."""

import re

import numpy as np

from ..lang.script import narrow
from ..util.arrays import Array, find
from .layout import Layout
from .memo import per_layout
from .seams import seams

_LONGEST, _SHORTEST_REST = 160, 5


def _past_dateline(layout: Layout, start: int, end: int, dateline: re.Pattern[str]) -> int:
    """A label that bears on the truth of what follows, such as 【不实】 or "FALSE —", is no dateline."""
    found = dateline.match(narrow(layout.text[start : min(end, start + _LONGEST)]))
    if not found or found.end() >= end - start - _SHORTEST_REST:
        return start
    label, doubts = found[0].lower(), (*layout.rules.denials, *layout.rules.hedges)
    is_doubt = any(word in label for word in doubts if len(word) > 1 + 2 * word.isascii())
    return start if is_doubt else start + found.end()


def _past_datelines(layout: Layout, starts: Array, ends: Array) -> Array:
    dateline, extents = re.compile(layout.rules.dateline), zip(starts.tolist(), ends.tolist())
    return np.array([_past_dateline(layout, *each, dateline) for each in extents], dtype=np.int64)


@per_layout
def statement_starts(layout: Layout) -> Array:
    """Return `(sentences,)`: the offset of each sentence, past its dateline if it has one."""
    return _past_datelines(layout, layout.sentences.start, layout.sentences.end)


@per_layout
def report_starts(layout: Layout) -> Array:
    """Return the same, and past a headline or a credit that is glued to the sentence's front."""
    starts, glued = statement_starts(layout).copy(), seams(layout)
    sentence = layout.sentences.start.searchsorted(glued) - 1
    np.maximum.at(starts, sentence, _past_datelines(layout, glued, layout.sentences.end[sentence]))
    return starts


def without_datelines(layout: Layout, token_starts: Array) -> Layout:
    """Cut off what stands before each report as a heading."""
    starts = report_starts(layout)
    cuts = starts[(starts > layout.sentences.start) & find(token_starts, starts)[1]]
    return layout.with_headings_before(cuts) if len(cuts) else layout
