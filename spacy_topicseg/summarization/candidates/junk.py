"""The default filter: a fitted probability that a sentence is a caption, a credit, an advert or the like."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...text.background import is_in_a_known_language
from ...text.cues import stored_cues
from ...text.layout import Layout
from ...text.seams import glued_shares
from ...util.archive import SHIPPED, pack, unpack
from ...util.arrays import Array, after, before
from ...util.features import Columns, Schema
from ...util.network import Network
from ..task import SLIGHT_DOUBT
from .meaning import MEANING_FEATURES, chinese_meanings
from .surface import SURFACE_SCHEMA, surface_features
from .tense import TENSE_FEATURES, tense_features
from .wording import N_WORDINGS, loaded_wording, wording_of

FORMAT_VERSION = 3
_FEW_WORDS = 20
JUNK_SCHEMA = Schema(
    (
        *SURFACE_SCHEMA.names,
        "cue",
        "previous cue",
        "next cue",
        "document's cue",
        *MEANING_FEATURES,
        *TENSE_FEATURES,
        "glued share",
        "document's copied share",
    )
)


def junk_features(layout: Layout, cue_weights: Array) -> Array:
    """Return `(sentences, JUNK_SCHEMA)`."""
    cue, opens = np.ravel(wording_of(layout) @ cue_weights), layout.sentences.opens_document
    has_copies = surface_features(layout)[:, SURFACE_SCHEMA.index["other copies"]] > 0
    named: Columns = {
        SURFACE_SCHEMA.names: surface_features(layout),
        "cue": cue,
        "previous cue": np.where(opens, cue, before(cue)),
        "next cue": np.where(after(opens), cue, after(cue)),
        "document's cue": layout.document_mean(cue),
        MEANING_FEATURES: chinese_meanings(layout),
        **tense_features(layout),
        "glued share": np.sqrt(glued_shares(layout)),
        # A line that recurs among others that differ is a footer, but two versions share nearly all.
        "document's copied share": has_copies * layout.document_mean(has_copies),
    }
    return JUNK_SCHEMA.stack(len(cue), named)


def is_foreign(layout: Layout) -> bool:
    """Tell whether the text is neither English nor Chinese. A few words are too few to tell by."""
    may_be = layout.lang not in ("en", "zh") or len(layout.words) >= _FEW_WORDS
    return may_be and not is_in_a_known_language(layout) and not layout.is_chinese


@dataclass(frozen=True, eq=False)
class JunkFilter:
    cue_weights: Array
    """`(N_WORDINGS,)`"""
    network: Network
    knows_headings: bool = True
    knows_a_third_language: bool = False
    is_shipped: bool = False

    def __call__(self, layout: Layout) -> Array:
        junk = self.network(junk_features(layout, self.cue_weights))
        # Any sentence of unknown words looks like junk, so there the guess may only rank.
        return junk if self._can_read(layout) else 0.9 * SLIGHT_DOUBT * junk

    def _can_read(self, layout: Layout) -> bool:
        return self.knows_a_third_language or not is_foreign(layout)

    def tells_headings_in(self, layout: Layout) -> bool:
        return self.knows_headings and self._can_read(layout)

    def to_bytes(self) -> bytes:
        arrays = {"cues": stored_cues(self.cue_weights), **self.network.to_arrays("junk")}
        knows = np.array([self.knows_headings, self.knows_a_third_language])
        return pack(FORMAT_VERSION, {**arrays, "knows": knows}, compress=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> "JunkFilter":
        """Format 1 has no word forms, and was fitted on no headings. Neither it nor 2 names its languages."""
        what = "the filter's weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["cues"])
        return cls(
            loaded_wording(arrays["cues"]),
            Network.from_arrays(arrays, "junk", JUNK_SCHEMA, what),
            *map(bool, arrays.get("knows", (len(arrays["cues"]) == N_WORDINGS, True))),
        )


@cache
def shipped_filter() -> JunkFilter:
    return replace(JunkFilter.from_bytes((SHIPPED / "junk.npz").read_bytes()), is_shipped=True)
