"""Find where a report starts, after its dateline."""

import re

import numpy as np

from ..lang.script import narrow
from ..util.arrays import Array, find
from .layout import Layout
from .memo import per_layout
from .seams import seams

_LONGEST, _SHORTEST_REST = 160, 5


@per_layout
def statement_starts(layout: Layout) -> Array:
    """Return `(sentences,)`: the offset of each sentence, past its dateline if it has one.

    A label that bears on the truth of what follows, such as 【不实】 or "FALSE —", is no dateline.
    """
    rules, starts = layout.rules, layout.sentences.start.copy()
    dateline = re.compile(rules.dateline).match
    for index, text in enumerate(layout.sentence_texts):
        if (found := dateline(narrow(text[:_LONGEST]))) and found.end() < len(text) - _SHORTEST_REST:
            label = found[0].lower()
            if not any(
                word in label
                for word in (*rules.denials, *rules.hedges)
                if len(word) > 1 + 2 * word.isascii()
            ):
                starts[index] += found.end()
    return starts


@per_layout
def report_starts(layout: Layout) -> Array:
    """Return the same, and past a headline or a credit that is glued to the sentence's front."""
    starts, glued = statement_starts(layout).copy(), seams(layout)
    np.maximum.at(starts, layout.sentences.start.searchsorted(glued) - 1, glued)
    return starts


def without_datelines(layout: Layout, token_starts: Array) -> Layout:
    """Cut off what stands before each report as a heading."""
    starts = report_starts(layout)
    cuts = starts[(starts > layout.sentences.start) & find(token_starts, starts)[1]]
    return layout.with_headings_before(cuts) if len(cuts) else layout
