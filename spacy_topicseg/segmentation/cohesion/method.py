"""The default method: fitted networks that weigh shared terms, meaning, openings and headings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.special import expit

from ...text.background import Background, shipped_background
from ...text.cues import cue_features
from ...text.headings import MARKED
from ...text.layout import Layout
from ...util.archive import SHIPPED, pack, section, sections, unpack
from ...util.arrays import Array, run_sizes, run_starts, sums_before
from ...util.threads import one_blas_thread
from ..method import GRANULARITIES, Cuts, as_document
from ..structure import MANY_HEADINGS, main_headings, run_in_sections
from .chain import state_probabilities
from .context import CONTEXT_SCHEMA
from .decode import likely_boundaries, likely_sections
from .features import CELL_SCHEMA, UNIT_SCHEMA, Features, describe
from .network import Network
from .windows import Windows
from .wording import Vocabulary

FORMAT_VERSION = 3
_SCHEMAS = {"unit_features": UNIT_SCHEMA, "cell_features": CELL_SCHEMA, "context_features": CONTEXT_SCHEMA}
_FILE, _SECTIONS_FILE = "segmenter.npz", "segmenter_sections.npz"
CUE_TARGETS = ("opens topic", "closes topic", "opens section", "closes section")
LONG_PARAGRAPH = 600
"""A paragraph of more words than this may be cut between sentences."""
LONG_TOPIC, _LONG_IN_CHINESE = 3000, 4000
"""Hardly any news article has more words than this. A longer topic is cut at its sections."""
_CUE_STEPS = 100
_WORDS_AT_ONCE = 20_000
_AT_HEADING, _BETWEEN_HEADINGS = 0.99, 0.4
_MAX_WINDOW = {"topic": 2, "section": 30}
_AS_TOPIC = 0.9
"""A section of a long topic is no new subject, so its boundary is never as sure as one."""


def unit_starts(layout: Layout, places: Array) -> Array:
    """Return each unit's first sentence."""
    size = np.bincount(layout.paragraph[layout.words.sentence], minlength=layout.paragraph[-1] + 1)
    return (places | (size > LONG_PARAGRAPH)[layout.paragraph]).nonzero()[0]


def _sizes(layout: Layout, firsts: Array) -> Array:
    return run_sizes(layout.words.sentence.searchsorted(firsts), len(layout.words))


def unit_features(
    layout: Layout, firsts: Array, background: Background, cue_weights: Array, vocabulary: Vocabulary | None
) -> Features:
    cues = cue_features(layout) @ cue_weights * (not background.is_blank)
    return describe(layout, firsts, background, cues, vocabulary)


@dataclass(frozen=True, eq=False)
class Cohesion:
    background: Background
    cue_weights: Array
    """`(2**CUE_BITS, CUE_TARGETS)`"""
    networks: dict[str, Network]
    """By granularity. With none for sections, the shipped one serves."""
    has_version_1_terms: bool = False
    """Whether its tables were refitted on words that are keyed as `with_version_1_terms` keys them."""
    is_shipped: bool = False

    def network(self, granularity: str) -> Network:
        return self.networks.get(granularity) or _shipped_section_network()

    def to_bytes(self) -> bytes:
        networks = {name: self.network(name) for name in GRANULARITIES}
        return _packed(networks, self._tables() | self.background.to_arrays())

    def to_shipped_files(self) -> dict[str, bytes]:
        """The large network for sections has a file of its own, which only those who need it read."""
        return {
            _FILE: _packed({"topic": self.network("topic")}, self._tables()),
            _SECTIONS_FILE: _packed({"section": self.network("section")}, {}),
        }

    def _tables(self) -> dict[str, Array]:
        cues = np.round(self.cue_weights * _CUE_STEPS).astype(np.int16)
        return {"cues": cues, "version_1_terms": np.array(self.has_version_1_terms)}

    @classmethod
    def from_bytes(cls, data: bytes) -> "Cohesion":
        networks, arrays = _unpacked(data, ["cues", "topic.mean"])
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
        cuts = [
            Cuts(firsts[a:b] - firsts[a], probability[a:b], chosen[a:b], judged_short_lines=True)
            for a, b in pairwise([*opens.nonzero()[0].tolist(), len(firsts)])
        ]
        if granularity == "topic" and (
            len(layout.words) > LONG_TOPIC or np.count_nonzero(layout.sentences.heading) >= MANY_HEADINGS
        ):
            edges, is_marked = layout.document_edges, layout.sentences.heading == MARKED
            n_words, n_headings = (
                np.diff(layout.words.sentence.searchsorted(edges)),
                np.bincount(layout.document, is_marked),
            )
            for row in ((n_words > LONG_TOPIC) | (n_headings >= MANY_HEADINGS)).nonzero()[0].tolist():
                cuts[row] = self._cut_long(layout.part(*edges[row : row + 2].tolist()), cuts[row], background)
        return cuts

    def _cut_long(self, layout: Layout, cuts: Cuts, background: Background) -> Cuts:
        """Cut a manual at its main headings, and a topic that is longer than an article at its sections."""
        firsts, probability, chosen = cuts[:3]
        if (main := main_headings(layout)) is not None and len(main):
            is_main = np.isin(firsts, main)
            kept = np.where(firsts < main[0], probability, probability * _BETWEEN_HEADINGS)
            return cuts._replace(
                confidence=np.where(is_main, _AT_HEADING, kept),
                chosen=is_main | (chosen & (firsts < main[0])),
            )
        edges = np.append(0, 1 + chosen[1:].nonzero()[0])
        is_long = np.add.reduceat(_sizes(layout, firsts), edges) > (
            _LONG_IN_CHINESE if layout.is_chinese else LONG_TOPIC
        )
        probability, chosen, ends = probability.copy(), chosen.copy(), np.append(edges[1:], len(firsts))
        sentences = [*firsts.tolist(), len(layout.sentences)]
        for a, b in zip(edges[is_long].tolist(), ends[is_long].tolist()):
            if b - a > 2:
                topic = as_document(layout, sentences[a], sentences[b])
                opens, own = self._judge(topic, firsts[a:b] - firsts[a], background, "section")
                chosen[a + 1 : b], probability[a + 1 : b] = opens[1:], own[1:] * _AS_TOPIC
        return cuts._replace(confidence=probability, chosen=chosen)

    def _judge(
        self, layout: Layout, firsts: Array, background: Background, granularity: str
    ) -> tuple[Array, Array]:
        """Return whether each unit opens a topic, and the probability of that."""
        network, windows = self.network(granularity), Windows.of(layout.sentences.opens_document[firsts])
        scores = network.scores(
            unit_features(layout, firsts, background, self.cue_weights, network.vocabulary), windows
        )
        probability = state_probabilities(scores[:, :-1], windows)[:, 0]
        if granularity == "topic":
            return likely_boundaries(probability, windows, _MAX_WINDOW[granularity]), probability
        # Where the author has marked the sections, we seldom know better.
        is_marked, document = layout.sentences.heading == MARKED, layout.document[firsts]
        for own, first in zip(layout.documents(), layout.document_edges.tolist()):
            is_marked[first + run_in_sections(own)] = True
        is_marked = is_marked[firsts]
        is_between = (sums_before(is_marked, document) > 0) & (np.bincount(document, is_marked) > 1)[document]
        doubt = np.where(is_between, _BETWEEN_HEADINGS, 1)
        probability = np.where(is_marked, _AT_HEADING, probability * doubt)
        if network.vocabulary is None:
            return likely_boundaries(probability, windows, _MAX_WINDOW[granularity]), probability
        chosen = likely_sections(probability, expit(scores[:, -1]), windows, _sizes(layout, firsts))
        return (is_marked | (chosen & ~is_between)) & (windows.behind > 0), probability


def _packed(networks: dict[str, Network], tables: dict[str, Array]) -> bytes:
    arrays = sections({name: network.to_arrays() for name, network in networks.items()}) | tables
    names = {key: schema.to_array() for key, schema in _SCHEMAS.items()}
    return pack(FORMAT_VERSION, arrays | names, compress=True)


def _unpacked(data: bytes, required: list[str]) -> tuple[dict[str, Network], dict[str, Array]]:
    what = "the segmenter's weight file"
    arrays = unpack(data, what, FORMAT_VERSION, required)
    networks = {name: Network.from_arrays(own) for name in GRANULARITIES if (own := section(arrays, name))}
    for key, schema in _SCHEMAS.items():
        if schema is not CONTEXT_SCHEMA or any(each.vocabulary for each in networks.values()):
            schema.check(arrays, key, what)
    return networks, arrays


@cache
def shipped_cohesion() -> Cohesion:
    return replace(Cohesion.from_bytes((SHIPPED / _FILE).read_bytes()), is_shipped=True)


@cache
def _shipped_section_network() -> Network:
    return _unpacked((SHIPPED / _SECTIONS_FILE).read_bytes(), ["section.mean"])[0]["section"]
