"""Write the text and blocks of a format that has no plain text of its own, in Markdown's manner."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..lang.script import CLOSERS, STOPS, is_unspaced, one_line, width
from ..text.blocks import CODE, HEADING, LIST, MARKUP, PROSE, TABLE, Block

_MAX_CELL_WIDTH = 300
_ENDS_AS_PROSE = re.compile(rf"(?m)(?:[^\W\d][.!?]|[{STOPS}])[{CLOSERS}]*[ \t\r]*$")
_RAISED = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")


class Piece(NamedTuple):
    text: str
    kind: str = PROSE
    level: int = 0
    page: int | None = None
    speaker: str | None = None
    time: float | None = None
    runs_on: bool = False
    """Whether it continues the paragraph before it."""
    origin: Any = None
    """Where it stands in the file, for the reader's own use."""


def written(pieces: Iterable[Piece]) -> tuple[str, list[Block]]:
    parts: list[str] = []
    blocks, size = [], 0
    for piece in pieces:
        text = piece.text.strip("\r\n").rstrip() if piece.kind in (CODE, TABLE) else one_line(piece.text)
        if not text:
            continue
        level, opening, closing = min(piece.level, 6), "", ""
        if piece.kind == HEADING:
            opening = "#" * level + " "
        elif piece.kind == CODE:
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            opening, closing = fence + "\n", "\n" + fence
        if parts:
            is_seamless = is_unspaced(parts[-1][-1]) or is_unspaced(text)
            parts.append("\n\n" if not piece.runs_on else "" if is_seamless else " ")
            size += len(parts[-1])
        parts.append(opening + text + closing)
        start, size = size, size + len(parts[-1])
        blocks.append(Block(start, size, piece.kind, level, piece.page, piece.speaker, piece.time))
        blocks += [Block(start, start + len(opening.strip()), MARKUP)] if opening else []
        blocks += [Block(size - len(closing.strip()), size, MARKUP)] if closing else []
    return "".join(parts), blocks


def table(rows: Sequence[Sequence[Sequence[Piece]]]) -> Iterator[Piece]:
    """Take each cell's pieces. A table that only lays out a page gives those, and one of data is a piece."""
    cells = [[one_line(" ".join(piece.text for piece in cell)) for cell in row] for row in rows]
    filled = [row for row in cells if any(row)]
    inner = [piece for row in rows for cell in row for piece in cell if piece.text.strip()]
    sizes = [width(cell) for row in filled for cell in row]
    if (
        len(filled) < 2
        or all(sum(map(bool, row)) < 2 for row in filled)
        or any(piece.kind not in (PROSE, LIST, HEADING) for piece in inner)
        or 2 * sum(size for size in sizes if size > _MAX_CELL_WIDTH) > sum(sizes)
    ):
        if len(filled) == 1 and len(inner) > 1 and max(sizes) < 40 and len(inner) == sum(map(bool, sizes)):
            yield Piece(_row(filled[0]), TABLE)
        else:
            yield from inner
    else:
        yield Piece("\n".join(map(_row, filled)), TABLE)


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def raised(text: str, before: str) -> str:
    """Write a superscript so that it does not run into a figure before it: 10^6, but m² and 1st."""
    figure = text.strip()
    if not re.fullmatch(r"[-+−]?\d[\d.,]*|[a-z]", figure):
        return text
    return (
        f"^{text.lstrip()}"
        if before[-1:].isdigit()
        else text.translate(_RAISED)
        if figure.isdigit()
        else text
    )


def reads_as_prose(text: str) -> bool:
    """Tell whether preformatted text is prose: it ends more lines with a stop than it has marks of code."""
    n_stops = len(_ENDS_AS_PROSE.findall(text))
    return n_stops > len(re.findall(r"[={}#$]|;[ \r]*\n", text)) and 15 * n_stops > text.count("\n")


def broken_lines(text: str) -> list[str]:
    """Split a paragraph at its forced breaks, except where a sentence runs on."""
    return re.split(r"(?<![,，、])\n(?![ \t]*[a-z])", text)
