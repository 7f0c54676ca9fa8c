"""Tell which sentences repeat each other, and which a later one has overtaken."""

from typing import NamedTuple

import numpy as np

from ...text.layout import Flag, Layout
from ...text.lexicon import lexicon_for
from ...util.arrays import Array, distinct, find, opens_run, ranges
from ..task import Task
from .repeats import PAIR_SCHEMA, Pairs

_MAY_BE_SAME, _ALIKE = 0.5, 0.35


class Developments(NamedTuple):
    """`(pairs,)` arrays. The first of a pair is the earlier, by date and then by position."""

    first: Array
    second: Array
    sameness: Array
    """The probability that the two tell one development."""
    overtakes: Array
    """Whether the second gives a later figure or state of it."""

    @classmethod
    def of(cls, task: Task, pairs: Pairs, sameness: Array) -> "Developments":
        layout, document, own = task.layout, task.layout.document, np.arange(len(task.cost))
        is_turned = task.order[pairs.first] > task.order[pairs.second]
        first, second = (
            np.where(is_turned, pairs.second, pairs.first),
            np.where(is_turned, pairs.first, pairs.second),
        )

        def n_differing(is_counted: Array, groups: Array = own) -> Array:
            """Return `(2, pairs)`: how many such words each side has that the other's group lacks."""
            return np.array(
                [
                    _n_lacking(layout, is_counted, *sides, groups)
                    for sides in ((first, second), (second, first))
                ]
            )

        words, is_apart, is_name = layout.words, document[first] != document[second], _is_name(layout)
        is_content, is_figure = words.has(Flag.CONTENT), words.has(Flag.FIGURE)
        n_plain, has_other_figure = (
            n_differing(is_content & ~is_name & ~is_figure),
            n_differing(is_figure).all(axis=0),
        )
        has_other_name = np.where(is_apart, n_differing(is_name, document), n_differing(is_name)).all(axis=0)
        is_alike = (pairs.rows[:, PAIR_SCHEMA.index["least of words"]] > _ALIKE) & (n_plain.max(axis=0) <= 2)
        has_other_words = is_alike & (n_plain.all(axis=0) | n_differing(words.has(Flag.NEGATION)).any(axis=0))
        # Like sentences on two roads, or two patients, are two facts.
        is_other_fact = (is_alike | ~n_plain.any(axis=0)) & has_other_name
        is_other_fact |= ~is_apart & (has_other_figure | has_other_words | ~is_alike)
        sameness = np.where(is_alike, np.maximum(sameness, 0.9), sameness)
        sameness = np.where(is_other_fact, sameness.clip(max=_MAY_BE_SAME), sameness)

        content = is_content.nonzero()[0]
        opening = content[opens_run(layout.words.sentence[content])]
        subject = np.zeros(len(own), dtype=np.uint64)
        subject[layout.words.sentence[opening]] = layout.words.term[opening]
        guesses = lexicon_for(layout.lang).describe(sorted(layout.rules.guesses))[0]
        is_guess = layout.per_sentence(np.isin(layout.words.term, guesses)) > 0
        is_settled = (is_guess[first] & ~is_guess[second]) | n_differing(words.has(Flag.OUTCOME)).all(axis=0)
        is_settled &= (subject[first] == subject[second]) & ~has_other_name & (task.size[first] < 12)
        is_dated = ~np.isnat(task.times[document[first]]) & ~np.isnat(task.times[document[second]])
        # A figure is replaced if the new one counts the same thing, or the sentences are on different days.
        is_later = task.times[document[second]] > task.times[document[first]]
        shares_none = pairs.rows[:, PAIR_SCHEMA.index["most of figures"]] == 0
        is_replaced = has_other_figure & (is_later | is_alike | (is_dated & shares_none))
        overtakes = ((sameness > _MAY_BE_SAME) & (is_replaced | has_other_words)) | (is_settled & is_dated)
        return cls(first, second, sameness, overtakes & is_apart)


def _is_name(layout: Layout) -> Array:
    words, index = layout.words, layout.vocabulary[1]
    is_capital = words.has(Flag.CAPITAL)
    is_name = is_capital & ~words.has(Flag.FIGURE) & (np.bincount(index, ~is_capital)[index] == 0)
    return words.has(Flag.NAME) | (is_name & words.has(Flag.CONTENT))


def _n_lacking(layout: Layout, is_marked: Array, first: Array, second: Array, groups: Array) -> Array:
    """Count the marked words of each `first` sentence that its `second`'s group of sentences lacks."""
    word = is_marked.nonzero()[0]
    sentence, index = layout.words.sentence[word], layout.vocabulary[1][word]
    edges = sentence.searchsorted(np.arange(len(groups) + 1))
    pair, row = ranges(edges[first], edges[first + 1] - edges[first])
    is_held = find(distinct(groups[sentence] << 32 | index), groups[second[pair]] << 32 | index[row])[1]
    return np.bincount(pair, ~is_held, len(first))
