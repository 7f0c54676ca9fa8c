"""Tell which words make up noun phrases, by a linear model of each word and its neighbours."""

from functools import cache

import numpy as np

from ..util.archive import SHIPPED, pack, unpack
from ..util.arrays import Array
from ..util.features import Schema
from .background import shipped_background, slots
from .layout import Flag, Layout, combine

FORMAT_VERSION, CHUNKER_BITS = 1, 18
ROLES = ("inside", "head")
"""A word inside a noun phrase, less its determiners and numbers; and a word that may end one."""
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
_STEPS = 16
_SHAPE = Flag.CONTENT | Flag.CAPITAL | Flag.FIGURE | Flag.HAN | Flag.NAME


def chunker_slots(layout: Layout) -> Array:
    """Return `(SCHEMA, words)`: the slot of each hashed feature."""
    words = layout.words
    codes = np.frombuffer(layout.text.encode("utf-32-le"), "<u4")
    is_han, size = words.has(Flag.HAN), words.end - words.start
    before_last = np.where(is_han | (size < 2), size.clip(max=4), codes[(words.end - 2).clip(0)]).astype(
        np.uint64
    )
    ending = combine(before_last, codes[words.end - 1].astype(np.uint64))
    shape = (words.flags & _SHAPE).astype(np.uint64) + words.opens_phrase
    form = np.where(words.has(Flag.FIGURE), shape, combine(words.term, ending))

    def previous(values: Array) -> Array:
        return np.roll(values, 1) * ~words.opens_phrase

    def following(values: Array) -> Array:
        return np.roll(values * ~words.opens_phrase, -1)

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
    salts = np.arange(1, len(keys) + 1, dtype=np.uint64)[:, None]
    return slots(
        combine(combine(np.array([keys[name] for name in SCHEMA.names]), salts), salts), CHUNKER_BITS
    )


def phrase_roles(layout: Layout) -> Array:
    """Return `(ROLES, words)`. In a language that the model does not know, any content word may be either."""
    if shipped_background().suited_to(layout).is_blank:
        return np.tile(layout.words.has(Flag.CONTENT), (len(ROLES), 1))
    return _shipped_weights().take(chunker_slots(layout), axis=0).sum(axis=0, dtype=np.int16).T > 0


def chunker_bytes(weights: Array) -> bytes:
    """Store `(2**CHUNKER_BITS, ROLES)` log-odds."""
    steps = np.round(weights * _STEPS).clip(-127, 127).astype(np.int8)
    return pack(FORMAT_VERSION, {"weights": steps, "features": SCHEMA.to_array()}, compress=True)


@cache
def _shipped_weights() -> Array:
    arrays = unpack((SHIPPED / "chunker.npz").read_bytes(), "the chunker", FORMAT_VERSION, ["weights"])
    SCHEMA.check(arrays, "features", "the chunker")
    return arrays["weights"]
