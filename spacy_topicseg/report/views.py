"""A view is what a template shows: plain values, read from a Doc."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc

from ..doc.results import stored
from ..errors import SettingError
from ..text.layout import Layout
from ..util.arrays import run_starts

View = dict[str, Any]


def needs(doc: Doc, key: str, factory: str) -> None:
    if not stored(doc, key):
        raise SettingError(f"this view needs a Doc that {factory} has processed")


def paragraphs_in(layout: Layout, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """Yield the part of each paragraph within a range, and whether it is a heading."""
    sentences = layout.sentences
    first, last = sentences.end.searchsorted(start, side="right"), sentences.start.searchsorted(end)
    edges = [*(first + run_starts(layout.paragraph[first:last])).tolist(), last]
    for a, b in pairwise(edges):
        yield max(start, sentences.start[a]), min(end, sentences.end[b - 1]), bool(sentences.heading[a])
