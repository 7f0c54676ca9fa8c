"""The default method: fitted networks that weigh shared terms, meaning, openings and headings."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..archive import SHIPPED, pack, section, sections, unpack
from ..arrays import Array, Weights
from ..text.background import Background, shipped_background
from ..text.cues import cue_features
from ..text.headings import MARKED
from ..text.layout import Layout
from .decode import likely_boundaries
from .features import Features, describe
from .method import GRANULARITIES, Cuts
from .network import forward, state_chances

FORMAT_VERSION = 1
CUE_TARGETS = ("opens topic", "closes topic", "opens section", "closes section")
LONG_PARAGRAPH = 600
"""A paragraph of more words than this may be cut between sentences."""
LONG_TOPIC = 6500
"""A topic of more words than this is longer than any article, and is cut at its sections."""
_CUE_STEPS = 100
_AT_HEADING, _BETWEEN_HEADINGS = 0.99, 0.4
_MAX_WINDOW = {"topic": 2, "section": 30}


def unit_starts(layout: Layout, places: Array) -> Array:
    """Return each unit's first sentence."""
    size = np.bincount(layout.paragraph[layout.words.sentence], minlength=layout.paragraph[-1] + 1)
    return (places | (size > LONG_PARAGRAPH)[layout.paragraph]).nonzero()[0]


def unit_features(layout: Layout, firsts: Array, background: Background, cue_weights: Array) -> Features:
    cues = cue_features(layout) @ cue_weights * (not background.is_blank)
    return describe(layout, firsts, background, cues)


@dataclass(frozen=True, eq=False)
class Cohesion:
    background: Background
    cue_weights: Array
    networks: dict[str, Weights]
    """One for each granularity."""

    def to_bytes(self, *, with_background: bool = True) -> bytes:
        arrays = sections(self.networks)
        arrays["cues"] = np.round(self.cue_weights * _CUE_STEPS).astype(np.int16)
        if with_background:
            arrays.update(self.background.to_arrays())
        return pack(FORMAT_VERSION, arrays, compress=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Cohesion":
        arrays = unpack(data, "the segmenter's weight file", FORMAT_VERSION, ["cues"])
        networks = {name: section(arrays, name) for name in GRANULARITIES}
        background = Background.from_arrays(arrays) if "terms" in arrays else shipped_background()
        return cls(background, arrays["cues"] / np.float32(_CUE_STEPS), networks)

    def __call__(self, layout: Layout, places: Array, granularity: str) -> Cuts:
        firsts = unit_starts(layout, places)
        if len(firsts) == 1:
            return Cuts(firsts, np.ones(1), np.zeros(1, dtype=bool))
        features = unit_features(layout, firsts, self.background.suited_to(layout), self.cue_weights)
        chosen, chance = self._judge(layout, firsts, features, granularity)
        if granularity == "topic" and len(layout.words) > LONG_TOPIC:
            topic = chosen.cumsum()
            size = np.diff(layout.words.sentence.searchsorted(firsts), append=len(layout.words))
            is_long = (np.bincount(topic, size) > LONG_TOPIC)[topic] & ~chosen
            if is_long.any():
                sections, section_chance = self._judge(layout, firsts, features, "section")
                chosen, chance = chosen | (is_long & sections), np.where(is_long, section_chance, chance)
        return Cuts(firsts, chance, chosen, judged_short_lines=True)

    def _judge(
        self, layout: Layout, firsts: Array, features: Features, granularity: str
    ) -> tuple[Array, Array]:
        # The last digits of a product depend on BLAS's threads, so use double precision and drop them.
        precise = Features(*(array.astype(np.float64) for array in features))
        scores = forward(self.networks[granularity], precise).scores.astype(np.float32)
        chance = state_chances(scores)[:, 0]
        if granularity == "section":
            # Where the author has marked the sections, we seldom know better.
            is_marked = layout.sentences.heading[firsts] == MARKED
            doubt = np.where((is_marked.cumsum() > 0) & (is_marked.sum() > 1), _BETWEEN_HEADINGS, 1)
            chance = np.where(is_marked, _AT_HEADING, chance * doubt)
        return likely_boundaries(chance, _MAX_WINDOW[granularity]), chance


@cache
def shipped_cohesion() -> Cohesion:
    return Cohesion.from_bytes((SHIPPED / "segmenter.npz").read_bytes())
