"""What a segmentation method is given, and what it returns."""

from dataclasses import replace
from typing import NamedTuple, Protocol

import numpy as np

from ..text.layout import Layout
from ..util.arrays import Array

GRANULARITIES = ("topic", "section")


class Cuts(NamedTuple):
    """`(places,)` arrays, with a row for each place where a topic could open; the first is the start."""

    sentence: Array
    confidence: Array  # from 0 to 1
    chosen: Array  # the method's own split
    judged_short_lines: bool = False  # whether it has told headings from bylines and other closing lines


class SegmentationMethod(Protocol):
    def __call__(self, layout: Layout, places: Array, granularity: str) -> Cuts:
        """Judge one document. `places` marks sentences that must have a row; more may be added.

        A method may also have `each`, which takes the same for many documents and yields the cuts of each.
        One that learns has `fit(examples, granularity)`, which takes pairs of a layout and the sentences that
        open its topics; and `to_bytes()` and `from_bytes(data)`. See docs/extending.md.
        """


def as_document(layout: Layout, first: int, end: int) -> Layout:
    """Return a stretch of sentences as a document, for a method to judge alone."""
    part, opens = layout.part(first, end), np.arange(end - first) == 0
    opens_paragraph = part.sentences.opens_paragraph | opens
    return replace(
        part, sentences=replace(part.sentences, opens_document=opens, opens_paragraph=opens_paragraph)
    )
