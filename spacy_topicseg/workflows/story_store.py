"""What a digest remembers from run to run: an SQLite file of hashes and counts, with no text."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..novelty.counts import Counts, dump_counts, load_counts
from ..stories.link import shipped_link
from ..stories.profiles import Profiles
from ..util.arrays import Array

FORMAT_VERSION, _APPLICATION = 1, 0x544F5044
_LONGEST_WAIT = 24 * 3600
_TABLES = """settings (name TEXT PRIMARY KEY, value TEXT)
stories (id TEXT PRIMARY KEY, size INTEGER, keys BLOB, weights BLOB)
counts (id TEXT PRIMARY KEY, data BLOB)
documents (name INTEGER PRIMARY KEY, text INTEGER)
files (stamp INTEGER PRIMARY KEY)"""
_NOTHING = Counts()
_FILTER_BITS, _MAY_BE_RELATED = 24, 0.4


class Stored(NamedTuple):
    ids: list[str]
    sizes: Array
    profiles: Profiles


class StoryStore:
    """Hashes are signed 63-bit numbers. A document's text is read for as long as its name has no other."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._as_opened: dict[str, Counts] = {}
        self._added: set[str] = set()

    @property
    def lang(self) -> str | None:
        return dict(self._db.execute("SELECT name, value FROM settings")).get("lang")

    def keep_lang(self, lang: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO settings VALUES ('lang', ?)", [lang])

    def read_texts(self) -> set[int]:
        return {text for (text,) in self._db.execute("SELECT text FROM documents")}

    def read_files(self) -> set[int]:
        return {stamp for (stamp,) in self._db.execute("SELECT stamp FROM files")}

    def mark_documents(self, names_and_texts: Iterable[tuple[int, int]]) -> None:
        self._db.executemany("REPLACE INTO documents VALUES (?, ?)", names_and_texts)

    def mark_files(self, stamps: Iterable[int]) -> None:
        self._db.executemany("REPLACE INTO files VALUES (?)", ([stamp] for stamp in stamps))

    def stories_near(self, profiles: Profiles) -> Stored:
        """Return the stored stories that could be related to one of these documents."""
        rows = self._db.execute("SELECT id, size, keys, weights FROM stories").fetchall()
        key, weight = (
            np.frombuffer(b"".join([row[column] for row in rows]), kind)
            for column, kind in ((2, "<u4"), (3, "<f2"))
        )
        story = np.arange(len(rows)).repeat([len(row[3]) // 2 for row in rows])
        is_asked = np.zeros(2**_FILTER_BITS, dtype=bool)
        is_asked[profiles.key >> 32 - _FILTER_BITS] = True
        own = is_asked[key >> 32 - _FILTER_BITS]
        vectors = shipped_link().vectors(
            Profiles.joined(
                [Profiles(len(rows), story[own], key[own], weight[own].astype(np.float32)), profiles]
            )
        )
        near, columns = [], vectors[len(rows) :].T.tocsr()
        for first in range(0, len(rows), 1000):
            best = (vectors[first : min(first + 1000, len(rows))] @ columns).max(axis=1).toarray()
            near += (first + np.flatnonzero(best > _MAY_BE_RELATED)).tolist()
        own = np.isin(story, near)
        found = Profiles(
            len(near), np.searchsorted(near, story[own]), key[own], weight[own].astype(np.float32)
        )
        return Stored([rows[row][0] for row in near], np.array([rows[row][1] for row in near]), found)

    def counts(self, story: str) -> Counts:
        """Return what had been read of a story when the store was opened."""
        if story not in self._as_opened:
            self._as_opened[story] = self._current(story)
        return self._as_opened[story]

    def _current(self, story: str) -> Counts:
        row = self._db.execute("SELECT data FROM counts WHERE id = ?", [story]).fetchone()
        return load_counts(row[0])[0] if row else _NOTHING

    def add(self, story: str, size: int, profile: Profiles, counts: Counts) -> None:
        """`size` and `profile` are the whole story's; `counts` only what has been read since."""
        arrays = profile.key.astype("<u4").tobytes(), profile.weight.astype("<f2").tobytes()
        self._db.execute("REPLACE INTO stories VALUES (?, ?, ?, ?)", [story, size, *arrays])
        earlier = self._current(story) if story in self._added else self.counts(story)
        self._added.add(story)
        self._db.execute(
            "REPLACE INTO counts VALUES (?, ?)", [story, dump_counts(Counts.merge([earlier, counts]))]
        )


@contextmanager
def opened(state: str | Path | None) -> Iterator[StoryStore | None]:
    """Hold the file, so that another run waits, and keep the changes only if the block ends well."""
    if state is None:
        yield None
        return
    try:
        with closing(
            sqlite3.connect(Path(state).resolve(), timeout=_LONGEST_WAIT, isolation_level=None)
        ) as db:
            db.execute("BEGIN IMMEDIATE")
            _check(db, state)
            yield StoryStore(db)
            db.execute("COMMIT")
    except sqlite3.DatabaseError as error:
        raise InputError(f"{state} cannot be used as a digest's state: {error}") from None


def _check(db: sqlite3.Connection, state: str | Path) -> None:
    application, version = (
        db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
    )
    if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        for table in _TABLES.splitlines():
            db.execute(f"CREATE TABLE {table}")
        db.execute(f"PRAGMA application_id = {_APPLICATION}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    elif application != _APPLICATION:
        raise InputError(f"{state} is a database of another kind, and no digest's state")
    elif version > FORMAT_VERSION:
        raise InputError(f"{state} has format {version}: it needs a newer spacy-topicseg")
