"""The paragraphs and headings of a document that has blocks."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..lang import Rules
from .blocks import CODE, HEADING, MARKUP, PROSE, TABLE, Block, code_blocks, in_order, markup_of, visible
from .headings import BODY, MARKED, PLAIN, find_headings, is_markdown_heading
from .paragraphs import Extent, find_paragraphs, unwrap

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_BREAK = re.compile(r"[\r\n]")
_SOLID = re.compile(r"\S")
_QUOTED_LINES = re.compile(r"(?m)(?:^(?!>>> )>+(?:[ \t].*|\r)?(?:\n|\Z)){2,}")
_QUOTE_MARKS = re.compile(r"(?m)^>(?: ?>)*")


class Paragraph(NamedTuple):
    text: str
    """On one line, without markup."""
    anchors: list[Extent]
    """Pairs of offsets, in `text` and in the document."""
    start: int
    """In the document, before any markup that opens it."""
    block: Block | None
    """Its first; None in plain text."""

    @property
    def is_verbatim(self) -> bool:
        return self.block is not None and self.block.kind in (CODE, TABLE, MARKUP)


def plain_blocks(text: str, rules: Rules) -> Sequence[Block]:
    """Find the code in plain text or, if it has none, the lines that are quoted as in a reply."""
    if (blocks := code_blocks(text)) or "\n>" not in text:
        return blocks
    for run in _QUOTED_LINES.finditer(text):
        marks = [Block(*each.span(), MARKUP) for each in _QUOTE_MARKS.finditer(text, *run.span())]
        blanked = _QUOTE_MARKS.sub(lambda mark: " " * len(mark[0]), run[0])
        for lines in find_paragraphs(blanked, rules):
            start = max(run.start(), text.rfind("\n", 0, run.start() + lines[0][0]) + 1)
            blocks.append(Block(start, run.start() + lines[-1][1], PROSE))
        blocks += marks
    return in_order(blocks)


def block_paragraphs(text: str, blocks: Sequence[Block], rules: Rules) -> Iterator[Paragraph]:
    markup, end = markup_of(blocks), 0
    for block in [*_outermost(text, blocks), Block(len(text), len(text), MARKUP)]:
        if _SOLID.search(text, end, block.start):
            gap = text[end : block.start]
            for lines in find_paragraphs(gap, rules):
                paragraph, anchors = unwrap(gap, lines)
                yield Paragraph(paragraph, [(a, end + b) for a, b in anchors], end + lines[0][0], None)
        if first := _SOLID.search(text, block.start, block.end):
            yield _paragraph(text, markup, block._replace(start=first.start()))
        end = block.end


def _outermost(text: str, blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks that are paragraphs. Markup in a row is one, and so is prose on one line."""
    outer: list[Block] = []
    for block in blocks:
        last = outer[-1] if outer else None
        if last and block.start < last.end:
            continue
        if last and last.kind == block.kind and not _SOLID.search(text, last.end, block.start):
            runs_on = block.kind == PROSE and not _BREAK.search(text, last.end, block.start)
            if runs_on or block.kind == MARKUP:
                outer[-1] = last._replace(end=block.end)
                continue
        outer.append(block)
    return outer


def _paragraph(text: str, markup: Sequence[Block], block: Block) -> Paragraph:
    pieces = list(visible(text, markup, block.start, block.end))
    shown = "".join(piece for _, piece in pieces)
    lines = [line.span() for line in _LINE.finditer(shown)]
    if not lines:
        return Paragraph("*", [(0, block.start)], block.start, block._replace(kind=MARKUP))
    paragraph, line_anchors = unwrap(shown, lines)
    anchors, row, first = [], 0, 0  # `first` is where the piece `row` starts in `shown`.
    for (here, _), (start, end) in zip(line_anchors, lines):
        while True:
            offset, piece = pieces[row]
            if (at := max(start, first)) < first + len(piece):
                anchors.append((here + at - start, offset + at - first))
            if first + len(piece) >= end:
                break
            row, first = row + 1, first + len(piece)
    return Paragraph(paragraph, anchors, block.start, block)


def block_headings(paragraphs: Sequence[Paragraph], rules: Rules) -> list[int]:
    """Return each paragraph's kind. Where the author marks headings, a line is none for being short."""

    def may_be_one(each: Paragraph) -> bool:
        if each.block is None:
            return True
        return each.block.kind == PROSE and not each.block.is_spoken and not is_markdown_heading(each.text)

    kinds = find_headings([each.text if may_be_one(each) else "." for each in paragraphs], rules)
    is_marked = [
        each.block.kind == HEADING if each.block else bool(is_markdown_heading(each.text))
        for each in paragraphs
    ]
    are_marked = sum(is_marked) > 1
    for row, kind in enumerate(kinds):
        if is_marked[row]:
            kinds[row] = MARKED
        elif kind == PLAIN and (are_marked or any(is_marked[row + 1 : row + 2])):
            kinds[row] = BODY
    return kinds
