"""What the page of a comparison shows."""

from itertools import compress, pairwise
from typing import Any

from ..lang.script import is_chinese
from ..text.blocks import has_rows
from .views import View


def comparison_view(result: dict[str, list[Any]]) -> View:
    changed = [
        {
            **each,
            "new": pieces(each, each["old"]),
            "old": pieces(each["old"], each),
            "has_rows": has_rows(each["text"]),
        }
        for each in result["changed"]
    ]
    texts = [
        each["text"] for key in ("changed", "added", "dropped", "new_titles") for each in result.get(key, ())
    ]
    return {**result, "changed": changed, "is_chinese": is_chinese(*texts)}


def pieces(sentence: dict[str, Any], other: dict[str, Any]) -> list[str]:
    """Return the text in pieces, of which every second one differs.

    Of a table, only the first row and those that the other lacks are shown.
    """
    text = sentence["text"]
    edges = [0, *(edge for extent in sentence["differences"] for edge in extent), len(text)]
    if not has_rows(text):
        return [text[start:end] for start, end in pairwise(edges)]
    rows, same = text.splitlines(keepends=True), {"".join(row.split()) for row in other["text"].splitlines()}
    is_shown = [not number or "".join(row.split()) not in same for number, row in enumerate(rows)]
    mask = [shown for shown, row in zip(is_shown, rows) for _ in row]
    for start, end in sentence["differences"]:  # Such a row may be a copy, or have moved.
        start, end = text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)
        mask[start:end] = [True] * (end - start)
    return ["".join(compress(text[start:end], mask[start:end])) for start, end in pairwise(edges)]
