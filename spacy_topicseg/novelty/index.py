"""The old collection's sentences, as hashes that can be searched, merged and stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial

import numpy as np

from ..util.arrays import Array, distinct, ranges, search
from .statements import Statements

LOW_HALF = np.uint64(0xFFFFFFFF)
UNDATED = np.iinfo(np.int64).min  # NumPy's NaT


@dataclass(frozen=True)
class SentenceIndex:
    """Sentences are numbered in the order in which they were read. The order of their words is not kept."""

    fingerprints: Array = field(default_factory=partial(np.zeros, 0, np.uint64))
    """`(sentences,)`, sorted."""
    owners: Array = field(default_factory=partial(np.zeros, 0, np.uint32))
    """`(sentences,)`: whose each fingerprint is. Among equal ones, the earliest comes first."""
    postings: Array = field(default_factory=partial(np.zeros, 0, np.uint64))
    """Sorted. The high half is a probe (see `Statements`), and the low half a sentence that holds it."""
    codes: Array = field(default_factory=partial(np.zeros, 0, np.uint32))
    """Each sentence's distinct codes, sorted, one sentence after another."""
    edges: Array = field(default_factory=partial(np.zeros, 1, np.int64))
    """`(sentences + 1,)`: where they meet."""
    document: Array = field(default_factory=partial(np.zeros, 0, np.uint32))
    """`(sentences,)`"""
    times: Array = field(default_factory=partial(np.zeros, 0, np.int64))
    """`(documents,)`: when each was written, in seconds, or `UNDATED`."""

    @classmethod
    def of(cls, statements: Statements, times: Array) -> "SentenceIndex":
        sentence, owners = statements.sentence, statements.fingerprint.argsort(kind="stable")
        codes = distinct((sentence[:, None] << 32 | statements.codes).ravel())
        return cls(
            statements.fingerprint[owners],
            owners.astype(np.uint32),
            distinct((statements.probe | sentence.astype(np.uint64))[statements.probe > 0]),
            codes.astype(np.uint32),
            codes.searchsorted(np.arange(len(statements) + 1) << 32),
            statements.document.astype(np.uint32),
            times,
        )

    @classmethod
    def merge(cls, parts: Sequence["SentenceIndex"]) -> "SentenceIndex":
        def joined(name: str, counted: str | None = None) -> Array:
            """Lay the parts' arrays end to end, each raised by the length of the earlier parts' `counted`."""
            result, size, offset = np.concatenate([getattr(part, name) for part in parts]), 0, 0
            for part in parts if counted else ():
                result[size : (size := size + len(getattr(part, name)))] += offset
                offset += len(getattr(part, counted or name))
            return result

        fingerprints, postings = joined("fingerprints"), joined("postings", "owners")
        order = fingerprints.argsort(kind="stable")
        postings.sort(kind="stable")
        sizes = np.concatenate([[0], *(np.diff(part.edges) for part in parts)])
        owners, document = joined("owners", "owners")[order], joined("document", "times")
        return cls(
            fingerprints[order], owners, postings, joined("codes"), sizes.cumsum(), document, joined("times")
        )

    def __len__(self) -> int:
        return len(self.owners)

    def to_arrays(self) -> dict[str, Array]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


class Searcher:
    """Searches indexes that were read in a row. The answers are those that their merger would give."""

    def __init__(self, parts: Sequence[SentenceIndex]) -> None:
        self._parts = [part for part in parts if len(part)]
        self._firsts = np.cumsum([0, *map(len, self._parts)])
        self._first_documents = np.cumsum([0, *(len(part.times) for part in self._parts)])

    @classmethod
    def of(cls, statements: Statements, among: Array | None = None) -> "Searcher":
        """Search one collection or, if `among` marks some, only those of its sentences."""
        probe = statements.probe if among is None else statements.probe * among[statements.sentence]
        times = np.full(statements.document[-1] + 1, UNDATED)
        return cls([SentenceIndex.of(replace(statements, probe=probe), times)])

    def __len__(self) -> int:
        return int(self._firsts[-1])

    def latest_copies(self, fingerprints: Array) -> Array:
        """Return the last sentence with each fingerprint, or -1."""
        result, (place, sentence) = np.full(len(fingerprints), -1), self.copies(fingerprints, 1)
        result[place] = sentence
        return result

    def copies(self, fingerprints: Array, most: int) -> tuple[Array, Array]:
        """Pair the place of each fingerprint with the last sentences that have it, up to so many."""
        places, sentences, n_found = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], 0
        for part, first in list(zip(self._parts, self._firsts))[::-1]:
            start, end = (part.fingerprints.searchsorted(fingerprints, side) for side in ("left", "right"))
            sizes = np.minimum(end - start, most - n_found)
            place, rows = ranges(end - sizes, sizes)
            places.append(place)
            sentences.append(first + part.owners[rows])
            n_found = n_found + sizes
        return np.concatenate(places), np.concatenate(sentences)

    def holders(self, probes: Array, most: int) -> tuple[Array, Array]:
        """Return how many sentences hold each probe, and `(probes, most)`: the latest of them, then -1."""
        count, latest = np.zeros(len(probes), dtype=np.int64), np.full((len(probes), most), -1)
        for part, offset in list(zip(self._parts, self._firsts))[::-1]:
            first, end = search(part.postings, probes), search(part.postings, probes | LOW_HALF)
            probe, step = ranges(0 * first, np.minimum(end - first, most - count).clip(0))
            found = (part.postings[end[probe] - 1 - step] & LOW_HALF).astype(np.int64)
            latest[probe, count[probe] + step] = found + offset
            count += end - first
        return count, latest

    def codes(self, sentences: Array) -> tuple[Array, Array]:
        """Return the sentences' codes, each after its sentence's place in `sentences`."""
        places, codes = [np.zeros(0, np.int64)], [np.zeros(0, np.uint32)]
        for part, _, own, local in self._homes(sentences):
            place, rows = ranges(part.edges[local], part.edges[local + 1] - part.edges[local])
            places.append(own[place])
            codes.append(part.codes[rows])
        return np.concatenate(places), np.concatenate(codes)

    def origins(self, sentences: Array) -> tuple[Array, Array]:
        """Return each sentence's document and time; -1 and `UNDATED` for a sentence that is not there."""
        document, time = np.full(len(sentences), -1), np.full(len(sentences), UNDATED)
        for part, number, own, local in self._homes(sentences):
            document[own] = self._first_documents[number] + part.document[local]
            time[own] = part.times[part.document[local]]
        return document, time

    def _homes(self, sentences: Array) -> list[tuple[SentenceIndex, int, Array, Array]]:
        home = self._firsts.searchsorted(sentences, side="right") - 1
        owns = [(home == number).nonzero()[0] for number in range(len(self._parts))]
        return [
            (part, number, own, sentences[own] - self._firsts[number])
            for number, (part, own) in enumerate(zip(self._parts, owns))
        ]
