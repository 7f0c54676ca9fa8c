"""Tell which sentences repeat each other, and which a later one has overtaken."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...lang import rules_for
from ...text.layout import Flag, Layout
from ...text.lexicon import lexicon_for
from ...util.arrays import Array, distinct, find, join, opens_run
from ..task import Task
from .repeats import PAIR_SCHEMA, Pairs

_UNLIKE, _MAY_BE_SAME, _ALIKE = 0.1, 0.5, 0.35
_BRIEF = 12  # words


class Developments(NamedTuple):
    """`(pairs,)` arrays, without the pairs that are unrelated.

    The first of a pair is the earlier, by date and then by position.
    """

    first: Array
    second: Array
    sameness: Array
    """The probability that the two tell one development."""
    overtakes: Array
    """Whether the second gives a later figure or state of it."""

    @classmethod
    def of(cls, task: Task, pairs: Pairs, sameness: Array) -> "Developments":
        layout, document = task.layout, task.layout.document
        is_turned = task.order[pairs.first] > task.order[pairs.second]
        first, second = (
            np.where(is_turned, pairs.second, pairs.first),
            np.where(is_turned, pairs.first, pairs.second),
        )
        is_apart, has_date = document[first] != document[second], ~np.isnat(task.times[document])
        is_dated = has_date[first] & has_date[second]
        may_be_settled = is_apart & is_dated & (task.size[first] < _BRIEF)
        is_near = pairs.rows[:, PAIR_SCHEMA.index["least of words"]] > _ALIKE
        shares_no_figure = pairs.rows[:, PAIR_SCHEMA.index["most of figures"]] == 0
        kept = ((sameness > _UNLIKE) | is_near | may_be_settled).nonzero()[0]
        first, second, sameness, is_apart, is_dated, may_be_settled, is_near, shares_no_figure = (
            each[kept]
            for each in (
                first,
                second,
                sameness,
                is_apart,
                is_dated,
                may_be_settled,
                is_near,
                shares_no_figure,
            )
        )

        n_plain, n_figures, n_negations, n_outcomes, n_names = _differences(layout, first, second)
        has_other_figure, has_other_name = n_figures.all(axis=0), n_names.all(axis=0)
        is_alike = is_near & (n_plain.max(axis=0) <= 2)
        has_other_words = is_alike & (n_plain.all(axis=0) | n_negations.any(axis=0))
        # Like sentences on two roads, or two patients, are two facts.
        is_other_fact = (is_alike | ~n_plain.any(axis=0)) & has_other_name
        is_other_fact |= ~is_apart & (has_other_figure | has_other_words | ~is_alike)
        sameness = np.where(is_alike, np.maximum(sameness, 0.9), sameness)
        sameness = np.where(is_other_fact, sameness.clip(max=_MAY_BE_SAME), sameness)

        content = layout.words.has(Flag.CONTENT).nonzero()[0]
        opening = content[opens_run(layout.words.sentence[content])]
        subject = np.zeros(len(document), dtype=np.uint64)
        subject[layout.words.sentence[opening]] = layout.words.term[opening]
        is_guess = layout.per_sentence(find(_guesses(layout.lang), layout.words.term)[1]) > 0
        is_settled = (is_guess[first] & ~is_guess[second]) | n_outcomes.all(axis=0)
        is_settled &= may_be_settled & (subject[first] == subject[second]) & ~has_other_name
        # A figure is replaced if the new one counts the same thing, or the sentences are on different days.
        is_later = task.times[document[second]] > task.times[document[first]]
        is_replaced = has_other_figure & (is_later | is_alike | (is_dated & shares_no_figure))
        overtakes = ((sameness > _MAY_BE_SAME) & (is_replaced | has_other_words)) | is_settled
        return cls(first, second, sameness, overtakes & is_apart)


@cache
def _guesses(lang: str) -> Array:
    return distinct(lexicon_for(lang).describe(list(rules_for(lang).guesses))[0])


def _is_name(layout: Layout) -> Array:
    words, index = layout.words, layout.vocabulary[1]
    is_capital = words.has(Flag.CAPITAL)
    is_name = is_capital & ~words.has(Flag.FIGURE) & (np.bincount(index, ~is_capital)[index] == 0)
    return words.has(Flag.NAME) | (is_name & words.has(Flag.CONTENT))


def _differences(layout: Layout, first: Array, second: Array) -> Array:
    """Return `(5, 2, pairs)`: the words that each side has and the other lacks.

    They are counted as plain words, figures, negations, outcomes and names. Between two documents, a name is
    lacking only if the other's whole document lacks it.
    """
    words, document, is_name = layout.words, layout.document, _is_name(layout)
    is_plain = words.has(Flag.CONTENT) & ~is_name & ~words.has(Flag.FIGURE)
    kinds = np.array([is_plain, *map(words.has, (Flag.FIGURE, Flag.NEGATION, Flag.OUTCOME)), is_name])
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
