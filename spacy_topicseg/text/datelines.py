"""Find where a report starts, after its dateline."""

import re

import numpy as np

from ..lang.script import narrow
from ..util.arrays import Array, find, sums_before
from .layout import Layout

_LONGEST, _SHORTEST_REST, _TOP = 160, 5, 5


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


def glued_dateline_ends(layout: Layout) -> Array:
    """Return the offsets at which a report starts in mid-sentence, after a headline and a dateline."""
    sentences, search = layout.sentences, re.compile(layout.rules.glued_dateline).finditer
    # Lines get lost at the top of a page, and a search of all the text would cost more than it finds.
    rows = (sums_before(np.ones_like(layout.document), layout.document) < _TOP).nonzero()[0].tolist()
    ends = ([each.end() for each in search(layout.sentence_texts[row], 1)] for row in rows)
    return np.array([sentences.start[row] + own[-1] for row, own in zip(rows, ends) if own], dtype=np.int64)


def without_datelines(layout: Layout, token_starts: Array) -> Layout:
    """Cut each dateline off as a heading, which no summary takes."""
    starts = statement_starts(layout)
    cuts = starts[(starts > layout.sentences.start) & find(token_starts, starts)[1]]
    return layout.with_headings_before(cuts) if len(cuts) else layout
