"""Find where a report starts, after its dateline."""

import re

import numpy as np

from ..lang.script import narrow, width
from ..util.arrays import Array, find
from .common_words import is_common_word
from .layout import Layout
from .memo import per_layout
from .seams import seams

_LONGEST, _SHORTEST_REST, _LONGEST_LABEL = 160, 5, 24


def _casts_doubt(layout: Layout, label: str) -> bool:
    """Tell whether a label bears on the truth of what follows, as 【不实】 and "FALSE —" do."""
    label, doubts = label.lower(), (*layout.rules.denials, *layout.rules.hedges)
    return any(word in label for word in doubts if len(word) > 1 + 2 * word.isascii())


def _is_a_status(label: str) -> bool:
    """Tell "SOLD OUT —" from "NEW YORK —"."""
    return label.rstrip().endswith(tuple("-–—")) and all(map(is_common_word, re.findall(r"\w+", label)))


def _past_dateline(layout: Layout, start: int, end: int, dateline: re.Pattern[str]) -> int:
    found = dateline.match(narrow(layout.text[start : min(end, start + _LONGEST)]))
    if not found or found.end() >= end - start - _SHORTEST_REST:
        return start
    return start if _casts_doubt(layout, found[0]) or _is_a_status(found[0]) else start + found.end()


def _bears_on_the_rest(layout: Layout, front: str) -> bool:
    """What ends in a colon may say who claims the rest."""
    return front.rstrip().endswith((":", "：")) or (
        width(front) <= _LONGEST_LABEL and (_casts_doubt(layout, front) or _is_a_status(front))
    )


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
    fronts = (layout.text[start:end] for start, end in zip(layout.sentences.start[sentence], glued))
    is_cut = np.array([not _bears_on_the_rest(layout, front) for front in fronts], dtype=bool)
    glued, sentence = glued[is_cut], sentence[is_cut]
    np.maximum.at(starts, sentence, _past_datelines(layout, glued, layout.sentences.end[sentence]))
    return starts


def without_datelines(layout: Layout, token_starts: Array) -> Layout:
    """Cut off what stands before each report as a heading."""
    starts = report_starts(layout)
    cuts = starts[(starts > layout.sentences.start) & find(token_starts, starts)[1]]
    return layout.with_headings_before(cuts) if len(cuts) else layout
