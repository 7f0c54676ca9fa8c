"""A document's structure, as ranges of its text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

HEADING, PROSE, LIST, CODE, TABLE, MARKUP = "heading", "prose", "list", "code", "table", "markup"
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})([^`\r\n]*)\r?$", re.MULTILINE)
_COMMENTED = re.compile(r"(?m)^\S.*:\r?\n(?:[ \t]*\r?\n)*((?:(?: {2}|\t).*(?:\n|\Z)(?:\r?\n)*)+)")
_COMMENT = re.compile(r"(?m)^[ \t]+# ")
_start, _end = attrgetter("start"), attrgetter("end")


class Block(NamedTuple):
    """A paragraph, an item of a list, a whole table or the like. Text in no block is plain text.

    Blocks do not overlap, except that markup, which a person does not read as prose, may lie inside a block
    of another kind. Prose blocks on one line are one paragraph, as when it runs over a cue or a page.
    """

    start: int
    end: int
    kind: str
    level: int = 0
    """Of a heading, from 1."""
    page: int | None = None
    speaker: str | None = None
    time: float | None = None
    """Seconds into a recording."""
    reads_as: str = ""
    """What stands for markup in the readable text, such as a space for `<br>`. It is no longer than that."""

    @property
    def is_spoken(self) -> bool:
        return self.speaker is not None or self.time is not None


def in_order(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Sort blocks, each before the markup in it. Drop markup that lies in other markup."""
    kept, covered = [], 0
    for block in sorted(blocks, key=lambda block: (block.start, block.kind == MARKUP, -block.end)):
        if block.kind == MARKUP:
            if block.start < covered:
                block = Block(covered, block.end, MARKUP)
            covered = max(covered, block.end)
        if block.start < block.end:
            kept.append(block)
    return tuple(sorted(kept, key=lambda block: (block.start, block.kind == MARKUP)))


def shifted(blocks: Iterable[Block], offset: int) -> tuple[Block, ...]:
    return tuple(Block(block[0] + offset, block[1] + offset, *block[2:]) for block in blocks)


def between(blocks: Sequence[Block], start: int, end: int) -> Sequence[Block]:
    """Return the blocks that start in a range."""
    return blocks[bisect_left(blocks, start, key=_start) : bisect_left(blocks, end, key=_start)]


def markup_of(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if block.kind == MARKUP]


def stands_apart(markup: Block, text: str) -> bool:
    """Tell whether markup at a sentence's edge is no part of it: a label or a comment, but not a bracket."""
    if markup.is_spoken or markup.reads_as == " " or text.startswith(("<!--", "!["), markup.start):
        return True
    around = text[max(0, markup.start - 1) : markup.start] + text[markup.end : markup.end + 1]
    return not around.strip() and any(map(str.isalnum, text[markup.start : markup.end]))


def visible(text: str, markup: Sequence[Block], start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the pieces that a range reads as, each after its offset."""
    for block in markup[bisect_right(markup, start, key=_end) : bisect_left(markup, end, key=_start)]:
        if start < block.start:
            yield start, text[start : block.start]
        if block.reads_as and start <= block.start:
            yield block.start, block.reads_as
        start = block.end
    if start < end:
        yield start, text[start:end]


def without_markup(text: str, markup: Sequence[Block], start: int = 0, end: int | None = None) -> str:
    return "".join(piece for _, piece in visible(text, markup, start, len(text) if end is None else end))


def code_blocks(text: str) -> list[Block]:
    """Find code in plain text: between fences or, if it has a comment, indented after a colon."""
    fenced = _fenced_code(text)
    if fenced or not (" # " in text or "\t# " in text):
        return fenced
    found = (each for each in _COMMENTED.finditer(text) if _COMMENT.search(each[1]))
    return [
        Block(each.end() - len(each[1].lstrip()), each.start(1) + len(each[1].rstrip()), CODE)
        for each in found
    ]


def _fenced_code(text: str) -> list[Block]:
    """Tildes with no language are more often a rule."""
    if "```" not in text and "~~~" not in text:
        return []
    blocks, opening = [], None
    for fence in _FENCE.finditer(text):
        if opening is None:
            opening = fence if fence[1][0] == "`" or fence[2].strip().isalnum() else None
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            start, end = opening.start(1), fence.end(1)
            blocks += [Block(start, end, CODE), Block(start, opening.end(2), MARKUP)]
            blocks.append(Block(fence.start(1), end, MARKUP))
            opening = None
    return blocks


def has_rows(text: str) -> bool:
    """Tell a table or code, which is one sentence however many lines it has."""
    return text.startswith(("|", "```"))
