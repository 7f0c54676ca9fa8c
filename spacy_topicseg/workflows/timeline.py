"""Follow a story: one update a period, and a memory of what has been read."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from spacy.language import Language
from spacy.tokens import Doc

from ..components.base import preprocessor
from ..components.signature import TopicSignature
from ..doc.analysis import analyze
from ..doc.documents import Collection, Document, documents_of
from ..errors import InputError, SettingError, require, throw
from ..novelty.counts import GrowingCounts, dump_counts, load_counts
from ..text.dates import parse_date
from ..text.lexicon import term_key
from ..util.files import write_atomically
from .summarizing import summarize

PERIODS: dict[str, Callable[[datetime.date], datetime.date]] = {
    "day": lambda day: day,
    "week": lambda day: day - datetime.timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class Update(NamedTuple):
    date: datetime.date
    """The first day of the period; a week starts on Monday."""
    doc: Doc


@dataclass
class Memory:
    read: GrowingCounts
    seen: set[int]
    """A hash of each text that has been reported."""


def _signature(nlp: Language) -> TopicSignature:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, TopicSignature):
            return pipe
    raise SettingError("a timeline needs an enabled topic_signature in the pipeline")


@contextmanager
def remembered(nlp: Language, state: str | Path | None, old: Collection | None = None) -> Iterator[Memory]:
    """Hold the state file, so that another run waits, and save it only if the block ends well.

    A story with no state yet starts from `old`, or else from the pipeline's old collection.
    """

    def fresh() -> Memory:
        return Memory(
            GrowingCounts([_signature(nlp).old if old is None else preprocessor(nlp).count(old)]), set()
        )

    if state is None:
        yield fresh()
        return
    path = Path(state).resolve()
    with FileLock(path.with_name(f".{path.name}.lock")):
        memory = _load(path) if path.exists() else fresh()
        n_seen = len(memory.seen)
        yield memory
        if len(memory.seen) > n_seen:
            seen = np.array(sorted(memory.seen), dtype=np.uint64)
            write_atomically(path, dump_counts(memory.read.total(), seen=seen))


def _load(path: Path) -> Memory:
    try:
        counts, extras = load_counts(path.read_bytes(), "seen")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Memory(GrowingCounts([counts]), set(extras["seen"].tolist()))


def updates(
    nlp: Language,
    documents: Collection,
    period: str,
    memory: Memory,
    on_error: Callable[[InputError], None] = throw,
    **options: Any,
) -> Iterator[Update]:
    """Yield each period's update, and add its documents to `memory` once the caller comes back for more."""
    require(period in PERIODS, "period", "'day', 'week' or 'month'", period)
    periods: dict[datetime.date, dict[int, Document]] = defaultdict(dict)
    for document in documents_of(documents, nlp.vocab):
        try:
            if (key := term_key(document.text)) not in memory.seen:
                periods[PERIODS[period](_day_of(document))].setdefault(key, document)
        except (InputError, UnicodeError) as error:
            on_error(InputError(f"document {document.id}: {error}"))
    for date, members in sorted(periods.items()):
        doc = summarize(nlp, list(members.values()), old=memory.read, **options)
        counts = analyze(doc).counts
        yield Update(date, doc)
        memory.read.add(counts)
        memory.seen.update(members)


def _day_of(document: Document) -> datetime.date:
    if not document.date:
        raise InputError(
            "it has no date; give it a 'date' field, or put one such as 2024-05-01 in the file's name"
        )
    return parse_date(document.date).date()
