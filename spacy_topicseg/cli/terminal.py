"""Write to a terminal or a pipe. A user's text stays text: it never reaches a terminal as commands."""

import json
import re
import shutil
import sys
from bisect import bisect_left
from typing import Any

from ..lang.script import width

# Control characters, line separators and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(text: str, indent: int = 0) -> None:
    """Write a line. On a terminal it is wrapped, with later lines indented."""
    text = _escaped(text.replace("\n", " "))
    if indent and sys.stdout.isatty():
        import wcwidth

        columns = max(20, min(shutil.get_terminal_size().columns, 110))
        text = "\n".join(wcwidth.wrap(text, columns, subsequent_indent=" " * indent, break_on_hyphens=False))
    print(text)


def preview(text: str, columns: int) -> str:
    """Shorten text to about so many columns."""
    if width(text) <= columns:
        return text
    return text[: bisect_left(range(len(text)), columns, key=lambda end: width(text[:end]))] + "…"


def show_table(rows: list[list[str]]) -> None:
    sizes = [max(map(width, column)) for column in zip(*rows)]
    for label, *cells in rows:
        padded = (" " * (size - width(cell)) + cell for cell, size in zip(cells, sizes[1:]))
        show("  ".join([label.ljust(sizes[0]), *padded]))


def show_json(value: Any) -> None:
    show(json.dumps(value, ensure_ascii=False))


def note(message: object) -> None:
    print(_escaped(" ".join(str(message).split())), file=sys.stderr)


def complain(error: object) -> None:
    note(f"topicseg: error: {error}")
