"""What the page of a comparison shows."""

from itertools import pairwise
from typing import Any

from ..lang.script import is_chinese
from .views import View


def comparison_view(result: dict[str, list[Any]]) -> View:
    changed = [{**each, "new": _pieces(each), "old": _pieces(each["old"])} for each in result["changed"]]
    texts = [each["text"] for key in ("changed", "added", "dropped") for each in result[key]]
    return {**result, "changed": changed, "is_chinese": is_chinese(*texts)}


def _pieces(sentence: dict[str, Any]) -> list[str]:
    """Return the text in pieces, of which every second one differs."""
    edges = [0, *(edge for extent in sentence["differences"] for edge in extent), len(sentence["text"])]
    return [sentence["text"][start:end] for start, end in pairwise(edges)]
