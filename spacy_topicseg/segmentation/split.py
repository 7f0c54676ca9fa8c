"""Split each document with any method, keeping headings with their text and meeting the limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..errors import SettingError, require
from ..text.headings import BODY, MARKED, is_credit
from ..text.layout import Flag, Layout
from ..util.arrays import Array, run_starts
from .method import GRANULARITIES, Cuts, SegmentationMethod
from .search import best_split

# Costs in log-odds. They outweigh any confidence, so such cuts come only where a limit forces them.
_INSIDE_PARAGRAPH = 3.0
_AFTER_HEADING = 100.0
_MAX_LOG_ODDS = 14.0
_NEARBY = 20


@dataclass(frozen=True)
class Splitter:
    granularity: str = "topic"
    n_topics: int | None = None
    max_length: int | None = None

    def __post_init__(self) -> None:
        require(self.granularity in GRANULARITIES, "granularity", "'topic' or 'section'", self.granularity)
        for name in ("n_topics", "max_length"):
            value = getattr(self, name)
            require(value is None or value >= 1, name, "at least 1", value)

    def __call__(self, method: SegmentationMethod, layout: Layout, forced: Array) -> tuple[Array, Array]:
        """Return the sentence that opens each topic of each document, and the confidence of that boundary.

        A sentence over `max_length` becomes a topic alone. The caller cuts it further, and says in
        `forced` how many topics that adds to each document.
        """
        edges = layout.document_edges.tolist()
        is_limited = bool(self.n_topics or self.max_length)
        confidence = np.where(layout.sentences.opens_document, 1.0, -1.0)
        each = _each(method, layout, self._places(layout), self.granularity)
        for cuts, (first, end), own_forced in zip(each, pairwise(edges), forced.tolist()):
            if is_limited or cuts.chosen[1:].any():
                document = layout.part(first, end)
                cuts, strands_heading = _move_before_headings(cuts, _headings(document, cuts))
                rows = 1 + cuts.chosen[1:].nonzero()[0]
                if is_limited:
                    rows = self._meet_limits(document, cuts, strands_heading, own_forced)[1:]
                confidence[first + cuts.sentence[rows]] = cuts.confidence[rows]
        firsts = (confidence != -1).nonzero()[0]
        return firsts, confidence[firsts]

    def _places(self, layout: Layout) -> Array:
        """Mark the paragraphs' first sentences, and every sentence where paragraphs are not enough."""
        sentences = layout.sentences
        places = default_places(layout, self.n_topics or 0)
        if not self.max_length:
            return places
        firsts = sentences.opens_paragraph.nonzero()[0]
        ends = np.maximum.reduceat(sentences.end, firsts)
        heads = np.maximum(_heading_starts(sentences.heading > 0), layout.document_edges[layout.document])
        too_long = ends - sentences.start[heads[firsts]] > self.max_length
        return places | too_long[layout.paragraph] | bool(self.n_topics)

    def _meet_limits(self, layout: Layout, cuts: Cuts, strands_heading: Array, forced: int) -> Array:
        sentences = layout.sentences
        with np.errstate(divide="ignore"):
            odds = np.log(cuts.confidence) - np.log1p(-cuts.confidence)
        odds = odds.clip(-_MAX_LOG_ODDS, _MAX_LOG_ODDS)
        odds -= _INSIDE_PARAGRAPH * ~sentences.opens_paragraph[cuts.sentence]
        # The method's own cuts gain and all others cost, so a loose limit changes nothing.
        gain = np.where(cuts.chosen, 1, np.minimum(odds, 0) - 1) + np.exp(odds - _MAX_LOG_ODDS - 1)
        gain -= _AFTER_HEADING * strands_heading
        ends = np.maximum.reduceat(sentences.end, cuts.sentence)
        earliest = sentences.start[cuts.sentence].searchsorted(ends - (self.max_length or ends[-1]))
        earliest = np.minimum(earliest, np.arange(len(ends)))
        count = self.n_topics and self.n_topics - forced
        rows = best_split(gain, earliest, count) if count is None or count > 0 else None
        if rows is None:
            cap = f" with max_length={self.max_length}" if self.max_length else ""
            size = f"{len(sentences)} sentences and {ends[-1] - sentences.start[0]} characters"
            raise SettingError(f"n_topics={self.n_topics}{cap} cannot be met for a document of {size}")
        return rows


def _each(method: SegmentationMethod, layout: Layout, places: Array, granularity: str) -> Iterator[Cuts]:
    if hasattr(method, "each"):
        return method.each(layout, places, granularity)
    edges = pairwise(layout.document_edges.tolist())
    return (method(layout.part(first, end), places[first:end], granularity) for first, end in edges)


def judged(method: SegmentationMethod, layout: Layout, places: Array, granularity: str) -> Iterator[Cuts]:
    """Yield each document's cuts, each above the headings that it is under."""
    for document, cuts in zip(layout.documents(), _each(method, layout, places, granularity)):
        yield _move_before_headings(cuts, _headings(document, cuts))[0]


def default_places(layout: Layout, n_topics: int = 0) -> Array:
    """Mark each paragraph's first sentence or, in a document with too few paragraphs, every sentence."""
    sentences = layout.sentences
    n_bodies = np.bincount(layout.document, sentences.opens_paragraph & (sentences.heading == 0))
    return sentences.opens_paragraph | (n_bodies < max(2, n_topics))[layout.document]


def is_label(layout: Layout) -> Array:
    """Mark the markup that opens a paragraph of text, such as a speaker's name."""
    sentences = layout.sentences
    return ~sentences.is_prose & np.append(~sentences.opens_paragraph[1:], False) & sentences.opens_paragraph


def _headings(layout: Layout, cuts: Cuts) -> Array:
    """Mark the headings, less the plain lines that the method found to close a topic with a body."""
    kind = layout.sentences.heading
    is_heading = (kind != BODY) | is_label(layout)
    if cuts.judged_short_lines:
        ends = cuts.sentence[cuts.chosen & (cuts.sentence > 0)]
        firsts = _heading_starts(is_heading)[ends]
        for previous, first, end in zip([0, *ends.tolist()], firsts.tolist(), ends.tolist()):
            if previous < first < end and MARKED not in kind[first:end] and _may_close(layout, first, end):
                is_heading[first:end] = False
    return is_heading


def _may_close(layout: Layout, first: int, end: int) -> bool:
    """Tell whether these short lines could be credits or remarks on the text above, and not bare titles."""
    if is_credit(layout.sentence_texts[end - 1], layout.rules):
        return True
    edges = layout.words.sentence.searchsorted([first - _NEARBY, end - 1, end, end + _NEARBY])
    terms = layout.words.term[edges[0] : edges[3]] * (
        layout.words.flags[edges[0] : edges[3]] & Flag.CONTENT > 0
    )
    above, own, below = ({*part.tolist()} - {0} for part in np.split(terms, edges[1:3] - edges[0]))
    return len(own & above) > len(own & below) + 1


def _heading_starts(is_heading: Array) -> Array:
    """Return for each sentence the first of the headings right above it, or else itself."""
    index = np.arange(len(is_heading))
    return np.maximum.accumulate(np.where(np.append(False, is_heading[:-1]), 0, index))


def _move_before_headings(cuts: Cuts, is_heading: Array) -> tuple[Cuts, Array]:
    """Move each cut above the headings that precede it. Also mark the places that strand a heading."""
    target = _heading_starts(is_heading)[cuts.sentence]
    firsts = run_starts(target)
    strands = (target != cuts.sentence) | (cuts.sentence > (~is_heading).nonzero()[0].max(initial=0))
    confidence, chosen = cuts.confidence.copy(), np.zeros_like(cuts.chosen)
    confidence[firsts] = np.maximum.reduceat(cuts.confidence, firsts)
    chosen[firsts] = np.logical_or.reduceat(cuts.chosen, firsts)
    return cuts._replace(confidence=confidence, chosen=chosen & ~strands), strands
