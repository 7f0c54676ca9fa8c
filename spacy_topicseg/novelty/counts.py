"""A collection as compact counts that can be merged and stored. It holds no text."""

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

import numpy as np

from ..text.layout import Layout
from ..text.lexicon import short_key
from ..util.archive import pack, section, sections, unpack
from ..util.arrays import Array, distinct, find, look_up, opens_run, run_sizes, run_starts
from .index import UNDATED, SentenceIndex
from .migration import bags_of_postings
from .statements import statements_of

FORMAT_VERSION = 2
_ARRAYS = ("keys", "values", "totals")
_RANGE = 2**15
_REPLY = re.compile(r"^(?:(?:re|fwd?|回复|答复|转发)[:：])+")


@dataclass(frozen=True)
class Counts:
    keys: Array = field(default_factory=lambda: np.zeros(0, np.uint64))
    """The sorted keys of the 1-, 2- and 3-grams."""
    values: Array = field(default_factory=lambda: np.zeros((0, 2), np.uint32))
    """`(keys, 2)`: its uses, and the documents that hold it."""
    totals: Array = field(default_factory=lambda: np.zeros(5, np.int64))
    """The number of documents, 1-grams, 2-grams, 3-grams and sentences."""
    index: SentenceIndex = field(default_factory=SentenceIndex)
    version_1_bags: Array = field(default_factory=lambda: np.zeros(0, np.uint64))
    """Sorted: all that is known of each sentence that was stored in format 1. See `migration`."""
    titles: Array = field(default_factory=lambda: np.zeros(0, np.uint64))
    """The sorted keys of the documents' titles."""

    @classmethod
    def indexed(
        cls, layout: Layout, times: Array | None = None, titles: Iterable[str | None] = ()
    ) -> "Counts":
        """Count a collection that will be an old one. `times` has a time for each document."""
        counts = cls.of(layout)
        if not counts.n_documents:
            return counts
        times = np.full(counts.n_documents, UNDATED) if times is None else times
        index = SentenceIndex.of(statements_of(layout), times)
        return replace(counts, index=index, titles=distinct(title_keys(filter(None, titles))))

    @classmethod
    def of(cls, layout: Layout) -> "Counts":
        grams = layout.ngrams.values()
        key = np.concatenate([gram.key for gram in grams])
        order = key.argsort()
        key = key[order]
        opens = opens_run(key)
        starts = opens.nonzero()[0]
        uses = run_sizes(starts, len(key))
        n_documents = int(layout.sentences.opens_document.sum())
        document_frequency = np.ones_like(uses)
        if n_documents > 1:
            document = layout.document[layout.words.sentence][np.concatenate([gram.word for gram in grams])]
            document_frequency = np.bincount(distinct(opens.cumsum() << 32 | document[order]) >> 32)[1:]
        return cls(
            key[starts],
            np.column_stack([uses, document_frequency]).astype(np.uint32),
            np.array([n_documents, *(len(gram.key) for gram in grams), len(layout.sentences)]),
        )

    @classmethod
    def merge(cls, parts: Sequence["Counts"]) -> "Counts":
        parts = [part for part in parts if part.n_documents]
        if len(parts) < 2:
            return parts[0] if parts else cls()
        totals, index = np.sum([part.totals for part in parts], axis=0), [part.index for part in parts]
        bags = distinct(np.concatenate([part.version_1_bags for part in parts]))
        titles = distinct(np.concatenate([part.titles for part in parts]))
        return cls(*_summed(parts), totals, SentenceIndex.merge(index), bags, titles)

    @property
    def n_documents(self) -> int:
        return int(self.totals[0])

    @property
    def parts(self) -> Sequence["Counts"]:
        return [self]

    def uses(self, keys: Array) -> Array:
        return look_up(self.keys, self.values[:, 0], keys)

    def document_frequency(self, keys: Array) -> Array:
        return look_up(self.keys, self.values[:, 1], keys)

    def checksum(self) -> int:
        return zlib.crc32(self.values.data, zlib.crc32(self.keys.data))

    def to_arrays(self) -> dict[str, Array]:
        own = {name: getattr(self, name) for name in (*_ARRAYS, "version_1_bags", "titles")}
        return own | sections({"index": self.index.to_arrays()})


def title_keys(titles: Iterable[str]) -> Array:
    """A reply or a forward has the title of its mail."""
    bare = (_REPLY.sub("", "".join(title.casefold().split())) for title in titles)
    return np.array(list(map(short_key, bare)), dtype=np.uint64)


def _summed(parts: Sequence[Counts]) -> tuple[Array, Array]:
    """Merge keys and values a range of keys at a time, so that little is held but parts and result."""
    most, size = sum(len(part.keys) for part in parts), 0
    keys, values = np.empty(most, np.uint64), np.empty((most, 2), np.uint32)
    bounds = max((part.keys for part in parts), key=len)[_RANGE::_RANGE]
    rows = [pairwise([0, *part.keys.searchsorted(bounds).tolist(), len(part.keys)]) for part in parts]
    for extents in zip(*rows):
        own_keys = np.concatenate([part.keys[a:b] for part, (a, b) in zip(parts, extents)])
        own_values = np.concatenate([part.values[a:b] for part, (a, b) in zip(parts, extents)])
        order = own_keys.argsort(kind="stable")
        own_keys = own_keys[order]
        starts = run_starts(own_keys)
        result = slice(size, size := size + len(starts))
        keys[result] = own_keys[starts]
        # A key's two counts are added as one 64-bit number, which is several times faster.
        np.add.reduceat(
            own_values.view(np.uint64)[:, 0][order], starts, out=values.view(np.uint64)[result, 0]
        )
    return keys[:size], values[:size]


class GrowingCounts:
    """Counts that grow. Parts merge as they reach a like size, so n additions cost n log n."""

    def __init__(self, parts: Iterable[Counts] = ()) -> None:
        self._parts: list[Counts] = []
        for part in parts:
            self.add(part)

    def add(self, counts: Counts) -> None:
        parts = [*self._parts, counts]
        while len(parts) > 1 and 2 * len(parts[-1].keys) >= len(parts[-2].keys):
            parts[-2:] = [Counts.merge(parts[-2:])]
        self._parts = parts  # a new list, so that a shallow copy of the tally stays as it was

    # A tally can be read as it is, so that a caller who adds and reads in turn never merges it all.

    @property
    def parts(self) -> Sequence[Counts]:
        return self._parts or [Counts()]

    @property
    def totals(self) -> Array:
        return reduce(np.add, (part.totals for part in self.parts))

    @property
    def n_documents(self) -> int:
        return int(self.totals[0])

    def uses(self, keys: Array) -> Array:
        return reduce(np.add, (part.uses(keys) for part in self.parts))

    def document_frequency(self, keys: Array) -> Array:
        return reduce(np.add, (part.document_frequency(keys) for part in self.parts))

    def total(self) -> Counts:
        merged = Counts.merge(self._parts)
        self._parts = [merged]
        return merged


Old = Counts | GrowingCounts
"""What the reader has already read."""


def dump_counts(counts: Counts, **extras: Array) -> bytes:
    return pack(FORMAT_VERSION, {**counts.to_arrays(), **extras})


def load_counts(data: bytes, *extras: str) -> tuple[Counts, dict[str, Array]]:
    """Return what `dump_counts` was given."""
    what = "the stored old collection"
    arrays = unpack(data, what, FORMAT_VERSION, [*_ARRAYS, *extras])
    keys, values, totals = (arrays[name] for name in _ARRAYS)
    if "postings" in arrays:
        return Counts(keys, values, totals, SentenceIndex(), bags_of_postings(arrays["postings"])), arrays
    sets = {name: arrays[name] for name in ("version_1_bags", "titles") if name in arrays}
    return Counts(keys, values, totals, SentenceIndex(**section(arrays, "index")), **sets), arrays


def read_titles(old: Old, titles: Iterable[str | None]) -> list[str]:
    """Return those titles that an old document had."""
    own = [title for title in dict.fromkeys(titles) if title]
    is_read = np.any([find(part.titles, title_keys(own))[1] for part in old.parts], axis=0) if own else []
    return [title for title, read in zip(own, is_read) if read]


def shared_counts(old: Old, keys: Array) -> Counts:
    """Return the old collection's totals, and its counts of those among the sorted `keys` that it holds."""
    uses = old.uses(keys)
    keys = keys[uses > 0]
    return Counts(keys, np.column_stack([uses[uses > 0], old.document_frequency(keys)]), old.totals)
