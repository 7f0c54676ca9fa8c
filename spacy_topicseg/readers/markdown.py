"""Markdown without its markup. Lines that have none stay as they are, and so keep their offsets."""

import io
import re
from collections.abc import Iterator
from typing import Any

import srsly
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..doc.documents import Document
from .source import Source, heading

_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\r?\n|$)", re.DOTALL)
_NOT_PROSE = ("fence", "html_block", "hr", "definition")
_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+")


def read_markdown(source: Source) -> Iterator[Document]:
    text, details = _without_front_matter(source.text())
    lines = list(io.StringIO(text, newline=""))
    # An indent opens a paragraph more often than it marks code.
    parser = (
        MarkdownIt("commonmark", {"inline_definitions": True})
        .enable(["table", "strikethrough"])
        .disable("code")
    )
    tokens, title = parser.parse(text), details.get("title")
    for index, token in enumerate(tokens):
        if not token.map:
            continue
        first, end = token.map
        new = None
        if token.type in _NOT_PROSE:
            new = ""
        elif token.type == "table_open":
            lines[first + 1] = ""
        elif token.type == "tr_open":
            cells = tokens[index : next(i for i in range(index, len(tokens)) if tokens[i].type == "tr_close")]
            new = " | ".join(_plain(cell) for cell in cells if cell.type == "inline") + "\n"
        elif token.type == "heading_open":
            new = heading(_plain(tokens[index + 1]), int(token.tag[1]))
            title = title or (new[2:] if token.tag == "h1" else None)
        elif token.type == "paragraph_open":
            plain = _plain(tokens[index + 1])
            if plain != tokens[index + 1].content or lines[first].lstrip().startswith(">"):
                new = (marker[0] if (marker := _MARKER.match(lines[first])) else "") + plain
        if new is not None:
            last = lines[end - 1]
            lines[first:end] = [new + last[len(last.rstrip("\r\n")) :]] + [""] * (end - first - 1)
    yield Document.from_record(
        {"text": "".join(lines), "title": title, "date": details.get("date")}, source.name
    )


def _plain(inline: Token) -> str:
    pieces = {"softbreak": "\n", "hardbreak": "\n", "image": "", "html_inline": ""}
    return "".join(pieces.get(child.type, child.content) for child in inline.children or ())


def _without_front_matter(text: str) -> tuple[str, dict[str, Any]]:
    if match := _FRONT_MATTER.match(text):
        try:
            details = srsly.yaml_loads(match[1])
        except ValueError:  # It was two rules with text between them.
            return text, {}
        if isinstance(details, dict):
            return text[match.end() :], {
                key: value for key, value in details.items() if not isinstance(value, list | dict)
            }
    return text, {}
