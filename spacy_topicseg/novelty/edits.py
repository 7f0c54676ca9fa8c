"""Rate the very words that a sentence adds to its closest match, and those that it drops.

"The walkers have been found" holds most of "The walkers are missing", and is news all the same. So each word
has a fitted stage: how late in a story it comes. In a rewording, the stages of the two sides cancel out.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..util.arrays import Array
from ..util.features import Schema
from .alignment import Alignment
from .statements import Kind, Statements

EDIT_BITS, _PAIR_WEIGHT = 18, 0.6
EDIT_WEIGHTS = ("stage", "cue if added", "cue if dropped")
EDIT_SCHEMA = Schema(("added stage", "dropped stage", "stages on", "stages on, if alike", "cue of edits"))


def bags(sentence: Array, codes: Array, n: int) -> csr_array:
    """Return `(n, 2**EDIT_BITS)`: each sentence's words and pairs, once."""
    cells, first = np.unique(sentence << EDIT_BITS | codes >> 32 - EDIT_BITS, return_index=True)
    values = np.where(codes[first] & Kind.PAIR, _PAIR_WEIGHT, 1).astype(np.float32)
    edges = cells.searchsorted(np.arange(n + 1) << EDIT_BITS)
    return csr_array((values, cells % 2**EDIT_BITS, edges), (n, 2**EDIT_BITS))


class Edits(NamedTuple):
    added: csr_array
    dropped: csr_array
    """Both as `bags` gives them."""
    likeness: Array
    """`(sentences,)`: the share of both sentences' words and pairs that is no edit."""

    @classmethod
    def of(cls, statements: Statements, alignment: Alignment) -> "Edits":
        n, is_held = len(statements), np.zeros(statements.codes.shape, dtype=bool)
        rows, is_closest = alignment.rank[alignment.match] == 0, alignment.rank[alignment.old_match] == 0
        is_held[alignment.word[rows]] = alignment.is_held[rows]
        word, is_dropped = (~is_held).nonzero()[0], is_closest & ~alignment.is_kept
        added = bags(statements.sentence[word], statements.codes[~is_held], n)
        dropped = bags(alignment.new[alignment.old_match[is_dropped]], alignment.old_code[is_dropped], n)
        n_held = 2 * np.bincount(statements.sentence, is_held.sum(axis=1), n)
        return cls(added, dropped, n_held / (n_held + np.diff(added.indptr + dropped.indptr) + 1))

    def only(self, sentences: Array) -> "Edits":
        return Edits(self.added[sentences], self.dropped[sentences], self.likeness[sentences])

    @property
    def scales(self) -> Array:
        """`(2, sentences)`: a cue counts for less among many."""
        return 2 / np.sqrt(3 + np.diff([self.added.indptr, self.dropped.indptr]) / 2, dtype=np.float32)

    def rows(self, weights: Array) -> Array:
        """Take `(2**EDIT_BITS, EDIT_WEIGHTS)`, and return `(sentences, EDIT_SCHEMA)`."""
        (added, added_cue, _), (dropped, _, dropped_cue) = (
            (self.added @ weights).T,
            (self.dropped @ weights).T,
        )
        cue, on = (self.scales * [added_cue, dropped_cue]).sum(axis=0), added - dropped
        return np.column_stack([added, dropped, on, on * self.likeness, cue]).astype(np.float32)
