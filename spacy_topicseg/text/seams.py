"""Find where a line break was lost, as when a crawler glues a headline or a credit to the next sentence."""

from functools import cache

import numpy as np

from ..util.arrays import Array, first_uses, sums_before
from ..util.features import Schema
from ..util.linear import LinearModel, hashed
from .layout import Flag, Layout, combine
from .word_forms import word_forms

SCHEMA = Schema(
    (
        *(
            "form",
            "previous",
            "next",
            "previous ending",
            "second previous",
            "shapes",
            "form and previous shape",
        ),
        *(
            "marks",
            "place",
            "place and shape",
            "sizes",
            "usual case",
            "capitals before",
            "said before",
            "opening",
        ),
    )
)
_MIN_SENTENCES, _MIN_REST = 5, 4
_SURE = 1.0  # log-odds


def seam_candidates(layout: Layout) -> tuple[Array, Array]:
    """Return the words that could open a sentence in mid-sentence, and `(SCHEMA, candidates)` slots."""
    words, sentences, document = layout.words, layout.sentences, layout.document
    (form, ending, shape, before), index = word_forms(layout), layout.vocabulary[1]
    edges = words.sentence.searchsorted(np.arange(len(sentences) + 1))
    is_capital, n_sentences = words.has(Flag.CAPITAL), np.bincount(document)
    word = (words.has(Flag.CAPITAL | Flag.HAN) & (before[1] == ord(" "))).nonzero()[0]
    sentence = words.sentence[word]
    first, end = edges[sentence], edges[sentence + 1]
    is_open = (word > first) & (end - word >= _MIN_REST) & (n_sentences[document[sentence]] >= _MIN_SENTENCES)
    word, sentence, first, end = (each[is_open] for each in (word, sentence, first, end))

    def steps(values: Array, *bounds: float) -> Array:
        return np.searchsorted(bounds, values).astype(np.uint64)

    is_flat = np.bincount(document, sentences.opens_paragraph) == 1
    rank = sums_before(np.ones_like(document), document)
    place = 2 * steps(rank[sentence], 0, 1, 3) + is_flat[document[sentence]]
    inside = ~words.opens_phrase
    n_small, n_capital = (
        np.bincount(index, mask)[index[word]] for mask in (~is_capital, is_capital & inside)
    )
    capitals = np.append(0, is_capital.cumsum())
    is_first_use = np.zeros(len(words), dtype=bool)
    is_first_use[first_uses(words.sentence << 32 | index)[0]] = True
    echoes = np.append(0, (~is_first_use & words.has(Flag.CONTENT)).cumsum())
    own, previous = shape[word], shape[word - 1]
    keys = {
        "form": form[word],
        "previous": form[word - 1],
        "next": form[word + 1],
        "previous ending": ending[word - 1],
        "second previous": form[word - 2] * (word - first > 1),
        "shapes": combine(combine(previous, own), shape[word + 1]),
        "form and previous shape": combine(form[word], previous),
        "marks": combine(before[0, word] * words.opens_phrase[word], own),
        "place": place,
        "place and shape": combine(combine(place, own), previous),
        "sizes": combine(steps(word - first, 1, 2, 4, 7, 12, 24), steps(end - word, 8, 14, 22)),
        "usual case": combine(
            combine(steps(n_small, 0, 1, 3), steps(n_capital, 1, 2, 4)), combine(own, previous)
        ),
        "capitals before": combine(
            steps((capitals[word] - capitals[first]) / (word - first), 0.3, 0.5, 0.8), steps(word - first, 3)
        ),
        "said before": combine(
            combine(steps(echoes[end] - echoes[word], 0, 1, 2), steps(echoes[word] - echoes[first], 0)),
            2 * place + is_first_use[word],
        ),
        "opening": form[first],
    }
    return word, hashed(SCHEMA, keys)


def seams(layout: Layout) -> Array:
    """Return the offsets of the lost line breaks, in order."""
    if not len(layout.words):
        return layout.words.start
    word, slots = seam_candidates(layout)
    return layout.words.start[word[shipped_seams()(slots)[0] > _SURE]]


@cache
def shipped_seams() -> LinearModel:
    return LinearModel.shipped("seams", SCHEMA)
