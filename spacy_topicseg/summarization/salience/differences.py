"""Count the words that each sentence of a pair has, and the other lacks."""

import numpy as np

from ...text.background import shipped_background
from ...text.layout import Flag, Layout
from ...text.memo import per_layout
from ...util.arrays import Array, after, before, distinct, find, join

KINDS = ("plain words", "figures", "negations", "outcomes", "names", "words beside figures")
_RARE = 9


def differences(layout: Layout, first: Array, second: Array) -> Array:
    """Return `(KINDS, 2, pairs)`.

    Between two documents, a name is lacking only if the other's whole document lacks it.
    """
    words, document, kinds = layout.words, layout.document, _kinds_of_words(layout)
    is_name = kinds[KINDS.index("names")]
    word = np.flatnonzero(kinds.any(axis=0))
    sentence, term = words.sentence[word], layout.vocabulary[1][word]
    own, other = np.append(first, second), np.append(second, first)
    side, row = join(own, sentence)
    # Documents are numbered after the sentences, so that one table tells what either holds.
    home = len(document) + document
    is_by_document = is_name[word[row]] & (document[own] != document[other])[side]
    holder = np.where(is_by_document, home[other[side]], other[side])
    held = distinct(np.append(sentence << 32 | term, (home[sentence] << 32 | term)[is_name[word]]))
    is_lacking = ~find(held, holder << 32 | term[row])[1]
    side, lacking = side[is_lacking], word[row[is_lacking]]
    return np.array([np.bincount(side, kind[lacking], len(own)) for kind in kinds]).reshape(len(kinds), 2, -1)


@per_layout
def _kinds_of_words(layout: Layout) -> Array:
    """Return `(KINDS, words)`."""
    words, is_name = layout.words, _is_name(layout)
    is_figure = words.has(Flag.FIGURE)
    is_plain = words.has(Flag.CONTENT) & ~is_name & ~is_figure
    follows = before(is_figure) & ~words.opens_phrase
    is_beside = is_plain & (
        follows | (before(follows) & ~words.opens_phrase) | after(is_figure & ~words.opens_phrase)
    )
    return np.array([is_plain, is_figure, *map(words.has, (Flag.NEGATION, Flag.OUTCOME)), is_name, is_beside])


def _is_name(layout: Layout) -> Array:
    words, index = layout.words, layout.vocabulary[1]
    is_capital = words.has(Flag.CAPITAL)
    is_name = is_capital & ~words.has(Flag.FIGURE) & (np.bincount(index, ~is_capital)[index] == 0)
    # No dictionary has every estate and village, but text at large hardly ever names them.
    is_name |= (
        words.has(Flag.HAN) & ~words.has(Flag.FIGURE) & (shipped_background().rarity(words.term) > _RARE)
    )
    return words.has(Flag.NAME) | (is_name & words.has(Flag.CONTENT))
