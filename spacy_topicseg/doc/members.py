"""Where each part of a collection came from, and what its date and title say."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..lang import rules_for
from ..text.blocks import Block, between, shifted
from ..text.dates import parse_date
from ..text.lexicon import lexicon_for
from ..util.arrays import Array
from .analysis import Analysis
from .documents import member_details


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


def day_terms(times: Sequence[datetime.datetime | None], lang: str) -> list[Array]:
    """Return two `(documents, names)` tables: the terms that name each one's own day, and the day before."""
    rules, tables = rules_for(lang), []
    for days_back, words in enumerate((rules.today, rules.yesterday)):
        forms, n_names = [], len(rules.weekdays) + 1
        for time in times:
            day = time and datetime.date.fromordinal(max(1, time.toordinal() - days_back))
            names = (
                [*(week[day.weekday()] for week in rules.weekdays), str(day.day)] if day else [" "] * n_names
            )
            forms += [*words, *names]
        tables.append(lexicon_for(lang).describe(forms)[0].reshape(-1, len(words) + n_names))
    return tables
