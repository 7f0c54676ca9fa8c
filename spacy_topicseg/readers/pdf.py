"""The text layer of a PDF, put back into paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import is_closed, one_line
from ..text.blocks import HEADING, PROSE
from .pdf_lines import Line, text_layer
from .pieces import Piece, written
from .source import Source

_HEADING_SIZE = 1.12
_DATE = re.compile(r"D:(\d{4})(\d\d)(\d\d)")


def read_pdf(source: Source) -> Iterator[Document]:
    lines, details = text_layer(source.data())
    if not lines:
        raise InputError("it has no text layer; if it is a scan, run OCR on it first")
    date = _DATE.match(details.get("CreationDate", ""))
    title = details.get("Title", "")
    text, blocks = written(_paragraphs(_without_running_heads(lines)))
    title = "" if title.lower() == "untitled" else title
    yield source.document(text, blocks, title=title, date=date and "-".join(date.groups()))


def _without_running_heads(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and lines that recur in the margins with at most a number changed."""
    shapes = [(re.sub(r"\d+", "0", line.text), round(line.top)) for line in lines]
    counts = Counter(shape for shape, line in zip(shapes, lines) if line.in_margin)
    least = max(2, lines[-1].page // 3)
    return [
        line
        for line, shape in zip(lines, shapes)
        if not line.in_margin or (counts[shape] < least and shape[0].strip("-– ") != "0")
    ]


def _paragraphs(lines: list[Line]) -> Iterator[Piece]:
    """A paragraph ends at a change of type size, a wider gap, a short line, or a stop before an indent."""
    sizes: Counter[int] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    steps = [
        round(a.top - b.top) for a, b in zip(lines, lines[1:]) if a.top > b.top and not is_closed(a.text)
    ]
    usual_step = max(Counter(steps).items(), key=lambda pair: (pair[1], -pair[0]), default=(0.7 * body, 0))[0]
    usual_width = sorted(line.right - line.left for line in lines)[len(lines) * 3 // 4] if lines else 0
    larger = sorted((size for size in sizes if size > _HEADING_SIZE * body), reverse=True)
    text, page, runs_on = "", 0, False
    for line, following in zip(lines, [*lines[1:], None]):
        page = page if text else line.page
        # A hyphen that only breaks a word goes; one before a capital or a digit is part of the word.
        is_broken = re.search("[a-z]-\n$", text[-3:]) and line.text[0].islower()
        text = (text[:-2] if is_broken else text) + line.text + "\n"
        is_short = line.right - line.left < 0.8 * usual_width
        if (
            following is None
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
            yield Piece(one_line(text), kind, level, page, runs_on=runs_on)
            text, runs_on = "", False
        elif following.page != line.page and not text.endswith("-\n"):
            yield Piece(one_line(text), page=page, runs_on=runs_on)
            text, runs_on = "", True
