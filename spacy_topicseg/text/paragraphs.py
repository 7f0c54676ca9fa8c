"""Find paragraphs, whether each is one line or is hard-wrapped over several."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from ..lang import Rules, rules_for
from ..lang.script import has_han, is_closed, is_unspaced, width
from .headings import is_list_item, is_markdown_heading, is_numbered

_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LINE = re.compile(f"\\S(?:[^{_BREAKS}]*\\S)?")
_BREAK = re.compile(f"\r{{0,2}}\n|[{_BREAKS}]")
_FIRST_WORD = re.compile(r"[!-~]*")
_GOES_ON = re.compile(r"[a-z]+[ ,.]").match
_is_rule = re.compile(r"([-=~*_])\1{2,}").fullmatch
_MIN_MARGIN, _MAX_MARGIN = 24, 200
_STRAY_LINES = 5  # a title, a byline, a few headings
_FULL = 0.85
"""Wrapping tools leave a ragged edge, so a line counts as full from this share of the margin."""

Extent = tuple[int, int]


@dataclass(frozen=True)
class _Line:
    text: str
    after_blank: bool
    indent: int


def find_paragraphs(text: str, rules: Rules) -> list[list[Extent]]:
    """Return each paragraph as the extents of its lines, without the space around them."""
    extents = [line.span() for line in _LINE.finditer(text)]
    ends = [0, *(end for _, end in extents)]
    gaps = [_BREAK.split(text[end:start]) for end, (start, _) in zip(ends, extents)]
    if all(len(gap) > 2 for gap in gaps[1:]):
        return [[extent] for extent in extents]
    lines = [_Line(text[a:b], len(gap) > 2, width(gap[-1])) for (a, b), gap in zip(extents, gaps)]
    paragraphs: list[list[Extent]] = []
    for extent, continues in zip(extents, _continuations(lines, rules)):
        if continues:
            paragraphs[-1].append(extent)
        else:
            paragraphs.append([extent])
    return paragraphs


def _margin(sizes: list[int]) -> int:
    """Return the size of the longest lines, passing over the odd table row or address."""
    return sorted(sizes)[len(sizes) * 9 // 10]


def _fills(lines: list[_Line]) -> list[float]:
    """Return the share of the margin that each line would fill with the next line's first word.

    Chinese is wrapped by columns or by characters, so the fuller of the two measures counts.
    """
    columns = _margin([width(line.text) for line in lines])
    characters = _margin([len(line.text) for line in lines])
    if not _MIN_MARGIN <= columns <= _MAX_MARGIN:
        return [0.0] * (len(lines) - 1)
    fills = []
    for line, following in pairwise(lines):
        word = _FIRST_WORD.match(following.text)
        extra = line.indent + 1 + (word.end() if word else 0)
        fill = max((width(line.text) + extra) / columns, (len(line.text) + extra) / characters)
        fills.append(fill if width(line.text) <= 1.5 * columns else 0.0)
    return fills


def _is_wrapped(lines: list[_Line], fills: list[float]) -> bool:
    """Tell whether full lines mostly stop in mid-sentence, as no list of headlines does."""
    full = [(a, b) for (a, b), fill in zip(pairwise(lines), fills) if fill >= _FULL and not b.after_blank]
    cut = [b.text for a, b in full if not is_closed(a.text) and not is_markdown_heading(a.text)]
    running_on = sum(text[0].islower() or bool(has_han(text)) for text in cut)
    has_stops = any(is_closed(line.text) for line in lines)
    # Chinese has no small letters to tell a wrap by, but a post in short lines has few stops anywhere.
    n_bare = sum(fill < _FULL and not is_closed(line.text) for line, fill in zip(lines, fills))
    is_verse = n_bare > len(cut) + _STRAY_LINES and 2 * sum(bool(has_han(text)) for text in cut) > len(cut)
    return has_stops and not is_verse and 2 * len(cut) >= len(full) and 4 * running_on >= len(cut) > 0


def _continuations(lines: list[_Line], rules: Rules) -> list[bool]:
    """Tell for each line whether it continues the paragraph of the line before."""
    fills = _fills(lines)
    if not _is_wrapped(lines, fills):
        return [False] * len(lines)
    flush = mode(b.indent for (a, b), fill in zip(pairwise(lines), fills) if fill >= _FULL)
    is_signposted = any(line.after_blank or line.indent > flush for line in lines[1:])
    continues, opening = [False], lines[0]
    for (line, following), fill in zip(pairwise(lines), fills):
        closed = is_closed(line.text)
        hangs = is_list_item(opening.text) or (
            line.text[-1] not in ":;" and not closed and _GOES_ON(following.text)
        )
        opens = (
            following.after_blank
            or fill < (1 if closed and not is_signposted else _FULL)
            or (following.indent > max(flush, line.indent * (not closed)) and not hangs)
            or is_markdown_heading(line.text)
            or is_markdown_heading(following.text)
            or _is_rule(line.text)
            or _is_rule(following.text)
            or (is_list_item(following.text) and is_list_item(opening.text))
            or (closed and (is_list_item(following.text) or is_numbered(following.text, rules)))
        )
        continues.append(not opens)
        opening = following if opens else opening
    return continues


def unwrap(text: str, lines: list[Extent]) -> tuple[str, list[Extent]]:
    """Return a paragraph on one line, and anchors that pair its offsets with those of `text`.

    A break stands for a space between words, and for nothing in Chinese, where it may cut a word.
    """
    pieces: list[str] = []
    anchors, size = [], 0
    for start, end in lines:
        if pieces and not _is_seamless(pieces[-1], text[start:end]):
            pieces.append(" ")
            size += 1
        anchors.append((size, start))
        pieces.append(text[start:end])
        size += end - start
    return "".join(pieces), anchors


def _is_seamless(before: str, after: str) -> bool:
    if is_unspaced(before[-1]) or is_unspaced(after[0]):
        return True
    return bool(has_han(before[-8:]) and has_han(after[:8]))


def paragraph_texts(text: str) -> list[str]:
    """Return each paragraph on one line."""
    return [unwrap(text, lines)[0] for lines in find_paragraphs(text, rules_for(""))]
