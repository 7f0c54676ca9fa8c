"""Where each part of a collection came from, and what its date and title say."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ..arrays import Array
from ..documents import member_details
from ..errors import InputError
from ..text.dates import parse_date
from ..text.lexicon import term_key
from .analysis import Analysis
from .results import DOCUMENTS

_WEEKDAYS = [
    (english, f"周{chinese}", f"星期{chinese}")
    for english, chinese in zip(
        ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"], "一二三四五六日"
    )
]


@dataclass(frozen=True)
class Source:
    id: str | int | None
    date: str | None
    title: str | None
    start: int


def sources_of(doc: Doc, analysis: Analysis) -> list[Source]:
    """Describe each member that has text. One with no id gets its position."""
    known = {
        span.start: {**details, "id": position if details["id"] is None else details["id"]}
        for position, (span, details) in enumerate(zip(doc.spans[DOCUMENTS], member_details(doc)))
        if len(span)
    }
    sentences, edges = analysis.layout.sentences, np.array(analysis.edges)
    firsts = analysis.token_starts.searchsorted(sentences.start[sentences.opens_document])
    return [
        Source(
            **known.get(edge, dict.fromkeys(("id", "date", "title"))), start=int(analysis.token_starts[edge])
        )
        for edge in edges[edges.searchsorted(firsts, side="right") - 1].tolist()
    ]


def times_of(sources: Sequence[Source]) -> list[datetime.datetime | None]:
    """Read the dates. An unclear one is an error only where there is another to put it in order with."""
    times: dict[str | None, datetime.datetime | None] = {None: None}
    for source in sources:
        if source.date and source.date not in times:
            try:
                times[source.date] = parse_date(source.date)
            except InputError as error:
                if any(other.date not in (None, source.date) for other in sources):
                    raise InputError(f"document {source.id}: {error}") from None
                times[source.date] = None
    return [times[source.date] for source in sources]


def day_terms(times: Sequence[datetime.datetime | None]) -> list[Array]:
    """Return, for each document, the terms that name its own day; then those for the day before."""
    tables = []
    for days_back, words in enumerate((["today", "今天", "今日"], ["yesterday", "昨天", "昨日"])):
        days = [time and datetime.date.fromordinal(max(1, time.toordinal() - days_back)) for time in times]
        forms = [words + ([*_WEEKDAYS[day.weekday()], str(day.day)] if day else [" "] * 4) for day in days]
        # Stemming leaves all these words as they are.
        tables.append(
            np.array([[term_key(form.lower()) for form in own] for own in forms], dtype=np.uint64).reshape(
                -1, 7
            )
        )
    return tables
