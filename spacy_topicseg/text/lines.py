"""Short lines, which say little alone: "Harbour Road" under "Closed", or "No." after a question."""

import numpy as np

from ..lang.script import is_closed
from ..util.arrays import Array, after, before, opens_run
from .layout import Layout
from .memo import per_layout

_SHORT = 10  # words


@per_layout
def is_short(layout: Layout) -> Array:
    return (layout.n_words > 0) & (layout.n_words <= _SHORT) & (layout.sentences.heading == 0)


@per_layout
def heading_of(layout: Layout) -> Array:
    """Return `(sentences,)`: the heading that each short line stands under, or -1.

    Only such lines may stand between the two. A headline does not count, since every reprint has another.
    """
    sentences, texts = layout.sentences, layout.plain_texts
    is_alone = sentences.opens_paragraph & after(sentences.opens_paragraph) & sentences.is_prose
    is_heading, is_line = is_alone & (sentences.heading > 0), is_short(layout).copy()
    for row in (is_alone & ~is_heading).nonzero()[0].tolist():
        is_heading[row] = is_line[row] and texts[row].endswith((":", "："))
        is_line[row] |= not is_closed(texts[row])
    is_line &= ~is_heading & ~sentences.opens_document
    above = np.maximum.accumulate(np.where(is_line, 0, np.arange(len(is_line))))
    return np.where(is_line & (is_heading & ~sentences.opens_document)[above], above, -1)


def question_of(layout: Layout) -> Array:
    """Return `(sentences,)`: the question that each short sentence follows, past a speaker's label; or -1."""
    rows, result = layout.sentences.is_prose.nonzero()[0], np.full(len(layout.sentences), -1)
    asks = np.array(
        [layout.plain_texts[row].rstrip().endswith(("?", "？")) for row in rows.tolist()], dtype=bool
    )
    answers = before(asks) & ~asks & is_short(layout)[rows] & ~opens_run(layout.document[rows])
    result[rows[answers]] = before(rows)[answers]
    return result
