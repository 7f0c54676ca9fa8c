"""Pair each new sentence with the old ones most like it, and find which of its words they hold."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..util.arrays import Array, classes, distinct, find, ranges, strongest, sums_before
from .index import Searcher
from .statements import HASH_SHIFT, Statements, weights_of

N_MATCHES = 4
_HOLDERS_A_PROBE = 24


@dataclass(frozen=True)
class Alignment:
    """A match is a new sentence with an old one. Those of one new sentence come together, the best first."""

    new: Array
    """`(matches,)`"""
    old: Array
    """`(matches,)`"""
    rank: Array
    """`(matches,)`"""
    match: Array
    """`(rows,)`: there is a row for each word of each match's new sentence."""
    word: Array
    """`(rows,)`: its place in the statements."""
    is_held: Array
    """`(rows, 2)`: whether the old sentence holds the word, and its pair."""
    old_match: Array
    """`(old rows,)`: there is a row for each code of each match's old sentence."""
    old_code: Array
    """`(old rows,)`"""
    is_kept: Array
    """`(old rows,)`: whether the new sentence holds it."""

    @classmethod
    def of(cls, statements: Statements, searcher: Searcher, new: Array, old: Array) -> "Alignment":
        edges, hashes = statements.edges, (statements.codes >> HASH_SHIFT).astype(np.int64)
        match, word = ranges(edges[new], edges[new + 1] - edges[new])
        old_match, old_code = searcher.codes(old)
        # Each distinct code of each new sentence is a column of a table with a row for each rank.
        table, column = classes((statements.sentence[:, None] << 32 | hashes).ravel())
        found, is_kept = find(table, new[old_match] << 32 | old_code >> HASH_SHIFT)
        rank, held = sums_before(np.ones_like(new), new), np.zeros((N_MATCHES, len(table)), dtype=bool)
        held[rank[old_match[is_kept]], found[is_kept]] = True
        is_held = held[rank[match, None], column.reshape(-1, 2)[word]]
        return cls(new, old, rank, match, word, is_held, old_match, old_code, is_kept)

    def of_closest(self, values: Array, n: int, filler: int = 0) -> Array:
        """Take `(matches, ...)`, and return `(n, ...)`: each new sentence's closest match's, or `filler`."""
        result, is_closest = np.full((n, *values.shape[1:]), filler, values.dtype), self.rank == 0
        result[self.new[is_closest]] = values[is_closest]
        return result


def closest(
    statements: Statements,
    searcher: Searcher,
    asked: Array | None = None,
    allows: Callable[[Array, Array], Array] | None = None,
) -> tuple[Array, Array, Array]:
    """Return the matches' new and old sentences, and how many old sentences hold each word's probe.

    Only a probe's latest holders are weighed, so a large old collection costs little more. `asked` marks the
    new sentences to match, and `allows` tells which new and old sentences may be matched.
    """
    words = (statements.probe if asked is None else statements.probe * asked[statements.sentence]).nonzero()[
        0
    ]
    probes, which = classes(statements.probe[words])
    count, latest = searcher.holders(probes, _HOLDERS_A_PROBE)
    frequency, weight = np.zeros(len(statements.probe), dtype=np.int64), np.zeros(len(probes))
    frequency[words] = count[which]
    weight[which] = weights_of(statements.codes[words, statements.is_han[words].astype(np.int64)])
    weight = (weight + 2) / np.sqrt(count + 1)

    uses = distinct(statements.sentence[words] << 32 | which)
    sentence, probe = uses >> 32, uses & 0xFFFFFFFF
    use, step = ranges(0 * probe, np.minimum(count[probe], _HOLDERS_A_PROBE))
    pairs, pair = classes(sentence[use] << 32 | latest[probe[use], step])
    score = np.bincount(pair, weight[probe[use]], len(pairs))
    if allows:
        is_allowed = allows(pairs >> 32, pairs & 0xFFFFFFFF)
        pairs, score = pairs[is_allowed], score[is_allowed]
    # Of two that are as close, the later one is the reader's last word on the matter.
    pairs, score = pairs[::-1], score[::-1].round(4)
    pairs = pairs[strongest(-(pairs >> 32), score, N_MATCHES)]
    pairs = pairs[(pairs >> 32).argsort(kind="stable")]
    return pairs >> 32, pairs & 0xFFFFFFFF, frequency
