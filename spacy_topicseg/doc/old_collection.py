"""Count a collection that will be an old one."""

import datetime
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..novelty.counts import Counts, GrowingCounts
from ..text.dates import parse_date
from ..util.arrays import Array
from .analysis import analyze
from .documents import Collection, Document, documents_of
from .members import members_of
from .preprocessor import Preprocessor


def seconds_of(dates: Sequence[str | None]) -> Array:
    """Return a time for each date, as the index keeps them. One that is unclear counts as none."""

    def read(date: str | None) -> datetime.datetime | None:
        try:
            return parse_date(date) if date else None
        except InputError:
            return None

    return np.array(list(map(read, dates)), dtype="datetime64[s]").view(np.int64)


def count(preprocessor: Preprocessor, collection: Collection) -> Counts:
    dates: deque[str | None] = deque()

    def noted() -> Iterator[Document]:
        for document in documents_of(collection, None):
            dates.extend([document.date] * bool(document.text.strip()))
            yield document

    return GrowingCounts(
        Counts.indexed(layout, seconds_of([dates.popleft() for _ in layout.document_edges[1:]]))
        for layout in preprocessor.layouts(noted())
    ).total()


def counts_of(doc: Doc) -> Counts:
    """Count a processed Doc, once it has been read."""
    analysis = analyze(doc)
    return Counts.indexed(analysis.layout, seconds_of([member.date for member in members_of(doc, analysis)]))
