"""Follow a story: one update a period, and a memory of what has been read."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from spacy.language import Language
from spacy.tokens import Doc

from ..components.signature import TopicSignature, counted
from ..doc.documents import Collection, Document, documents_of
from ..errors import InputError, SettingError, require, throw
from ..novelty.counts import Counts, GrowingCounts, dump_counts, load_counts
from ..text.dates import parse_date
from ..text.lexicon import stemmer_of, term_key
from ..util.archive import unpack_one
from ..util.files import write_atomically
from .summarizing import reported_counts, summarize

PERIODS: dict[str, Callable[[datetime.date], datetime.date]] = {
    "day": lambda day: day,
    "week": lambda day: day - datetime.timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class Update(NamedTuple):
    date: datetime.date
    """The first day of the period; a week starts on Monday."""
    doc: Doc


def signature_in(nlp: Language) -> TopicSignature:
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, TopicSignature):
            return pipe
    raise SettingError("following a story needs an enabled topic_signature in the pipeline")


def check_language(path: Path, stored: str | None, nlp: Language) -> None:
    """Refuse a state whose terms this pipeline would not recognise."""
    if stored and stemmer_of(stored) != stemmer_of(nlp.lang or ""):
        raise InputError(
            f"{path} was made for the language {stored!r}, not {nlp.lang!r}: use --lang {stored}"
        )


def language_of_state(path: Path) -> str | None:
    lang = unpack_one(path, "lang") if path.is_file() else None
    return None if lang is None else str(lang)


def lock_of(state: str | Path) -> FileLock:
    path = Path(state).resolve()
    return FileLock(path.with_name(f".{path.name}.lock"), is_singleton=True)


class Memory:
    """What has been read. A story with no state yet starts from `old`, or the pipeline's old collection."""

    def __init__(self, nlp: Language, state: str | Path | None, old: Collection | None = None) -> None:
        self._nlp, self._path = nlp, state and Path(state).resolve()
        self._added: list[tuple[Counts, list[int]]] = []
        self._stamp, own = self._stamp_now(), signature_in(nlp).old
        counts, self.seen = (
            self._load(self._path) if self._path and self._stamp else (counted(old, nlp, own), set())
        )
        self.read = GrowingCounts(counts.parts)

    def add(self, counts: Counts, keys: list[int]) -> None:
        """`keys` has a hash of each document that was reported."""
        self.read.add(counts)
        self.seen.update(keys)
        self._added += [(counts, keys)] if self._path else []

    def save(self) -> None:
        """Write the state. If another run has written it meanwhile, add to what that one left."""
        if not self._path or not self._added:
            return
        with lock_of(self._path):
            read, seen = self.read, self.seen
            if self._stamp_now() not in (None, self._stamp):
                counts, seen = self._load(self._path)
                read = GrowingCounts(
                    [counts, *(own for own, keys in self._added if not seen.issuperset(keys))]
                )
            keys = np.array(sorted(seen | self.seen), dtype=np.uint64)
            write_atomically(self._path, dump_counts(read.total(), seen=keys, lang=np.array(self._nlp.lang)))

    def _stamp_now(self) -> tuple[int, int] | None:
        stat = self._path.stat() if self._path and self._path.exists() else None
        return (stat.st_mtime_ns, stat.st_size) if stat else None

    def _load(self, path: Path) -> tuple[Counts, set[int]]:
        try:
            counts, extras = load_counts(path.read_bytes(), "seen")
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        check_language(path, str(extras.get("lang", "")), self._nlp)
        return counts, set(extras["seen"].tolist())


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
            # Format 1 knew a document by its text alone. But a notice may come again, and be news again.
            if term_key(document.text) not in memory.seen:
                time = _time_of(document)
                if (key := term_key(f"{time} {document.text}")) not in memory.seen:
                    periods[PERIODS[period](time.date())].setdefault(key, document)
        except (InputError, UnicodeError) as error:
            on_error(InputError(f"document {document.id}: {error}"))
    for date, members in sorted(periods.items()):
        doc = summarize(nlp, list(members.values()), old=memory.read, **options)
        counts = reported_counts(nlp, doc)
        yield Update(date, doc)
        if counts:
            memory.add(counts, list(members))


def _time_of(document: Document) -> datetime.datetime:
    if not document.date:
        raise InputError(
            "it has no date; give it a 'date' field, or put one such as 2024-05-01 in the file's name"
        )
    return parse_date(document.date)
