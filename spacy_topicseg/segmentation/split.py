"""Split one document with any method, keeping headings with their text and meeting the limits."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, run_starts
from ..errors import SettingError, require
from ..text.layout import Layout
from .method import GRANULARITIES, Cuts, SegmentationMethod
from .search import best_split

# Costs in log-odds. They outweigh any confidence, so such cuts come only where a limit forces them.
_INSIDE_PARAGRAPH = 3.0
_AFTER_HEADING = 100.0
_MAX_LOG_ODDS = 14.0


@dataclass(frozen=True)
class Splitter:
    method: SegmentationMethod
    granularity: str = "topic"
    n_topics: int | None = None
    max_length: int | None = None

    def __post_init__(self) -> None:
        require(self.granularity in GRANULARITIES, "granularity", "'topic' or 'section'", self.granularity)
        for name in ("n_topics", "max_length"):
            value = getattr(self, name)
            require(value is None or value >= 1, name, "at least 1", value)

    def __call__(self, layout: Layout, forced: int = 0) -> tuple[Array, Array]:
        """Return the sentence that opens each topic, and the confidence of that boundary.

        A sentence over `max_length` becomes a topic alone. The caller cuts it further, and says in
        `forced` how many topics that adds.
        """
        cuts = self.method(layout, self._places(layout), self.granularity)
        cuts, strands_heading = _move_before_headings(cuts, layout.sentences.heading > 0)
        rows = np.append(0, 1 + cuts.chosen[1:].nonzero()[0])
        if self.n_topics or self.max_length:
            rows = self._meet_limits(layout, cuts, strands_heading, forced)
        return cuts.sentence[rows], np.append(1.0, cuts.confidence[rows[1:]])

    def _places(self, layout: Layout) -> Array:
        """Mark the paragraphs' first sentences, and every sentence where paragraphs are not enough."""
        sentences = layout.sentences
        firsts = sentences.opens_paragraph.nonzero()[0]
        bodies = np.count_nonzero(sentences.heading[firsts] == 0)
        if bodies < max(2, self.n_topics or 0) or (self.n_topics and self.max_length):
            return np.ones(len(sentences), dtype=bool)
        if not self.max_length:
            return sentences.opens_paragraph
        ends = np.maximum.reduceat(sentences.end, firsts)
        too_long = ends - sentences.start[_heading_starts(sentences.heading > 0)[firsts]] > self.max_length
        return sentences.opens_paragraph | too_long[layout.paragraph]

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
    return Cuts(cuts.sentence, confidence, chosen & ~strands), strands
