"""Sentences that say little alone: "Harbour Road" under "Closed", or "No." after a question."""

import re

import numpy as np

from ..lang.script import is_closed
from ..util.arrays import Array, after, before, opens_run
from .headings import MARKED
from .layout import Layout
from .memo import per_layout
from .numbering import number_of

_SHORT = 10  # words
_COLONS = (":", "：")
_CAPITALS = re.compile(r"[A-Z][A-Z '’-]{3,}").fullmatch
_SET_OFF = re.compile(r"(?:\*\*)?[^*]+\*\*|【[^】]+】|\[[^]]+]").fullmatch


@per_layout
def is_short(layout: Layout) -> Array:
    return (layout.n_words > 0) & (layout.n_words <= _SHORT) & (layout.sentences.heading == 0)


@per_layout
def is_headline(layout: Layout) -> Array:
    """Mark each document's first sentence, unless it only heads the first of its lists or sections."""

    def style(row: int) -> tuple[int, str | None]:
        text, number = layout.sentence_texts[row], number_of(layout.plain_texts[row], layout.rules)
        return len(text) - len(text.lstrip("#")), number and number.style

    opens, is_marked = layout.sentences.opens_document, layout.sentences.heading == MARKED
    styles = {(layout.document[row], style(row)) for row in (is_marked & ~opens).nonzero()[0].tolist()}
    result = opens.copy()
    for document, row in enumerate(opens.nonzero()[0].tolist()):
        has_peer = is_marked[row] and any(style(row)) and (document, style(row)) in styles
        result[row] = not (has_peer or layout.plain_texts[row].endswith(_COLONS))
    return result


def _is_label(plain: str, typed: str) -> bool:
    """Tell a line that its writer has set off: by a colon, by capitals, in bold or in brackets."""
    return plain.endswith(_COLONS) or (
        not is_closed(plain) and (_CAPITALS(plain) or _SET_OFF(typed)) is not None
    )


@per_layout
def heading_of(layout: Layout) -> Array:
    """Return `(sentences,)`: the heading that each short line stands under, or -1.

    Only such lines may stand between the two. A headline does not count, since every reprint has another.
    """
    sentences, texts = layout.sentences, layout.plain_texts
    is_alone = sentences.opens_paragraph & after(sentences.opens_paragraph) & sentences.is_prose
    is_heading, is_line = is_alone & (sentences.heading > 0), is_short(layout).copy()
    for row in (is_alone & ~is_heading).nonzero()[0].tolist():
        is_heading[row] = is_line[row] and _is_label(texts[row], layout.sentence_texts[row])
        is_line[row] |= not is_closed(texts[row])
    is_line &= ~is_heading & ~sentences.opens_document
    above = np.maximum.accumulate(np.where(is_line, 0, np.arange(len(is_line))))
    return np.where(is_line & (is_heading & ~is_headline(layout))[above], above, -1)


@per_layout
def section_of(layout: Layout) -> Array:
    """Return the same and, for any other sentence, the marked heading that it stands under."""
    sentences = layout.sentences
    is_marked = sentences.heading == MARKED
    above = np.maximum.accumulate((is_marked | sentences.opens_document) * np.arange(len(sentences)))
    has_one = (is_marked & ~is_headline(layout))[above] & (sentences.heading == 0) & (layout.n_words > 0)
    return np.maximum(heading_of(layout), np.where(has_one, above, -1))


def question_of(layout: Layout) -> Array:
    """Return `(sentences,)`: the question that each short sentence follows, past a speaker's label; or -1."""
    rows, result = layout.sentences.is_prose.nonzero()[0], np.full(len(layout.sentences), -1)
    asks = np.array(
        [layout.plain_texts[row].rstrip().endswith(("?", "？")) for row in rows.tolist()], dtype=bool
    )
    answers = before(asks) & ~asks & is_short(layout)[rows] & ~opens_run(layout.document[rows])
    result[rows[answers]] = before(rows)[answers]
    return result
