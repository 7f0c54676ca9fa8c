"""The default filter: a fitted probability that a sentence is a caption, a credit, an advert or the like."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...text.background import shipped_background
from ...text.cues import loaded_cues, stored_cues
from ...text.layout import Layout
from ...util.archive import SHIPPED, pack, unpack
from ...util.arrays import Array, after, before
from ...util.features import Columns, Schema
from ...util.network import Network
from ..task import SLIGHT_DOUBT
from .meaning import MEANING_FEATURES, chinese_meanings
from .surface import SURFACE_SCHEMA, surface_features
from .tense import TENSE_FEATURES, tense_features
from .wording import N_WORDINGS, wording_of

FORMAT_VERSION = 2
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
    )
)


def junk_features(layout: Layout, cue_weights: Array) -> Array:
    """Return `(sentences, JUNK_SCHEMA)`."""
    cue, document, opens = (
        np.ravel(wording_of(layout) @ cue_weights),
        layout.document,
        layout.sentences.opens_document,
    )
    named: Columns = {
        SURFACE_SCHEMA.names: surface_features(layout),
        "cue": cue,
        "previous cue": np.where(opens, cue, before(cue)),
        "next cue": np.where(after(opens), cue, after(cue)),
        "document's cue": (np.bincount(document, cue) / np.bincount(document))[document],
        MEANING_FEATURES: chinese_meanings(layout),
        **tense_features(layout),
    }
    return JUNK_SCHEMA.stack(len(cue), named)


def _is_foreign(layout: Layout) -> bool:
    """Tell whether the text is neither English nor Chinese. A few words are too few to tell by."""
    may_be = layout.lang not in ("en", "zh") or len(layout.words) >= _FEW_WORDS
    return may_be and shipped_background().suited_to(layout).is_blank and not layout.is_chinese


@dataclass(frozen=True, eq=False)
class JunkFilter:
    cue_weights: Array
    """`(N_WORDINGS,)`"""
    network: Network
    is_shipped: bool = False

    def __call__(self, layout: Layout) -> Array:
        junk = self.network(junk_features(layout, self.cue_weights))
        if self.is_shipped and _is_foreign(layout):
            # Any sentence of unknown words looks like junk, so the guess may only rank.
            return SLIGHT_DOUBT * np.where(layout.sentences.heading > 0, 1, 0.9 * junk)
        return junk

    def to_bytes(self) -> bytes:
        return pack(
            FORMAT_VERSION,
            {"cues": stored_cues(self.cue_weights), **self.network.to_arrays("junk")},
            compress=True,
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "JunkFilter":
        what = "the filter's weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["cues"])
        cues = np.pad(arrays["cues"], (0, N_WORDINGS - len(arrays["cues"])))  # Format 1 has no word forms.
        return cls(loaded_cues(cues), Network.from_arrays(arrays, "junk", JUNK_SCHEMA, what))


@cache
def shipped_filter() -> JunkFilter:
    return replace(JunkFilter.from_bytes((SHIPPED / "junk.npz").read_bytes()), is_shipped=True)
