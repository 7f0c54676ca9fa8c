"""Describe how a new sentence differs from an old one, to tell a revision from a rewording."""

from typing import NamedTuple

import numpy as np

from ..util.arrays import Array, after, before, find, ranges
from ..util.features import Columns, Schema
from .alignment import Alignment
from .statements import HASH_SHIFT, Kind, Statements, weights_of

LOOSENESS_BITS = 18
_MOST_EXCHANGED = 10
_KINDS = {name: getattr(Kind, name.upper()) for name in ("figure", "negation", "hedge", "denial", "name")}
_UNITS = ("words", "pairs")
MATCH_SCHEMA = Schema(
    (
        *(
            f"{measure} {unit}"
            for measure in ("held", "kept", "shared", "added", "dropped")
            for unit in _UNITS
        ),
        *(f"{change} {kind}" for change in ("added", "dropped") for kind in ("count", *_KINDS)),
        *(f"{side} {unit}" for side in ("loose added", "loose dropped") for unit in _UNITS),
        *(f"{measure} {change}" for measure in ("firm", "unexplained") for change in ("added", "dropped")),
        *("synonyms", "shared figures", "replaced figures", "moved figures", "moved words"),
        *("figures in place of others", "figures with a new neighbour", "only reordered"),
        *("edits", "inner edits", "edit at start", "edit at end", "length", "Han share"),
        *("added conjuncts", "only a list grew"),
    )
)


class Wording(NamedTuple):
    """What rewordings in real reports have shown of single words."""

    looseness: Array = np.zeros(2**LOOSENESS_BITS, dtype=np.float32)
    """By slot: how readily a word or pair comes and goes, as the log of a ratio."""
    synonyms: Array = np.zeros(0, dtype=np.int64)
    """Sorted keys, as in `Exchanges`, of words, or Han characters, that stand for each other."""


class Exchanges(NamedTuple):
    """Each added word of a close match, with each dropped one."""

    added: Array
    dropped: Array
    """Rows and old rows of the alignment."""
    key: Array

    @classmethod
    def of(cls, statements: Statements, alignment: Alignment, most: int = _MOST_EXCHANGED) -> "Exchanges":
        added, dropped = _differences(alignment)
        dropped = dropped[alignment.old_match[dropped].argsort(kind="stable")]
        match, n = alignment.match[added], len(alignment.new)
        n_dropped = np.bincount(alignment.old_match[dropped], minlength=n)
        is_close = (np.bincount(match, minlength=n) <= most) & (n_dropped <= most)
        left, right = ranges((n_dropped.cumsum() - n_dropped)[match], (n_dropped * is_close)[match])
        added, dropped = added[left], dropped[right]
        codes = (
            np.array([statements.codes[alignment.word[added], 0], alignment.old_code[dropped]], np.int64)
            >> HASH_SHIFT
        )
        return cls(added, dropped, codes.min(axis=0) << 32 | codes.max(axis=0))


def _differences(alignment: Alignment) -> tuple[Array, Array]:
    """Return the rows of the words that were added, and the old rows of those that were dropped."""
    is_dropped = ~alignment.is_kept & (alignment.old_code & Kind.PAIR == 0)
    return (~alignment.is_held[:, 0]).nonzero()[0], is_dropped.nonzero()[0]


def looseness_slots(codes: Array) -> Array:
    return codes >> (32 - LOOSENESS_BITS)


def match_features(statements: Statements, alignment: Alignment, wording: Wording) -> Array:
    """Return `(matches, MATCH_SCHEMA)`."""
    n, is_held, is_kept = len(alignment.new), alignment.is_held, alignment.is_kept
    codes, old_codes = statements.codes[alignment.word], alignment.old_code

    def new_sum(values: Array) -> Array:
        return np.bincount(alignment.match, values, n)

    def old_sum(values: Array) -> Array:
        """Return `(matches, 2)`: for words, and for pairs."""
        return np.bincount(2 * alignment.old_match + (old_codes & Kind.PAIR), values, 2 * n).reshape(n, 2)

    weight, old_weight = weights_of(codes), weights_of(old_codes)
    loose, old_loose = (wording.looseness[looseness_slots(each)] for each in (codes, old_codes))
    kept, dropped = old_sum(old_weight * is_kept), old_sum(old_weight * ~is_kept)
    loose_dropped = old_sum(old_weight * ~is_kept * old_loose) / (dropped + 1)
    columns: Columns = {}
    for column, unit in enumerate(_UNITS):
        missing = weight[:, column] * ~is_held[:, column]
        shared, added = new_sum(weight[:, column] - missing), new_sum(missing)
        columns |= {
            f"held {unit}": shared / (shared + added + 1),
            f"kept {unit}": kept[:, column] / (kept[:, column] + dropped[:, column] + 1),
            f"shared {unit}": np.log1p(shared),
            f"added {unit}": np.log1p(added),
            f"dropped {unit}": np.log1p(dropped[:, column]),
            f"loose added {unit}": new_sum(missing * loose[:, column]) / (added + 1),
            f"loose dropped {unit}": loose_dropped[:, column],
        }
    exchanges, (added_rows, dropped_rows) = Exchanges.of(statements, alignment), _differences(alignment)
    is_synonym = find(wording.synonyms, exchanges.key)[1]
    columns["synonyms"] = np.bincount(alignment.match[exchanges.added[is_synonym]], minlength=n) > 0
    for change, rows, explained, *arrays in (
        ("added", added_rows, exchanges.added, alignment.match, codes[:, 0], loose[:, 0]),
        ("dropped", dropped_rows, exchanges.dropped, alignment.old_match, old_codes, old_loose),
    ):
        match, own, own_loose = (array[rows] for array in arrays)
        unexplained = weights_of(own) * ~find(np.sort(explained[is_synonym]), rows)[1]
        columns[f"{change} count"] = np.log1p(np.bincount(match, minlength=n))
        columns[f"unexplained {change}"] = np.log1p(np.bincount(match, unexplained, n))
        columns[f"firm {change}"] = np.log1p(np.bincount(match, unexplained * np.exp(-2 * own_loose), n))
        for kind, bit in _KINDS.items():
            columns[f"{change} {kind}"] = np.sqrt(np.bincount(match[own & bit > 0], minlength=n).clip(max=4))

    # An edit is a run of pairs that the old sentence lacks. A word that is held, with neither pair, has
    # moved.
    is_broken, is_figure = ~is_held[:, 1], codes[:, 0] & Kind.FIGURE > 0
    is_first = alignment.word == statements.edges[alignment.new][alignment.match]
    is_last, breaks_next = after(is_first), after(is_broken)
    edits = new_sum(is_broken & (is_first | ~before(is_broken)))
    at_start, at_end = new_sum(is_broken & is_first), new_sum(is_broken & is_last)
    has_moved, length = (
        is_held[:, 0] & ~is_last & is_broken & breaks_next,
        np.bincount(alignment.match, minlength=n),
    )
    fits = before(is_held[:, 0]) & after(is_held[:, 0]) & ~(before(is_broken) & np.roll(is_broken, -2))
    conjuncts = new_sum(statements.is_conjunct[alignment.word] & ~is_held[:, 0]).clip(max=2)
    columns |= {
        "added conjuncts": conjuncts,
        "only a list grew": (conjuncts > 0) * np.exp(-columns["dropped count"]) / edits.clip(1),
        "shared figures": np.sqrt(new_sum(is_figure & is_held[:, 0])),
        "replaced figures": np.minimum(columns["added figure"], columns["dropped figure"]),
        "moved figures": np.sqrt(new_sum(is_figure & has_moved)),
        "figures in place of others": np.minimum(
            new_sum(is_figure & ~is_held[:, 0] & fits), columns["dropped figure"]
        ),
        "figures with a new neighbour": new_sum(is_figure & is_held[:, 0] & (is_broken | breaks_next)).clip(
            max=3
        ),
        "only reordered": columns["added count"] + columns["dropped count"] == 0,
        "moved words": np.log1p(new_sum(has_moved * weight[:, 0])),
        "edits": np.log1p(edits),
        "inner edits": np.log1p((edits - at_start - at_end).clip(0)),
        "edit at start": at_start,
        "edit at end": at_end,
        "length": np.log(length),
        "Han share": new_sum(statements.is_han[alignment.word]) / length,
    }
    return MATCH_SCHEMA.stack(n, columns)
