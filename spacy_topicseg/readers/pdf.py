"""The text layer of a PDF, put back into paragraphs."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from itertools import groupby, pairwise

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import is_closed, one_line
from ..text.blocks import HEADING, MARKUP, PROSE
from .pdf_lines import Line, text_layer
from .pieces import Piece, written
from .source import Source

_HEADING_SIZE = 1.12
_NUMBER = re.compile(r"\d{1,9}")
_LEADER = re.compile(r"(?:[.…·] ?){5} *(?:(\d{1,4})|[ivx]{1,5})$")
_NO_TITLE = re.compile(r"(?i)^(?:untitled|\(anonymous\)|Microsoft Word - .*)$|\.(?:docx?|pdf|dvi|indd)$")
_DATE = re.compile(r"D:(\d{4})(\d\d)(\d\d)")


def read_pdf(source: Source) -> Iterator[Document]:
    lines, n_pages, details = text_layer(source.data())
    if not lines:
        raise InputError("it has no text layer; if it is a scan, run OCR on it first")
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__) or 1
    lines = _without_running_heads(lines, body) or lines
    if blank := sorted(set(range(1, n_pages + 1)) - {line.page for line in lines}):
        pages = ", ".join(map(str, blank[:10])) + ", …" * (len(blank) > 10)
        source.skip(
            f"{len(blank)} of {n_pages} pages have no text ({pages}); if they are scans, run OCR first"
        )
    text, blocks = written(_paragraphs(lines, body, _contents(lines, n_pages)))
    if 50 * text.count("\ufffd") > len(text):
        source.skip("its fonts do not say what some characters are, and these are read as \ufffd")
    date, title = _DATE.match(details["CreationDate"]), details["Title"]
    title = "" if _NO_TITLE.search(title) else title
    yield source.document(text, blocks, title=title, stamp=date and "-".join(date.groups()))


def _without_running_heads(lines: list[Line], body: int) -> list[Line]:
    """Drop page numbers, and lines in the margins that recur or hold a number that goes with the page's."""

    def marks(line: Line) -> set[tuple[int, str, int | None]]:
        """A head's words change with the chapter, so they do not count where its number is at an edge."""
        found: set[tuple[int, str, int | None]] = {(round(line.top), line.text, None)}
        for number in _NUMBER.finditer(line.text if line.size <= _HEADING_SIZE * body else ""):
            is_at_edge = number.start() == 0 or number.end() == len(line.text)
            for shape in [_NUMBER.sub("0", line.text), *[""] * is_at_edge]:
                found.add((round(line.top), shape, int(number[0]) - line.page))
        return found

    def is_head(line: Line) -> bool:
        least = 2 if line.size < body or lines[-1].page < 3 else 3
        return line.text.strip("-–— ").isdecimal() or any(
            counts[top, shape, offset] >= least and (line.size < body or (top, offset) in recurring)
            for top, shape, offset in marks(line)
        )

    counts = Counter(mark for line in lines if line.in_margin for mark in marks(line))
    recurring = {(top, offset) for (top, shape, offset), count in counts.items() if shape and count > 1}
    return [line for line in lines if not (line.in_margin and is_head(line))]


def _contents(lines: list[Line], n_pages: int) -> set[Line]:
    """Return the lines whose dots lead to pages. Those of a price list lead to other numbers."""
    result: set[Line] = set()
    for _, page in groupby(lines, lambda line: line.page):
        led = {line: int(found[1] or 0) for line in page if (found := _LEADER.search(line.text))}
        n_falls = sum(a > b for a, b in pairwise(led.values()))  # A list of tables starts again.
        if max(led.values(), default=0) <= n_pages and 4 * n_falls <= len(led):
            result.update(led)
    return result


def _paragraphs(lines: list[Line], body: int, contents: Container[Line]) -> Iterator[Piece]:
    """A paragraph ends at a change of type size, a wider gap, a short line, or a stop before an indent."""
    steps = [
        round(a.top - b.top) for a, b in zip(lines, lines[1:]) if a.top > b.top and not is_closed(a.text)
    ]
    usual_step = max(Counter(steps).items(), key=lambda pair: (pair[1], -pair[0]), default=(0.7 * body, 0))[0]
    usual_width = sorted(line.right - line.left for line in lines)[len(lines) * 3 // 4] if lines else 0
    larger = sorted({line.size for line in lines if line.size > _HEADING_SIZE * body}, reverse=True)
    text, page, runs_on = "", 0, False
    for line, following in zip(lines, [*lines[1:], None]):
        page = page if text else line.page
        # A hyphen that only breaks a word goes; one before a capital or a digit is part of the word.
        is_broken = re.search("[a-z]-\n$", text[-3:]) and line.text[0].islower()
        text = (text[:-2] if is_broken else text) + line.text + "\n"
        is_short = line.right - line.left < 0.8 * usual_width
        if (
            following is None
            or _LEADER.search(line.text)
            or following in contents
            or abs(following.size - line.size) > 1
            or (
                following.page == line.page
                and line.top - following.top > 1.25 * usual_step * line.size / body
            )
            or (is_closed(line.text) and (is_short or 0.4 * body < following.left - line.left < 3 * body))
            or (is_short and line.right - line.left < 0.5 * usual_width and not following.text[0].islower())
        ):
            is_heading = line.size > _HEADING_SIZE * body and len(text) < 200
            kind, level = (HEADING, larger.index(line.size) + 1) if is_heading else (PROSE, 0)
            kind, level = (MARKUP, 0) if line in contents else (kind, level)
            yield Piece(one_line(text), kind, level, page, runs_on=runs_on)
            text, runs_on = "", False
        elif following.page != line.page and not text.endswith("-\n"):
            yield Piece(one_line(text), page=page, runs_on=runs_on)
            text, runs_on = "", True
