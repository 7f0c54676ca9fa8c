"""Find the sentences that the reader has already read, even if re-typed or lightly reworded."""

import numpy as np

from ..arrays import Array, distinct, find, ranges, run_starts
from ..text.layout import Flag, Layout
from .counts import Counts
from .facts import LOW_HALF, negated, sentence_facts

MIN_SHARED = 0.75
"""The share of a sentence's facts that one old sentence must hold."""
_N_PROBES = 3
_MAX_MATCHES = 16


def known_sentences(layout: Layout, old: Counts) -> Array:
    """Mark each sentence that an old one already states, with no figure, name or negation changed."""
    n, words = len(layout.sentences), layout.words
    facts = sentence_facts(layout)
    key, sentence, word = (column[: facts.n_plain] for column in facts[:3])
    size = np.bincount(sentence, minlength=n)
    new, match = _likely_matches(key, sentence, size, old.postings)

    # A row for each fact of the new sentence of each pair.
    pair, fact = ranges(sentence.searchsorted(new), size[new])

    def states(keys: Array) -> Array:
        return find(old.postings, keys[fact] | match[pair])[1]

    def count(mask: Array) -> Array:
        return np.bincount(pair, mask, len(new))

    shared = states(key)
    is_decisive = words.has(Flag.FIGURE | Flag.NEGATION | Flag.CAPITAL)[word]
    has_negation = layout.per_sentence(words.has(Flag.NEGATION)) > 0
    lost_negation = (count(states(negated(key))) > 0) & ~has_negation[new]
    is_same = (count(shared) >= MIN_SHARED * size[new]) & (count(is_decisive[fact] & ~shared) == 0)
    return np.bincount(new[is_same & ~lost_negation], minlength=n) > 0


def _likely_matches(key: Array, sentence: Array, size: Array, postings: Array) -> tuple[Array, Array]:
    """Pair new sentences with the latest old ones that share one of their rarest facts.

    The pairs of a sentence are bounded in number, so a large old collection costs little more.
    """
    first, end = postings.searchsorted(key), postings.searchsorted(key | LOW_HALF, side="right")
    seen = end > first
    is_possible = np.bincount(sentence, seen, len(size)) >= MIN_SHARED * size
    rows = (seen & is_possible[sentence]).nonzero()[0]
    rows = rows[np.lexsort(((end - first)[rows], sentence[rows]))]
    starts = run_starts(sentence[rows])
    probes = rows[ranges(starts, np.minimum(np.diff(starts, append=len(rows)), _N_PROBES))[1]]
    taken = np.minimum((end - first)[probes], _MAX_MATCHES)
    probe, posting = ranges(end[probes] - taken, taken)
    pairs = distinct(
        sentence[probes][probe].astype(np.uint64) << np.uint64(32) | postings[posting] & LOW_HALF
    )
    return (pairs >> np.uint64(32)).astype(np.int64), pairs & LOW_HALF
