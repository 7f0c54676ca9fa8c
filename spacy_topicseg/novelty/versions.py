"""Find what was edited in place or struck out, in a new version of a document that was read.

Between two reports, a lost clause is mostly a shortening. Between two versions of a rule or a leaflet, where
all else stands word for word, somebody has meant it.
"""

from typing import NamedTuple

import numpy as np

from ..util.arrays import Array, after, before, classes, distinct, opens_run
from ..util.features import Schema
from .alignment import Alignment
from .index import Searcher
from .revision import MATCH_SCHEMA

VERSION_SCHEMA = Schema(("amended", "amended in its place", "amended by a cut", "amended by an addition"))
_UNLIKE, _ALIKE = 0.4, 0.7
"""The share of the shorter sentence's words that the other has."""
_MIN_COPIES, _COPIED, _MOST_STRUCK = 3, 0.75, 0.34
"""A new version is mostly copies. One that lacks more of the old than this is an excerpt."""


class Version(NamedTuple):
    rows: Array
    """`(sentences, VERSION_SCHEMA)`"""
    n_struck: Array
    """`(sentences,)`: how many sentences stood right before it in the old version, and are gone."""

    @classmethod
    def of(
        cls, document: Array, searcher: Searcher, copy: Array, alignment: Alignment, matches: Array
    ) -> "Version":
        """`copy` is each sentence's latest old copy, or -1.

        A sentence is amended as far as it replaces its closest match, in a copy of that one's document.
        """
        n, is_copy = len(copy), copy >= 0
        source = np.where(is_copy, copy, alignment.of_closest(alignment.old, n, -1))
        column = dict(zip(MATCH_SCHEMA.names, alignment.of_closest(matches, n).T))
        likeness = np.interp(
            np.maximum(column["held words"], column["kept words"]), [_UNLIKE, _ALIKE], [0, 1]
        )

        version = classes(document << 32 | searcher.origins(source)[0] + 1)[1]
        n_copied, size = np.bincount(version, is_copy)[version], np.bincount(document)[document]
        amended = ~is_copy * ~np.isin(source, copy) * likeness * np.sqrt(n_copied / (size - 0.5))
        follows = ~opens_run(document) & (before(source) >= 0) & (source == before(source) + 1)
        n_beside = np.add(follows, after(follows), dtype=float)
        has_added, has_dropped = column["added count"] > 0, column["dropped count"] > 0
        kinds = [np.ones(n), n_beside / 2, has_dropped & ~has_added, has_added & ~has_dropped]
        is_placed = is_copy | (amended > 0)
        is_version = (np.bincount(version, is_placed)[version] >= _COPIED * size) & (n_copied >= _MIN_COPIES)
        n_struck = _struck_out(source, version, is_copy & is_version, distinct(source[is_placed]))
        return cls(amended[:, None] * np.column_stack(kinds), n_struck)


def _struck_out(source: Array, version: Array, is_anchor: Array, kept: Array) -> Array:
    """Count the old sentences between the sources of two neighbouring anchors, less those `kept` elsewhere.

    What is gone from either end is not counted: reprints are cut there.
    """
    previous = before(source)
    is_gap = is_anchor & before(is_anchor) & ~opens_run(version) & (source > previous)
    n_gone = is_gap * (source - previous - (kept.searchsorted(source) - kept.searchsorted(previous)))
    total = np.bincount(version, n_gone)[version]
    return n_gone * (total <= _MOST_STRUCK * (total + np.bincount(version)[version]))
