"""Describe each word and word pair, for the network that weighs it as a concept."""

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Array, columns
from ..text.layout import Flag, Layout
from .program import incidence
from .sentence_features import KINDS_OF_WORD, context
from .task import Task
from .terms import Terms

_WORD_WORTH = 0.1


def cover_of(layout: Layout, terms: Terms) -> csr_array:
    """Return a row for each sentence, with a 1 for each term that it holds."""
    sentence = layout.words.sentence
    rows = np.append(sentence, sentence[layout.ngrams[2].word])
    return incidence(rows, np.append(terms.of_word, terms.of_pair), (len(layout.sentences), len(terms.key)))


def worth(layout: Layout, terms: Terms) -> Array:
    """Return how much each term tells, in bigrams. A Chinese word holds several pairs of characters."""
    words, first = layout.words, terms.first_word
    inner = np.where(words.has(Flag.HAN)[first], (words.end - words.start)[first].clip(max=5) - 1, 0)
    return np.where(terms.size == 2, 1, inner + _WORD_WORTH * words.has(Flag.CONTENT)[first])


def concept_features(
    task: Task, terms: Terms, cover: csr_array, sentence_chance: Array, prior: Array
) -> Array:
    """`sentence_chance` is the first network's view of each sentence, and `prior` each term's record."""
    words, n_documents = task.layout.words, task.layout.document[-1] + 1
    by_term = cover.T.tocsr()

    def highest(values: Array) -> Array:
        return np.maximum.reduceat(values[by_term.indices], by_term.indptr[:-1])

    best = highest(sentence_chance)
    own = columns(
        np.log(terms.uses),
        np.log(terms.holders),
        terms.holders / n_documents,
        np.sqrt(terms.lead_share),
        np.sqrt(terms.old_share),
        terms.novelty,
        terms.rarity,
        terms.in_title,
        np.log(best),
        np.log(by_term @ sentence_chance),
        np.log(by_term @ (sentence_chance / sentence_chance.max()) ** 3 + 1e-3),
        prior,
    )
    first, last = terms.first_word, terms.first_word + terms.size - 1
    left, right = (own.T.take(terms.of_word[word], axis=1).T for word in (first, last))
    kinds = [words.has(flag) for flag in KINDS_OF_WORD]
    return columns(
        own,
        np.minimum(left, right),
        np.maximum(left, right),
        terms.size == 2,
        best / sentence_chance.max(),
        np.log1p(-highest(-task.offset)),
        *(kind[word] for kind in kinds for word in (first, last)),
        np.broadcast_to(context(task), (len(own), 5)),
    )
