"""Find the copies of old sentences that now say something else, because of where or when they stand."""

import numpy as np

from ..text.headings import MARKED
from ..text.layout import Layout
from ..text.lines import heading_of, is_short
from ..util.arrays import Array, distinct, sums_before
from .index import UNDATED, Searcher

_MAX_COPIES = 64
_MONTH, _OPENING = 30 * 86_400, 8  # seconds; sentences


def moved_lines(layout: Layout, fingerprint: Array, searcher: Searcher) -> Array:
    """Mark the short lines that stood under another heading in the last old document that has them.

    An index does not know its headings, so they are the old copies of the new text's.
    """
    heading, result = heading_of(layout), np.zeros(len(fingerprint), dtype=bool)
    lines = (heading >= 0).nonzero()[0]
    line, copy = searcher.copies(fingerprint[lines], _MAX_COPIES)
    if not len(copy):
        return result
    line, document = lines[line], searcher.origins(copy)[0]
    sentences = layout.sentences
    is_heading = (sentences.heading > 0) & ~sentences.opens_document
    labels = distinct(fingerprint[np.append(heading[lines], is_heading.nonzero()[0])])
    label, place = searcher.copies(labels, _MAX_COPIES)
    if not len(place):
        return result
    label, place = labels[label[place.argsort()]], np.sort(place)
    above, home = place.searchsorted(copy) - 1, searcher.origins(place)[0]
    latest = np.zeros(len(result), dtype=np.int64)
    np.maximum.at(latest, line, document)
    is_latest, is_under_one = document == latest[line], (above >= 0) & (home[above] == document)
    # A plain short line may be a caption, so it counts only where that document had it too.
    own = fingerprint[heading[line]]
    was_there = np.isin(own + document.astype(np.uint64), label + home.astype(np.uint64))
    result[line[is_latest & is_under_one & (was_there | (sentences.heading[heading[line]] == MARKED))]] = True
    result[line[is_latest & is_under_one & (label[above] == own)]] = False
    return result


def recurring(layout: Layout, is_copy: Array, time: Array, copy_time: Array) -> Array:
    """Mark stock sentences, such as "All schools are closed", that follow news after a month unsaid."""
    is_dated = is_copy & (time != UNDATED) & (copy_time != UNDATED)
    is_news = ~is_copy & (layout.sentences.heading == 0)
    rank, n_news = (sums_before(each, layout.document) for each in (np.ones_like(time), is_news))
    return (
        is_dated
        & (time - copy_time * is_dated > _MONTH)
        & is_short(layout)
        & (n_news > 0)
        & (rank < _OPENING)
    )
