"""Judge sentences by where or when they stand: a copy may say something new, and a new number nothing."""

import numpy as np

from ..text.headings import MARKED, is_numbered
from ..text.layout import Layout
from ..text.lines import heading_of, is_short
from ..util.arrays import Array, distinct, sums_before
from .alignment import Alignment
from .index import UNDATED, Searcher
from .statements import Kind, Statements

_MAX_COPIES, _MIN_CLAUSES = 64, 3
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
    # A heading that the document lacked may be an old one retitled, unless all since the last one is copied.
    # And a plain short line may be a caption.
    copied = distinct(searcher.copies(distinct(fingerprint), _MAX_COPIES)[1])
    is_unbroken = copied.searchsorted(copy) - copied.searchsorted(place[above]) == copy - place[above]
    own = fingerprint[heading[line]]
    was_there = np.isin(own + document.astype(np.uint64), label + home.astype(np.uint64))
    is_added = is_unbroken & (sentences.heading[heading[line]] == MARKED)
    result[line[is_latest & is_under_one & (was_there | is_added)]] = True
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


def renumbered(layout: Layout, statements: Statements, alignment: Alignment) -> Array:
    """Mark the matches that differ only in the number of their clause or heading.

    The number of a short item may be its rank.
    """
    may_be = layout.sentences.opens_paragraph & ~is_short(layout)
    for row in may_be.nonzero()[0].tolist():
        may_be[row] = is_numbered(layout.plain_texts[row].lstrip("# "), layout.rules)
    n, first = len(alignment.new), statements.edges[alignment.new]
    if may_be.sum() < _MIN_CLAUSES:
        return np.zeros(n, dtype=bool)
    is_figure = np.append(statements.codes[:, 0] & Kind.FIGURE, 0) > 0
    number = first + ~is_figure[first]  # It follows "Article" or 第.
    step = alignment.word - number[alignment.match]
    is_same = (alignment.is_held[:, 0] | (step == 0)) & (alignment.is_held[:, 1] | (step == 0) | (step == 1))
    return (
        may_be[alignment.new]
        & is_figure[number]
        & (np.bincount(alignment.match, ~is_same, n) == 0)
        & (np.bincount(alignment.old_match, ~alignment.is_kept, n) <= 3)  # the old number and its two pairs
    )
