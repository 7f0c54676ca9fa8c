"""Recognise the sentences of an old collection that was stored in format 1.

That format kept each sentence as a bag of its content words, figures and negations. A sentence was surely
read if one bag is exactly its own, and the collection has all of its n-grams, stop words included.
"""

from collections.abc import Callable

import numpy as np

from ..text.layout import Flag, Layout, combine
from ..text.lexicon import with_version_1_terms
from ..util.arrays import Array, distinct, find
from .index import LOW_HALF

_NEGATION = np.array([0x6E6F7421_00000000], dtype=np.uint64)


def _bags(postings: Array, n_sentences: int) -> Array:
    """Hash each sentence's set of keys.

    A posting has a key in its high half and a sentence in its low one.
    """
    bags, keys = np.zeros(n_sentences, dtype=np.uint64), postings & ~LOW_HALF
    np.add.at(bags, (postings & LOW_HALF).astype(np.int64), combine(combine(keys, keys), keys))
    return bags


def bags_of_postings(postings: Array) -> Array:
    return distinct(_bags(postings, int((postings & LOW_HALF).max(initial=0)) + 1))


def was_read(layout: Layout, bags: Array, uses: Callable[[Array], Array]) -> Array:
    """Return `(sentences,)`. `uses` gives the old collection's count of each n-gram."""
    layout, n = with_version_1_terms(layout), len(layout.sentences)
    words = layout.words
    word = words.has(Flag.CONTENT | Flag.FIGURE | Flag.NEGATION).nonzero()[0]
    is_negation, sentence = words.has(Flag.NEGATION)[word], words.sentence[word].astype(np.uint64)
    key = np.where(is_negation & ~words.has(Flag.CONTENT)[word], _NEGATION, words.term[word] & ~LOW_HALF)
    denied = 1 + (is_negation[:-1] & (sentence[1:] == sentence[:-1])).nonzero()[0]
    negated = combine(_NEGATION, key[denied] * np.uint64(3)) & ~LOW_HALF
    own = _bags(distinct(np.append(key | sentence, negated | sentence[denied])), n)
    unseen = sum(
        np.bincount(words.sentence[each.word], uses(each.key) == 0, n) for each in layout.ngrams.values()
    )
    return find(bags, own)[1] & (own > 0) & (unseen == 0)
