"""Tell the words of noun phrases, and English verbs, by a linear model of each word and its neighbours."""

from functools import cache

import numpy as np
from scipy.special import expit

from ..util.arrays import Array, after, before
from ..util.features import Schema
from ..util.linear import LinearModel, hashed
from .background import is_in_a_known_language
from .layout import Flag, Layout, combine
from .memo import per_layout
from .word_forms import word_forms

ROLES = ("inside", "head")
"""A word inside a noun phrase, less its determiners and numbers; and a word that may end one."""
VERBS = ("past", "present", "auxiliary")
"""The finite verbs. An auxiliary is a modal, or the present of "be" or "have"."""
SCHEMA = Schema(
    (
        "form",
        "ending",
        "shapes",
        "previous",
        "next",
        "previous ending",
        "next ending",
        "previous and ending",
        "two before",
    )
)


def chunker_slots(layout: Layout) -> Array:
    """Return `(SCHEMA, words)`: the slot of each hashed feature."""
    words, (form, ending, shape, _) = layout.words, word_forms(layout)

    def previous(values: Array) -> Array:
        return before(values) * ~words.opens_phrase

    def following(values: Array) -> Array:
        return after(values * ~words.opens_phrase)

    keys = {
        "form": form,
        "ending": combine(ending, shape),
        "shapes": combine(combine(previous(shape), shape), following(shape)),
        "previous": previous(form),
        "next": following(form),
        "previous ending": combine(previous(ending), shape),
        "next ending": combine(following(ending), shape),
        "previous and ending": combine(previous(form), ending),
        "two before": previous(previous(form)),
    }
    return hashed(SCHEMA, keys)


def phrase_roles(layout: Layout) -> Array:
    """Return `(ROLES, words)`. In a language that the model does not know, any content word may be either."""
    if not is_in_a_known_language(layout):
        return np.tile(layout.words.has(Flag.CONTENT), (len(ROLES), 1))
    return tag_odds(layout)[: len(ROLES)] > 0


def verb_probabilities(layout: Layout) -> Array:
    """Return `(VERBS, words)`; zeros in any language but English."""
    if layout.is_chinese or not is_in_a_known_language(layout):
        return np.zeros((len(VERBS), len(layout.words)))
    return expit(tag_odds(layout)[len(ROLES) :])


@per_layout
def tag_odds(layout: Layout) -> Array:
    return _shipped()(chunker_slots(layout))


@cache
def _shipped() -> LinearModel:
    return LinearModel.shipped("chunker", SCHEMA)
