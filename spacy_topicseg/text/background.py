"""What is usual in text at large: how rare a term is, and what it is about."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from scipy.sparse import coo_array

from ..util.archive import SHIPPED, unpack
from ..util.arrays import Array, find, opens_run
from .layout import Layout
from .memo import per_layout
from .unit_terms import UnitTerms, keys_of, units_of

FORMAT_VERSION = 1
ARRAYS = ("commonness", "terms", "vectors")
RARITY_BITS = 21
MAX_RARITY = 10.0
"""The rarity of a term that the table lacks: the negative log of a share of documents."""
_STEPS = 8
_MIN_KNOWN_SHARE = 0.55


def slots(keys: Array, bits: int) -> Array:
    return (keys >> np.uint64(64 - bits)).view(np.int64)


def encode_rarity(share: Array) -> Array:
    return np.round(_STEPS * (MAX_RARITY + np.log(share.clip(np.exp(-MAX_RARITY), 1)))).astype(np.uint8)


@dataclass(frozen=True)
class Background:
    commonness: Array
    """Hashed by key: the encoded share of documents with that word, character or pair."""
    terms: Array
    """The sorted keys, as `keys_of` gives them, that have a vector."""
    vectors: Array
    """Directions of meaning, as bytes."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> "Background":
        return cls(*(arrays[name] for name in ARRAYS))

    def to_arrays(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in ARRAYS}

    @cached_property
    def is_blank(self) -> bool:
        return not self.commonness.any()

    @cached_property
    def blank(self) -> "Background":
        """A background that knows no term, as this one knows none of a third language."""
        return Background(np.zeros_like(self.commonness), self.terms[:0], self.vectors[:0])

    def suited_to(self, layout: Layout) -> "Background":
        """Return this background if it knows the layout's language, and else the blank one."""
        return self if self.knows(layout, np.array([0, len(layout.words)]))[0] else self.blank

    def knows(self, layout: Layout, edges: Array) -> Array:
        """Tell whether it knows the language of each run of words between `edges`."""
        # Even a page of jargon is mostly common words, but one of German has few that are English too.
        common = (self.rarity(layout.words.term) < 7).nonzero()[0].searchsorted(edges)
        return common[1:] - common[:-1] >= _MIN_KNOWN_SHARE * (edges[1:] - edges[:-1])

    def rarity(self, keys: Array) -> Array:
        return MAX_RARITY - self.commonness[slots(keys, RARITY_BITS)] * np.float32(1 / _STEPS)

    def meanings(self, unit_terms: UnitTerms) -> Array:
        """Return each unit's vector: the sum over its words and Chinese characters."""
        weights, units, rows = self._uses(unit_terms)
        opens = opens_run(rows)
        vectors = self.vectors.take(rows[opens], 0).astype(np.float32)
        return (
            coo_array((weights, (units, opens.cumsum() - 1)), (unit_terms.n_units, len(vectors))) @ vectors
        ) / 500

    def weighted(self, unit_terms: UnitTerms) -> coo_array:
        """Return a row for each unit and a column for each vector."""
        weights, units, rows = self._uses(unit_terms)
        return coo_array((weights, (units, rows)), shape=(unit_terms.n_units, len(self.terms)))

    def _uses(self, unit_terms: UnitTerms) -> tuple[Array, Array, Array]:
        """Return the weight, unit and row of each use of a term with a vector. Rarer terms count more."""
        uses = np.concatenate([unit_terms.words, unit_terms.characters])
        rows, found = find(self.terms, keys_of(uses))
        uses = uses[found]
        return np.minimum(self.rarity(uses), 6), units_of(uses), rows[found]


@cache
def shipped_background() -> Background:
    data = (SHIPPED / "background.npz").read_bytes()
    return Background.from_arrays(unpack(data, "the background", FORMAT_VERSION, ARRAYS))


@per_layout
def is_in_a_known_language(layout: Layout) -> bool:
    return not shipped_background().suited_to(layout).is_blank
