"""Judge each new sentence. Only a sure copy is known; all else gets a fitted probability of being new."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ..text.layout import Layout
from ..util.archive import SHIPPED, pack, unpack
from ..util.arrays import Array, distinct, find
from ..util.features import Schema
from ..util.network import Network
from .alignment import Alignment, closest
from .context import belated, entered_again, follows_news, moved, recurring, reinstated, renumbered
from .counts import Old
from .edits import EDIT_SCHEMA, Edits
from .features import NOVELTY_SCHEMA, names_nothing, novelty_features
from .index import UNDATED, Searcher
from .migration import was_read
from .revision import MATCH_SCHEMA, Wording, match_features
from .statements import Statements, statements_of
from .versions import VERSION_SCHEMA, Version

FORMAT_VERSION = 1
EVIDENCE_SCHEMA = Schema((*NOVELTY_SCHEMA.names, *VERSION_SCHEMA.names))
SCHEMA = Schema(
    (*EVIDENCE_SCHEMA.names, *EDIT_SCHEMA.names, "revision, if alike", "cue of edits, if amended")
)
STATUSES = ("known", "changed", "new")
KNOWN, CHANGED, NEW = range(3)
_REVISES, _OVERTURNED, _RECURRING, _RENUMBERED, _LONG_COPY = 0.5, 0.9, 0.7, 0.02, 5
_RELATED, _BELATED, _AMENDED = 0.25, 0.2, 0.4
_LEAST, _STEPS, _DAY = 0.001, 50, 86_400


class Verdicts(NamedTuple):
    """`(sentences,)` arrays."""

    novelty: Array
    status: Array
    """`KNOWN`, `CHANGED` or `NEW`."""
    n_struck: Array
    """How many sentences stood right before it in the version that was read, and are gone."""

    @classmethod
    def all_new(cls, n: int) -> "Verdicts":
        return cls(np.ones(n), np.full(n, NEW), np.zeros(n, dtype=np.int64))


class Evidence(NamedTuple):
    rows: Array
    """`(sentences, EVIDENCE_SCHEMA)`"""
    edits: Edits
    is_known: Array
    is_overturned: Array
    """A copy that a later document has revised, or that has moved under another heading."""
    is_recurring: Array
    is_renumbered: Array
    is_stock: Array
    """A copy that names nothing, early in a report that has news: it may be about another event."""
    is_belated: Array
    """It has the figures of a few days before those that were read."""
    n_struck: Array


@dataclass(frozen=True, eq=False)
class Reviser:
    """Gives the probability that a new sentence revises an old one, and does not merely reword it."""

    wording: Wording
    network: Network

    def __call__(self, statements: Statements, alignment: Alignment) -> tuple[Array, Array]:
        """Return each match's features, and that probability."""
        rows = match_features(statements, alignment, self.wording)
        return rows, self.network(rows)

    def evidence(self, layout: Layout, times: Array, old: Old) -> Evidence:
        """`times` has each new document's time, or `UNDATED`."""
        statements, searcher = statements_of(layout), Searcher([part.index for part in old.parts])
        copy, time = searcher.latest_copies(statements.fingerprint), times[statements.document]
        is_copy, copy_time = copy >= 0, searcher.origins(copy)[1]
        is_copy &= ~(statements.is_deictic & (copy_time != UNDATED) & (time // _DAY > copy_time // _DAY))
        for part in (part for part in old.parts if len(part.version_1_bags)):
            is_copy |= was_read(layout, part.version_1_bags, old.uses)
        new, matched, frequency = closest(statements, searcher)
        alignment = Alignment.of(statements, searcher, new, matched)
        matches, revision = self(statements, alignment)
        rows = novelty_features(
            layout, statements, old, times.view("datetime64[s]"), alignment, frequency, matches, revision
        )
        version = Version.of(statements.document, searcher, copy, alignment, matches)
        rows = np.hstack([rows, version.rows], dtype=np.float32)
        n_copies = np.bincount(statements.document, is_copy)
        is_reprint = n_copies >= np.maximum(_LONG_COPY, np.bincount(statements.document) / 2)
        is_overturned = self._overturned(statements, searcher, is_copy, copy, time, is_reprint)
        is_renumbered = np.bincount(new, renumbered(layout, statements, alignment), len(copy)) > 0
        is_moved = moved(layout, statements.fingerprint, searcher, is_renumbered)
        is_overturned |= is_moved & ~_is_before(time, copy_time)
        is_recurring = recurring(layout, is_copy, time, copy_time) & ~is_reprint[statements.document]
        column, match_time = dict(zip(MATCH_SCHEMA.names, matches.T)), searcher.origins(matched)[1]
        is_related = column["held words"] > _RELATED
        is_recurring |= is_copy & reinstated(
            layout, time, copy, searcher, new[is_related], matched[is_related]
        )
        is_recurring |= is_copy & entered_again(layout, statements.wording, is_copy)
        is_known = is_copy & ~is_overturned & ~is_recurring
        is_stock = names_nothing(layout) & follows_news(layout, is_copy) & ~is_reprint[statements.document]
        is_recount = (
            (revision > _REVISES) & (column["figures in place of others"] > 0) & (column["added name"] == 0)
        )
        is_belated = np.bincount(new, is_recount & belated(time[new], match_time), len(copy)) > 0
        edits = Edits.of(statements, alignment)
        return Evidence(
            rows,
            edits,
            is_known,
            is_overturned,
            is_recurring,
            is_renumbered,
            is_stock,
            is_belated,
            version.n_struck,
        )

    def _overturned(
        self,
        statements: Statements,
        searcher: Searcher,
        is_copy: Array,
        copy: Array,
        time: Array,
        is_reprint: Array,
    ) -> Array:
        """Mark the copies of sentences that a later old document has revised: they are news again."""
        result = np.zeros(len(copy), dtype=bool)
        if not is_copy.any():
            return result
        copy_document, copy_time = searcher.origins(copy)
        order, own_document = copy.argsort(kind="stable")[::-1], statements.document
        # A reprinted article is old news, unless the revision stood in another version of that same article.
        versions = distinct((own_document << 32 | copy_document)[copy >= 0])

        def is_later(new: Array, old: Array) -> Array:
            document, own_time = searcher.origins(old)
            by_date = (own_time != UNDATED) & (copy_time[new] != UNDATED) & (own_time != copy_time[new])
            is_after = np.where(by_date, own_time > copy_time[new], document > copy_document[new])
            # The copy is no news if it is older than the revision, or if the revision follows it again.
            row, is_repeated = find(-copy[order], -old)
            is_repeated &= own_document[order[row]] >= own_document[new]
            is_repeated |= (
                is_reprint[own_document[new]] & ~find(versions, own_document[new] << 32 | document)[1]
            )
            return is_after & ~is_repeated & ~_is_before(time[new], own_time)

        new, old, _ = closest(statements, searcher, is_copy, is_later)
        result[new[self(statements, Alignment.of(statements, searcher, new, old))[1] > _REVISES]] = True
        return result


def _is_before(time: Array, other: Array) -> Array:
    return (time != UNDATED) & (time < other)


def network_inputs(rows: Array, edits: Edits, edit_weights: Array) -> Array:
    """Return `(sentences, SCHEMA)`. The reviser is fitted on close matches, and is trusted most on those."""
    lean = (2 * rows[:, NOVELTY_SCHEMA.index["revision"]] - 1) * edits.likeness**2
    own, amended = edits.rows(edit_weights), rows[:, EVIDENCE_SCHEMA.index["amended"]]
    cue = own[:, EDIT_SCHEMA.index["cue of edits"]]
    return np.column_stack([rows, own, lean.astype(np.float32), cue * amended])


@dataclass(frozen=True, eq=False)
class NoveltyModel:
    reviser: Reviser
    edit_weights: Array
    network: Network

    def __call__(self, layout: Layout, times: Array, old: Old) -> Verdicts:
        n = len(layout.sentences)
        if not n or not old.n_documents:
            return Verdicts.all_new(n)
        return self.judge(self.reviser.evidence(layout, times, old))

    def judge(self, evidence: Evidence) -> Verdicts:
        novelty = self.network(network_inputs(evidence.rows, evidence.edits, self.edit_weights))
        revision = evidence.rows[:, NOVELTY_SCHEMA.index["revision"]]
        novelty = np.where(evidence.is_renumbered, _RENUMBERED, novelty)
        novelty, revision = (
            np.where(evidence.is_overturned, _OVERTURNED, each) for each in (novelty, revision)
        )
        novelty = np.maximum(novelty, _RECURRING * evidence.is_recurring)
        novelty = np.where(evidence.is_belated, np.minimum(novelty, _BELATED), novelty)
        is_known = evidence.is_known & ~(evidence.is_stock & (novelty > _RECURRING))
        is_amended = evidence.rows[:, EVIDENCE_SCHEMA.index["amended"]] > _AMENDED
        is_changed = ((revision > _REVISES) | is_amended) & (novelty > 0.5)
        novelty = (
            np.where(is_changed, np.maximum(novelty, (novelty + revision) / 2), novelty)
            .astype(float)
            .round(4)
            .clip(_LEAST)
        )
        status = np.where(is_known, KNOWN, np.where(is_changed, CHANGED, NEW))
        return Verdicts(novelty * ~is_known, status, evidence.n_struck)

    def to_bytes(self) -> bytes:
        arrays = self.reviser.network.to_arrays("revision") | self.network.to_arrays("novelty")
        for name, table in (("looseness", self.reviser.wording.looseness), ("edits", self.edit_weights)):
            arrays[name] = np.round(table * _STEPS).clip(-127, 127).astype(np.int8)
        arrays["synonyms"] = self.reviser.wording.synonyms
        return pack(FORMAT_VERSION, arrays, compress=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> "NoveltyModel":
        what = "the novelty weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["looseness", "synonyms", "edits"])
        revision = Network.from_arrays(arrays, "revision", MATCH_SCHEMA, what)
        reviser = Reviser(Wording(arrays["looseness"] / np.float32(_STEPS), arrays["synonyms"]), revision)
        network = Network.from_arrays(arrays, "novelty", SCHEMA, what)
        return cls(reviser, arrays["edits"] / np.float32(_STEPS), network)


@cache
def shipped_novelty() -> NoveltyModel:
    return NoveltyModel.from_bytes((SHIPPED / "novelty.npz").read_bytes())
