"""Where each part of a collection came from, and what its date and title say."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..novelty.counts import Counts
from ..text.blocks import Block, between, shifted
from ..text.dates import parse_date
from ..text.layout import Layout
from ..util.arrays import Array
from .analysis import Analysis, analyze
from .documents import Document, member_details


@dataclass(frozen=True)
class Member:
    id: str | int | None
    date: str | None
    title: str | None
    start: int
    link: str | None = None
    blocks: tuple[Block, ...] = ()
    """With offsets in the member."""
    source: str | None = None


def members_of(doc: Doc, analysis: Analysis) -> list[Member]:
    """Describe each member that has text. One with no id gets its position."""
    known = {
        span.start: {**details, "id": position if details["id"] is None else details["id"]}
        for position, (span, details) in enumerate(member_details(doc))
        if len(span)
    }
    sentences, edges = analysis.layout.sentences, np.array(analysis.edges)
    firsts = analysis.token_starts.searchsorted(sentences.start[sentences.opens_document])
    firsts = edges[edges.searchsorted(firsts, side="right") - 1]
    starts, members = analysis.token_starts[firsts].tolist(), []
    for edge, start, end in zip(firsts.tolist(), starts, [*starts[1:], len(analysis.layout.text)]):
        id_, date, title, link, source = map(
            known.get(edge, {}).get, ("id", "date", "title", "link", "source")
        )
        blocks = shifted(between(analysis.layout.blocks, start, end), -start)
        members.append(Member(id_, date, title, start, link, blocks, source))
    return members


def times_of(members: Sequence[Member]) -> list[datetime.datetime | None]:
    """Read the dates. An unclear one is an error only where there is another to put it in order with."""
    times: dict[str | None, datetime.datetime | None] = {None: None}
    for member in members:
        if member.date and member.date not in times:
            try:
                times[member.date] = parse_date(member.date)
            except InputError as error:
                if any(other.date not in (None, member.date) for other in members):
                    raise InputError(f"document {member.id}: {error}") from None
                times[member.date] = None
    return [times[member.date] for member in members]


def seconds_of(dates: Iterable[str | None]) -> Array:
    """Return a time for each date, as the old collection keeps them. One that is unclear counts as none."""

    def read(date: str | None) -> datetime.datetime | None:
        try:
            return parse_date(date) if date else None
        except InputError:
            return None

    return np.array(list(map(read, dates)), dtype="datetime64[s]").view(np.int64)


def counts_of(doc: Doc) -> Counts:
    """Count a processed Doc, once it has been read."""
    analysis = analyze(doc)
    return counts_as_read(analysis.layout, members_of(doc, analysis))


def counts_as_read(layout: Layout, members: Sequence[Member | Document]) -> Counts:
    return Counts.indexed(layout, seconds_of(each.date for each in members), (each.title for each in members))
