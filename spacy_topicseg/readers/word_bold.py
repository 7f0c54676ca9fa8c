"""The headings of a Word file whose author set them in bold, and gave them no style."""

from typing import Any

from ..lang import rules_for
from ..lang.script import is_closed, width
from ..text.blocks import HEADING
from ..text.headings import is_numbered
from .pieces import Piece
from .word_text import OFF, value

_LONGEST = 80  # columns


def bold_size(paragraph: Any) -> int | None:
    """Return the type size of a paragraph that is all bold; 0 if it gives none."""
    runs = paragraph.findall("r[t]")
    if not runs or any(value(run, "rPr/b") in OFF for run in runs):
        return None
    return int(size) if (size := value(runs[0], "rPr/sz")).isdecimal() else 0


def with_bold_headings(pieces: list[Piece]) -> list[Piece]:
    """Take pieces whose `origin` is their `bold_size`. Larger type is a higher level.

    Heading styles and numbers tell the levels better, so a file with either stays as it is.
    """
    solid = [row for row, piece in enumerate(pieces) if piece.text.strip()]
    rows = [
        row
        for row, following in zip(solid, solid[1:])
        if (size := pieces[row].origin) is not None
        and (pieces[following].origin is None or pieces[following].origin < size)
        and width(pieces[row].text) <= _LONGEST
        and not is_closed(pieces[row].text.strip())
    ]
    has_styles = any(pieces[row].kind == HEADING for row in solid[1:])
    if len(rows) < 2 or has_styles or any(is_numbered(pieces[row].text, rules_for("")) for row in rows):
        return pieces
    sizes, result = sorted({pieces[row].origin for row in rows}, reverse=True), pieces.copy()
    top = 1 + pieces[solid[0]].level
    for row in rows:
        result[row] = pieces[row]._replace(kind=HEADING, level=top + sizes.index(pieces[row].origin))
    return result
