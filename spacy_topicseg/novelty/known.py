"""Find the sentences that the reader has already read, even if re-typed or lightly reworded."""

import numpy as np

from ..text.layout import Flag, Layout
from ..util.arrays import Array, distinct, ranges, run_sizes, run_starts
from .counts import Old
from .facts import Facts, negated, sentence_facts
from .postings import Postings

MIN_SHARED = 0.8
"""The share of a sentence's facts that one old sentence must hold."""
_LONG_SENTENCE = 12
_N_PROBES = 3
_MAX_MATCHES = 16


def known_sentences(layout: Layout, old: Old) -> Array:
    """Mark each sentence that an old one already states, with no figure, name or negation changed."""
    n, words = len(layout.sentences), layout.words
    if not old.n_documents:
        return np.zeros(n, dtype=bool)
    facts, is_decisive = sentence_facts(layout), _decisive_words(layout)
    is_stated = np.bincount(_stated_in(old, layout, facts, is_decisive), minlength=n) > 0
    return is_stated & ~_is_rearranged(layout, old, is_decisive & is_stated[words.sentence])


def _stated_in(old: Old, layout: Layout, facts: Facts, is_decisive: Array) -> Array:
    """Return the sentences whose facts one old sentence holds."""
    key, sentence, word = (column[: facts.n_plain] for column in facts[:3])
    size, postings = np.bincount(sentence, minlength=len(layout.sentences)), Postings(old)
    new, match = _likely_matches(key, sentence, size, postings)
    # A row for each fact of the new sentence of each pair.
    pair, fact = ranges(sentence.searchsorted(new), size[new])

    def states(keys: Array, asked: Array, shift: int = 0) -> Array:
        """Tell whether the old sentence holds each fact, for the pairs that are asked about."""
        rows, result = asked[pair].nonzero()[0], np.zeros(len(pair), dtype=bool)
        result[rows] = postings.holds(keys[fact[rows]], match[pair[rows]] + shift)
        return result

    def count(mask: Array) -> Array:
        return np.bincount(pair, mask, len(new))

    within = states(key, np.ones(len(new), dtype=bool))
    is_same = (count(within) >= MIN_SHARED * size[new]) & (count(is_decisive[word[fact]] & ~within) == 0)
    # The old text may have been split into sentences at other places.
    is_verbatim = _n_new_trigrams(layout, old, new) <= (size[new] > _LONG_SENTENCE)
    is_same |= is_verbatim & (
        count(within | states(key, is_verbatim, -1) | states(key, is_verbatim, 1)) == size[new]
    )
    has_negation = layout.per_sentence(layout.words.has(Flag.NEGATION)) > 0
    return new[is_same & (has_negation[new] | (count(states(negated(key), is_same)) == 0))]


def _n_new_trigrams(layout: Layout, old: Old, sentences: Array) -> Array:
    trigrams, n = layout.ngrams[3], len(layout.sentences)
    sentence = layout.words.sentence[trigrams.word]
    rows = np.bincount(sentences, minlength=n)[sentence].nonzero()[0]
    return np.bincount(sentence[rows], old.uses(trigrams.key[rows]) == 0, n)[sentences]


def familiar_sentences(layout: Layout, is_new: Array) -> Array:
    """Mark the sentences that are nearly all old phrases, where a new figure or negation counts double.

    `is_new` marks the bigrams that the old collection lacks.
    """
    words, bigrams, n = layout.words, layout.ngrams[2], len(layout.sentences)
    sentence = words.sentence[bigrams.word]
    turns = words.has(Flag.FIGURE | Flag.NEGATION | Flag.OUTCOME)
    weight = np.where(turns[bigrams.word] | turns[bigrams.word + 1], 2, 1)
    return np.bincount(sentence, is_new * weight, n) < (1 - MIN_SHARED) * np.bincount(sentence, minlength=n)


def _decisive_words(layout: Layout) -> Array:
    """Mark the words that no rewording changes: figures, names, negations and outcomes."""
    words, index = layout.words, layout.vocabulary[1]
    is_capital = words.has(Flag.CAPITAL)
    is_name = (
        is_capital
        & words.has(Flag.CONTENT)
        & ~(words.opens_phrase & (np.bincount(index, ~is_capital)[index] > 0))
    )
    return is_name | words.has(Flag.FIGURE | Flag.NAME | Flag.NEGATION | Flag.OUTCOME)


def _is_rearranged(layout: Layout, old: Old, is_decisive: Array) -> Array:
    """Mark sentences where a figure or two names have new neighbours, as when "A beat B" is reversed."""
    bigrams, n = layout.ngrams[2], len(layout.words)
    near = is_decisive[bigrams.word] != is_decisive[bigrams.word + 1]
    sides, is_seen = np.append(bigrams.word[near], bigrams.word[near] + 1), old.uses(bigrams.key[near]) > 0
    has_moved = (
        is_decisive
        & (np.bincount(sides, minlength=n) > 0)
        & (np.bincount(sides, np.tile(is_seen, 2), n) == 0)
    )
    return layout.per_sentence(has_moved * (1 + layout.words.has(Flag.FIGURE))) >= 2


def _likely_matches(key: Array, sentence: Array, size: Array, postings: Postings) -> tuple[Array, Array]:
    """Pair new sentences with the latest old ones that share one of their rarest facts.

    The pairs of a sentence are bounded in number, so a large old collection costs little more.
    """
    n_holders = postings.count(key)
    is_possible = np.bincount(sentence, n_holders > 0, len(size)) >= MIN_SHARED * size
    rows = ((n_holders > 0) & is_possible[sentence]).nonzero()[0]
    rows = rows[np.lexsort((n_holders[rows], sentence[rows]))]
    starts = run_starts(sentence[rows])
    probes = rows[ranges(starts, np.minimum(run_sizes(starts, len(rows)), _N_PROBES))[1]]
    probe, match = postings.latest(key[probes], _MAX_MATCHES)
    pairs = distinct(sentence[probes][probe] << 32 | match)
    return pairs >> 32, pairs & 0xFFFFFFFF
