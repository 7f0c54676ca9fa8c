"""Describe each word and word pair, for the network that weighs it as a concept."""

import numpy as np
from scipy.sparse import csr_array

from ...text.layout import Flag, Layout
from ...text.vectors import incidence
from ...util.arrays import Array
from ...util.features import Schema, prefixed
from ..task import Task
from .sentence_features import CONTEXT, KINDS_OF_WORD, context
from .terms import Terms

_WORD_WORTH = 0.1
_TERM = Schema(
    (
        *("uses", "term documents", "document share", "earliness", "old share", "novelty", "rarity"),
        *("in title", "best sentence", "summed sentences", "peaked sentences", "prior"),
    )
)
_LOWER, _HIGHER = prefixed("lower word's", _TERM.names), prefixed("higher word's", _TERM.names)
CONCEPT_SCHEMA = Schema(
    (
        *_TERM.names,
        *_LOWER,
        *_HIGHER,
        *("is pair", "relative best sentence", "first offset"),
        *(f"{end} word is {kind}" for kind in KINDS_OF_WORD for end in ("first", "last")),
        *CONTEXT,
    ),
    unnamed_checksum=0xF81BEC67,
)


def cover_of(layout: Layout, terms: Terms) -> csr_array:
    """Return a row for each sentence, with a 1 for each term that it holds."""
    sentence = layout.words.sentence
    rows = np.append(sentence, sentence[layout.ngrams[2].word])
    return incidence(rows, np.append(terms.of_word, terms.of_pair), (len(layout.sentences), len(terms.key)))


def worth(layout: Layout, terms: Terms) -> Array:
    """Return how much each term tells, in bigrams. A Chinese word holds several pairs of characters."""
    words, first = layout.words, terms.first_word
    inner = np.zeros(len(first))
    if (is_han := words.has(Flag.HAN)[first]).any():
        # A line may be wrapped inside a word.
        solid = np.append(0, (np.frombuffer(layout.text.encode("utf-32-le"), "<u4") > ord(" ")).cumsum())
        inner = is_han * ((solid[words.end[first]] - solid[words.start[first]]).clip(max=5) - 1)
    return np.where(terms.size == 2, 1, inner + _WORD_WORTH * words.has(Flag.CONTENT)[first])


def concept_features(task: Task, terms: Terms, cover: csr_array, salience: Array, prior: Array) -> Array:
    """Return `(terms, CONCEPT_SCHEMA)`, from each sentence's salience and each term's record (`prior`)."""
    words, n_documents = task.layout.words, task.layout.document[-1] + 1
    by_term = cover.T.tocsr()

    def highest(values: Array) -> Array:
        return np.maximum.reduceat(values[by_term.indices], by_term.indptr[:-1])

    best = highest(salience)
    own = _TERM.stack(
        len(best),
        {
            "uses": np.log(terms.uses),
            "term documents": np.log(terms.document_frequency),
            "document share": terms.document_frequency / n_documents,
            "earliness": np.sqrt(terms.lead_share),
            "old share": np.sqrt(terms.old_share),
            "novelty": terms.novelty,
            "rarity": terms.rarity,
            "in title": terms.in_title,
            "best sentence": np.log(best),
            "summed sentences": np.log(by_term @ salience),
            "peaked sentences": np.log(by_term @ (salience / salience.max()) ** 3 + 1e-3),
            "prior": prior,
        },
    )
    ends = {"first": terms.first_word, "last": terms.first_word + terms.size - 1}
    left, right = (own.T.take(terms.of_word[word], axis=1).T for word in ends.values())
    kinds = {kind: words.has(flag) for kind, flag in KINDS_OF_WORD.items()}
    return CONCEPT_SCHEMA.stack(
        len(best),
        {
            _TERM.names: own,
            _LOWER: np.minimum(left, right),
            _HIGHER: np.maximum(left, right),
            "is pair": terms.size == 2,
            "relative best sentence": best / salience.max(),
            "first offset": np.log1p(-highest(-task.offset)),
            **{f"{end} word is {kind}": kinds[kind][ends[end]] for kind in kinds for end in ends},
            **context(task),
        },
    )
