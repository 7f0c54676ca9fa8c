"""The author's own structure: headings with their levels, and numbered points that open with a title."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..lang.script import narrow, width
from ..text.blocks import HEADING
from ..text.headings import MARKED, PLAIN, is_markdown_heading, is_numbered_title
from ..text.layout import Layout
from ..text.numbering import Number, number_of, series_of
from ..util.arrays import Array

_MAX_RUN_IN_WIDTH = 64
_ARTICLES = ("条", "條")  # An article of a law opens with no title.
MANY_HEADINGS, _MANY_NUMBERED = 12, 20
"""The headings that make a document a manual: in markup, and by their numbers alone."""
_MIN_CLAUSES = 3
_UNNUMBERED = Number("?", "?", ())


class Heading(NamedTuple):
    sentence: int
    level: int
    """From 1. Levels may be skipped."""
    title: str
    label: str = ""
    """Its number, as written; none if markup makes it a heading."""
    is_run_in: bool = False


def headings_of(layout: Layout) -> list[Heading]:
    """Return one document's headings. A style of numbering is a level below the one it first follows."""
    sentences, is_numbered = layout.sentences, re.compile(layout.rules.numbered_heading).match
    levels = {block.start: block.level for block in layout.blocks if block.kind == HEADING}
    rows = (sentences.opens_paragraph & sentences.is_prose).nonzero()[0]
    ends = np.maximum.reduceat(sentences.end, sentences.opens_paragraph.nonzero()[0])[layout.paragraph[rows]]
    found, outer, styles = [], 0, list[str]()
    clauses = set() if levels else _titled_clauses(layout, rows)
    for row, start, end, kind in zip(
        *(each.tolist() for each in (rows, sentences.start[rows], ends, sentences.heading[rows]))
    ):
        if kind == MARKED:
            line = layout.readable(start, end)
            if start in levels or is_markdown_heading(line):
                outer, styles = levels.get(start) or len(line) - len(line.lstrip(line[0])), []
                found.append(Heading(row, outer, line if start in levels else _without_marks(line)))
                continue
            if row + 1 < len(sentences) and _has_its_title_below(layout, row, line):
                following = layout.readable(sentences.start[row + 1], sentences.end[row + 1])
                line += f" {following}" * (width(following) <= _MAX_RUN_IN_WIDTH)
        elif row in clauses:
            line = layout.sentence_texts[row]
        elif (
            (number := is_numbered(layout.text[start : start + 8]))
            and not number[0].endswith(_ARTICLES)
            and not layout.text[start].isascii()
            and sentences.end[row] < end
        ):
            line = layout.readable(start, sentences.end[row]).removesuffix("。")
            if width(line) > _MAX_RUN_IN_WIDTH:
                continue
        else:
            continue
        label, style, _ = number_of(narrow(line), layout.rules) or _UNNUMBERED
        if style.isascii() and style[0].islower() and all(each[0] == "#" for each in styles):
            styles = []  # An appendix is no part of the last section.
        styles = styles[: styles.index(style) + 1] if style in styles else [*styles, style]
        found.append(Heading(row, outer + len(styles), line, label, kind != MARKED))
    return found


def _has_its_title_below(layout: Layout, row: int, line: str) -> bool:
    """Tell a line that is only a number, such as "01" or "CHAPTER I.", above a short one."""
    is_label = re.fullmatch(layout.rules.numbered_heading, line.removesuffix("."))
    return line.isdigit() or bool(is_label and layout.sentences.heading[row + 1] == PLAIN)


def _titled_clauses(layout: Layout, rows: Array) -> set[int]:
    """Return those of these sentences that open a contract's clauses, as "2. Rent." does."""
    texts = layout.sentence_texts
    numbers = {
        row: number
        for row in rows.tolist()
        if is_numbered_title(texts[row]) and (number := number_of(texts[row], layout.rules))
    }
    return {row for series in series_of(numbers) if len(series) >= _MIN_CLAUSES for row in series}


def _without_marks(line: str) -> str:
    return line.strip("= ") if line[0] == "=" else re.sub(r"^#+ +| #+$", "", line)


def _main(headings: list[Heading]) -> list[Heading]:
    """Return the headings down to the first level that has several."""
    counts = Counter(each.level for each in headings)
    level = min((level for level, count in counts.items() if count > 1), default=0)
    return [each for each in headings if each.level <= level]


def main_headings(layout: Layout) -> Array | None:
    """Return the sentences of a manual's main headings. A document with few headings is no manual."""
    headings = [each for each in headings_of(layout) if not each.is_run_in]
    explicit = [each for each in headings if not each.label]
    if len(explicit) >= MANY_HEADINGS:
        return np.array([each.sentence for each in _main(explicit)], dtype=np.int64)
    main = _main(headings)
    return (
        np.array([each.sentence for each in main])
        if len(headings) >= _MANY_NUMBERED and _frames(main, layout)
        else None
    )


def run_in_sections(layout: Layout) -> Array:
    """Return the sentences of the run-in headings, if they are what the whole document is ordered by."""
    headings = headings_of(layout)
    main = _main(headings)
    is_framed = len(main) > 2 and _frames(main, layout)
    return np.array([each.sentence for each in main if each.is_run_in and is_framed], dtype=np.int64)


def _frames(headings: list[Heading], layout: Layout) -> bool:
    """Tell whether headings are one series, with no more text before or after them than lies between two."""
    if len(headings) < 2 or len({each.label for each in headings}) < len(headings):
        return False
    sentences = layout.sentences
    sizes = np.diff(
        [sentences.start[0], *sentences.start[[each.sentence for each in headings]], sentences.end[-1]]
    )
    return bool(sizes[0] <= 2 * sizes[1:-1].mean() and sizes[-1] <= 2 * sizes[1:-1].max())
