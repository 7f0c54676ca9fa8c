"""The default method: fitted networks that weigh shared terms, meaning, openings and headings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from ...text.background import Background, shipped_background
from ...text.cues import cue_features
from ...text.headings import MARKED
from ...text.layout import Layout
from ...util.archive import SHIPPED, pack, section, sections, unpack
from ...util.arrays import Array, run_sizes, run_starts, sums_before
from ...util.threads import one_blas_thread
from ..method import GRANULARITIES, Cuts
from .chain import state_probabilities
from .context import CONTEXT_SCHEMA
from .decode import likely_boundaries
from .features import CELL_SCHEMA, UNIT_SCHEMA, Features, describe
from .network import Network
from .windows import Windows

FORMAT_VERSION = 3
_SCHEMAS = {"unit_features": UNIT_SCHEMA, "cell_features": CELL_SCHEMA}
CUE_TARGETS = ("opens topic", "closes topic", "opens section", "closes section")
LONG_PARAGRAPH = 600
"""A paragraph of more words than this may be cut between sentences."""
LONG_TOPIC = 6500
"""A topic of more words than this is longer than any article, and is cut at its sections."""
_CUE_STEPS = 100
_WORDS_AT_ONCE = 20_000
_AT_HEADING, _BETWEEN_HEADINGS = 0.99, 0.4
_MAX_WINDOW = {"topic": 2, "section": 30}


def unit_starts(layout: Layout, places: Array) -> Array:
    """Return each unit's first sentence."""
    size = np.bincount(layout.paragraph[layout.words.sentence], minlength=layout.paragraph[-1] + 1)
    return (places | (size > LONG_PARAGRAPH)[layout.paragraph]).nonzero()[0]


def unit_features(
    layout: Layout, firsts: Array, background: Background, cue_weights: Array, vocabulary: Array | None
) -> Features:
    cues = cue_features(layout) @ cue_weights * (not background.is_blank)
    return describe(layout, firsts, background, cues, vocabulary)


@dataclass(frozen=True, eq=False)
class Cohesion:
    background: Background
    cue_weights: Array
    """`(2**CUE_BITS, CUE_TARGETS)`"""
    networks: dict[str, Network]
    """One for each granularity."""
    has_version_1_terms: bool = False
    """Whether its tables were refitted on words that are keyed as `with_version_1_terms` keys them."""
    is_shipped: bool = False

    def to_bytes(self, *, with_background: bool = True) -> bytes:
        arrays = sections({name: network.to_arrays() for name, network in self.networks.items()})
        arrays |= {key: schema.to_array() for key, schema in _SCHEMAS.items()}
        arrays["context_features"] = CONTEXT_SCHEMA.to_array()
        arrays["cues"] = np.round(self.cue_weights * _CUE_STEPS).astype(np.int16)
        arrays["version_1_terms"] = np.array(self.has_version_1_terms)
        if with_background:
            arrays.update(self.background.to_arrays())
        return pack(FORMAT_VERSION, arrays, compress=True)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Cohesion":
        what = "the segmenter's weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["cues"])
        for key, schema in _SCHEMAS.items():
            schema.check(arrays, key, what)
        networks = {name: Network.from_arrays(section(arrays, name)) for name in GRANULARITIES}
        if any(network.vocabulary is not None for network in networks.values()):
            CONTEXT_SCHEMA.check(arrays, "context_features", what)
        background = Background.from_arrays(arrays) if "terms" in arrays else shipped_background()
        has_version_1_terms = bool(arrays.get("version_1_terms", "unit_features" not in arrays))
        return cls(background, arrays["cues"] / np.float32(_CUE_STEPS), networks, has_version_1_terms)

    def __call__(self, layout: Layout, places: Array, granularity: str) -> Cuts:
        return next(self.each(layout, places, granularity))

    def each(self, layout: Layout, places: Array, granularity: str) -> Iterator[Cuts]:
        """Judge each document as if it were alone. Short ones share the work, which is much faster."""
        edges = layout.document_edges
        words = layout.words.sentence.searchsorted(edges)
        is_known = self.background.knows(layout, words)
        runs = run_starts(2 * (words[:-1] // _WORDS_AT_ONCE) + is_known)
        for run, (first, end) in zip(runs, pairwise([*edges[runs].tolist(), len(places)])):
            background = self.background if is_known[run] else self.background.blank
            yield from self._cut(layout.part(first, end), places[first:end], background, granularity)

    @one_blas_thread()
    def _cut(self, layout: Layout, places: Array, background: Background, granularity: str) -> list[Cuts]:
        firsts = unit_starts(layout, places)
        opens = layout.sentences.opens_document[firsts]
        chosen, probability = np.zeros(len(firsts), dtype=bool), np.ones(len(firsts))
        if not opens.all():
            chosen, probability = self._judge(layout, firsts, background, granularity)
            if granularity == "topic" and len(layout.words) > LONG_TOPIC:
                topic = (chosen | opens).cumsum()
                size = run_sizes(layout.words.sentence.searchsorted(firsts), len(layout.words))
                is_long = (np.bincount(topic, size) > LONG_TOPIC)[topic] & ~chosen
                if is_long.any():
                    sections, section_probability = self._judge(layout, firsts, background, "section")
                    chosen, probability = (
                        chosen | (is_long & sections),
                        np.where(is_long, section_probability, probability),
                    )
        return [
            Cuts(firsts[a:b] - firsts[a], probability[a:b], chosen[a:b], judged_short_lines=True)
            for a, b in pairwise([*opens.nonzero()[0].tolist(), len(firsts)])
        ]

    def _judge(
        self, layout: Layout, firsts: Array, background: Background, granularity: str
    ) -> tuple[Array, Array]:
        document, windows = layout.document[firsts], Windows.of(layout.sentences.opens_document[firsts])
        network = self.networks[granularity]
        features = unit_features(layout, firsts, background, self.cue_weights, network.vocabulary)
        scores = network.scores(features, windows)
        probability = state_probabilities(scores[:, :-1], windows)[:, 0]
        if granularity == "section":
            # Where the author has marked the sections, we seldom know better.
            is_marked = layout.sentences.heading[firsts] == MARKED
            has_several = np.bincount(document, is_marked) > 1
            is_between = (sums_before(is_marked, document) > 0) & has_several[document]
            probability = np.where(
                is_marked, _AT_HEADING, probability * np.where(is_between, _BETWEEN_HEADINGS, 1)
            )
        return likely_boundaries(probability, windows, _MAX_WINDOW[granularity]), probability


@cache
def shipped_cohesion() -> Cohesion:
    return replace(Cohesion.from_bytes((SHIPPED / "segmenter.npz").read_bytes()), is_shipped=True)
