"""Tell which sentences repeat each other."""

from typing import NamedTuple

import numpy as np

from ...text.layout import Layout
from ...text.live_pages import reports
from ...util.arrays import Array, classes, distinct, find, first_uses, join, look_up
from ..candidates.surface import first_copies
from . import parallels
from .differences import differences
from .overtaking import Overtaken
from .repeats import PAIR_SCHEMA, Pairs

SAME, _SURELY_SAME = 0.45, 0.55
"""Two sentences that tell one development with these odds are rivals.

Spare room takes both, unless it is sure.
"""
_UNLIKE, _RELATED, _CLOSE, _NEAR_COPY = 0.1, 0.25, 0.7, 0.9
_ALIKE, _COPIED = 0.35, 0.45  # shares of words, and of sentences
MAY_BE_PARALLEL, _MOST_SWAPPED = 0.2, 3
"""The odds are low, since to drop one of two notices is worse than to give two states of one."""


class Developments(NamedTuple):
    """`(pairs,)` arrays, without the pairs that are unrelated."""

    first: Array
    second: Array
    sameness: Array
    """The probability that the two tell one development."""
    is_edited: Array
    """Whether they are near copies from two reports, with a figure, a word or a negation changed."""
    is_sure: Array
    """Whether one is enough, even with room for both."""
    is_parallel: Array
    """Whether they say alike things of different subjects, so that neither can overtake the other."""

    @classmethod
    def of(cls, layout: Layout, pairs: Pairs, sameness: Array, overtaken: Overtaken) -> "Developments":
        """Correct the fitted `sameness` where the words leave no doubt, or a mistake would hide news."""
        sameness = _through_a_third(layout, pairs, sameness, overtaken)
        is_near = pairs.rows[:, PAIR_SCHEMA.index["least of words"]] > _ALIKE
        own = (is_near | (sameness > SAME)).nonzero()[0]
        first, second = pairs.first[own], pairs.second[own]
        n_plain, n_figures, n_negations, _, n_names, _ = differences(layout, first, second)
        is_alike = is_near[own] & (n_plain.max(axis=0) <= 2)
        # Like sentences on two roads, or two patients, are two facts. And a writer seldom repeats a fact.
        is_other_fact = (is_alike | ~n_plain.any(axis=0)) & n_names.all(axis=0)
        asked = (is_near[own] & (n_plain.max(axis=0) <= _MOST_SWAPPED) & ~is_other_fact).nonzero()[0]
        is_other_fact[asked] = (
            parallels.shipped_parallels()(layout, first[asked], second[asked]) > MAY_BE_PARALLEL
        )
        is_parallel = np.bincount(own, is_other_fact, len(sameness)) > 0
        is_changed = n_figures.all(axis=0) | n_plain.all(axis=0) | n_negations.any(axis=0)
        is_together = reports(layout)[first] == reports(layout)[second]
        is_other_fact |= is_changed & is_alike & is_together
        # Between two versions of one document, to add or drop words is a change too.
        is_amended = is_near[own] & _are_in_versions(layout, first, second)
        is_alike, is_changed = is_alike | is_amended, is_changed | is_amended
        is_edited = np.bincount(own, is_alike & is_changed & ~is_other_fact, len(sameness)) > 0
        sameness[own] = np.where(is_other_fact, SAME, np.maximum(sameness[own], _NEAR_COPY * is_alike))
        is_sure = sameness >= _SURELY_SAME
        is_sure[own] &= is_alike | ~is_together | (layout.sentences.heading[first] > 0)
        kept = sameness > _UNLIKE
        return cls(*(each[kept] for each in (*pairs[:2], sameness, is_edited, is_sure, is_parallel)))


def _are_in_versions(layout: Layout, first: Array, second: Array) -> Array:
    """Mark the pairs from two documents that are largely the same, where each has only its own of the two."""
    document, copy = layout.document, first_copies(layout)
    held, ours, theirs = distinct(document << 32 | copy), document[first], document[second]
    is_swap = ~find(held, ours << 32 | copy[second])[1] & ~find(held, theirs << 32 | copy[first])[1]
    if not is_swap.any() or len(held) == len(distinct(copy)):
        return np.zeros(len(first), dtype=bool)
    both, pair = classes(ours << 32 | theirs)
    owner, row = join(both >> 32, held >> 32)
    is_shared = find(held, both[owner] << 32 | held[row] & 0xFFFFFFFF)[1]
    size = np.bincount(held >> 32)
    return is_swap & (np.bincount(owner, is_shared)[pair] >= _COPIED * np.maximum(size[ours], size[theirs]))


def _through_a_third(layout: Layout, pairs: Pairs, sameness: Array, overtaken: Overtaken) -> Array:
    """Two sentences likely tell one development if the closest report of each is the same third.

    They must be related, unless both are very close to it. What a sentence overtakes is a report of it.
    """
    keys = np.minimum(*overtaken[:2]) << 32 | np.maximum(*overtaken[:2])
    order = keys.argsort()
    succession = look_up(keys[order], overtaken.probability[order], pairs.first << 32 | pairs.second)
    closeness = np.maximum(sameness, succession)
    is_apart = reports(layout)[pairs.first] != reports(layout)[pairs.second]
    links = (is_apart & (closeness > SAME)).nonzero()[0]
    own, other = (
        np.append(pairs.first[links], pairs.second[links]),
        np.append(pairs.second[links], pairs.first[links]),
    )
    order = np.argsort(-np.tile(closeness[links], 2), kind="stable")
    best, closest = order[first_uses(own[order])[0]], -1 - np.arange(len(layout.sentences))
    closest[own[best]] = other[best]
    is_close = np.bincount(own, np.tile(closeness[links], 2) > _CLOSE, len(closest)) > 0
    is_related = (sameness > _RELATED) | (is_close[pairs.first] & is_close[pairs.second])
    is_joined = is_apart & is_related & (closest[pairs.first] == closest[pairs.second])
    return np.maximum(sameness, _SURELY_SAME * is_joined)
