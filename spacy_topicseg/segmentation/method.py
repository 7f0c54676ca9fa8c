"""What a segmentation method is given, and what it returns."""

from typing import NamedTuple, Protocol

from ..arrays import Array
from ..text.layout import Layout

GRANULARITIES = ("topic", "section")


class Cuts(NamedTuple):
    """A row for each place where a topic could open, the start of the document first."""

    sentence: Array
    confidence: Array  # from 0 to 1
    chosen: Array  # the method's own split
    judged_short_lines: bool = False  # whether it has told headings from bylines and other closing lines


class SegmentationMethod(Protocol):
    def __call__(self, layout: Layout, places: Array, granularity: str) -> Cuts:
        """Judge one document. `places` marks sentences that must have a row; more may be added.

        A method may also have `each`, which takes the same for many documents and yields the cuts of each.
        """
