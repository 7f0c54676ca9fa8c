"""What the page of a comparison shows."""

import re
from itertools import pairwise
from typing import Any

from ..lang.script import is_chinese
from ..text.blocks import has_rows
from .views import View


def comparison_view(result: dict[str, list[Any]]) -> View:
    changed = [
        {**each, "new": pieces(each), "old": pieces(each["old"]), "has_rows": has_rows(each["text"])}
        for each in result["changed"]
    ]
    texts = [each["text"] for key in ("changed", "added", "dropped") for each in result[key]]
    return {**result, "changed": changed, "is_chinese": is_chinese(*texts)}


def pieces(sentence: dict[str, Any]) -> list[str]:
    """Return the text in pieces, of which every second one differs.

    Of a table, only the first row and those that differ are shown.
    """
    text = sentence["text"]
    edges = [0, *(edge for extent in sentence["differences"] for edge in extent), len(text)]
    result = [text[start:end] for start, end in pairwise(edges)]
    if has_rows(text):
        result[::2] = (re.sub(r"(?s)\n.*\n", "\n", each) for each in result[::2])
        result[-1] = result[-1].partition("\n")[0]
    return result
