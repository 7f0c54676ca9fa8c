"""Judge sentences by where or when they stand: a copy may say something new, and a new number nothing."""

import re

import numpy as np

from ..text.headings import MARKED, is_list_item, is_numbered
from ..text.layout import Layout
from ..text.lines import heading_of, is_headline, is_short, section_of
from ..text.live_pages import reports
from ..util.arrays import Array, classes, distinct, group_maxima, opens_run, ranges, sums_before
from .alignment import Alignment
from .index import UNDATED, Searcher
from .statements import Kind, Statements

_MAX_COPIES, _MIN_CLAUSES = 64, 3
_DECIMAL, _BRACKETED = re.compile(r"((?:\d{1,3}\.)+)(\d{1,3})"), re.compile(r"[(（]\d\d?[)）]")
_RUNS_ON = re.compile(r"[A-Za-z]+ [\w.]*\w [a-z]|第\w{1,6}?(?:[条條章节節]|部分)\w")
"""A number that is part of its sentence, as in "Section 3 is closed" or 第三条跑道."""
_DAY = 86_400
_MONTH = 30 * _DAY
_OPENING, _BRIEF = 8, 6  # sentences


def moved(layout: Layout, fingerprint: Array, searcher: Searcher, is_renumbered: Array) -> Array:
    """Mark the sentences that stood under another heading in the last old document that has them.

    An index does not know its headings, so they are the old copies of the new text's.
    """
    heading, result = section_of(layout), np.zeros(len(fingerprint), dtype=bool)
    lines = (heading >= 0).nonzero()[0]
    line, copy = searcher.copies(fingerprint[lines], _MAX_COPIES)
    if not len(copy):
        return result
    line, document = lines[line], searcher.origins(copy)[0]
    sentences = layout.sentences
    is_heading = (sentences.heading > 0) & ~is_headline(layout)
    labels = distinct(fingerprint[np.append(heading[lines], is_heading.nonzero()[0])])
    label, place = searcher.copies(labels, _MAX_COPIES)
    if not len(place):
        return result
    label, place = labels[label[place.argsort()]], np.sort(place)
    above, home = place.searchsorted(copy) - 1, searcher.origins(place)[0]
    latest = group_maxima(line, document, len(result))
    is_latest, is_under_one = document == latest[line], (above >= 0) & (home[above] == document)
    # A plain short line may be a caption, so it counts only where that document had it too.
    own = fingerprint[heading[line]]
    was_there = np.isin(own + document.astype(np.uint64), label + home.astype(np.uint64))
    is_added = ((sentences.heading == MARKED) & ~is_renumbered)[heading[line]]
    is_added &= heading_of(layout)[line] >= 0  # Whole paragraphs say the same under a new name.
    result[line[is_latest & (was_there | (is_under_one & is_added))]] = True
    result[line[is_latest & is_under_one & (label[above] == own)]] = False
    return result


def follows_news(layout: Layout, is_copy: Array) -> Array:
    """Mark the sentences near the top of a document that come after one that is no copy."""
    is_news = ~is_copy & (layout.sentences.heading == 0)
    rank, n_news = (sums_before(each, layout.document) for each in (np.ones(len(is_copy)), is_news))
    return (n_news > 0) & (rank < _OPENING)


def belated(time: Array, old_time: Array) -> Array:
    """Tell whether each report was written within the week before an old one."""
    days = old_time // _DAY - time // _DAY
    return (time != UNDATED) & (days > 0) & (days <= 7)


def recurring(layout: Layout, is_copy: Array, time: Array, copy_time: Array) -> Array:
    """Mark stock sentences, such as "All schools are closed", that follow news after a month unsaid."""
    is_dated = is_copy & (time != UNDATED) & (copy_time != UNDATED)
    return (
        is_dated & (time - copy_time * is_dated > _MONTH) & is_short(layout) & follows_news(layout, is_copy)
    )


def reinstated(layout: Layout, time: Array, copy: Array, searcher: Searcher, new: Array, old: Array) -> Array:
    """Mark the copies in a brief notice that is given out again, after a related one: closed, open, closed.

    `new` and `old` are pairs of related sentences. The notice between may have been read, or be new too.
    """
    is_unread, copy_time = copy[new] < 0, searcher.origins(copy)[1]
    order = copy.argsort()
    first, end = (copy[order].searchsorted(old[is_unread], side) for side in ("left", "right"))
    pair, place = ranges(first, (end - first).clip(max=_MAX_COPIES))
    own = np.append(new, order[place])
    between = np.append(searcher.origins(old)[1], time[new[is_unread][pair]])
    is_between = (copy_time[own] != UNDATED) & (copy_time[own] < between) & (between < time[own])
    is_brief = np.bincount(layout.document, layout.sentences.heading == 0) <= _BRIEF
    return (np.bincount(own, is_between, len(time)) > 0) & is_brief[layout.document]


def entered_again(layout: Layout, wording: Array, is_copy: Array) -> Array:
    """Mark what a live page's unread entry says, though an earlier entry of the page has said it too."""
    report = reports(layout)
    if np.array_equal(report, layout.document.astype(np.int64) << 32):
        return np.zeros(len(report), dtype=bool)
    opening = np.maximum.accumulate(opens_run(report) * np.arange(len(report)))
    same = classes(wording + layout.document.astype(np.uint64))[1]
    last = group_maxima(same, np.arange(len(same)), len(same)).astype(np.int64)[same]
    return ~is_copy[opening] & (report[last] < report)


def renumbered(layout: Layout, statements: Statements, alignment: Alignment) -> Array:
    """Mark the matches that differ only in the number of their clause or heading."""
    may_be, n, first = _clauses(layout), len(alignment.new), statements.edges[alignment.new]
    if not may_be.any():
        return np.zeros(n, dtype=bool)
    is_figure = np.append(statements.codes[:, 0] & Kind.FIGURE > 0, False)
    number = first + ~is_figure[first]  # It follows "Article" or 第.
    step = alignment.word - number[alignment.match]
    is_same = (alignment.is_held[:, 0] | (step == 0)) & (alignment.is_held[:, 1] | (step == 0) | (step == 1))
    return (
        may_be[alignment.new]
        & is_figure[number]
        & (np.bincount(alignment.match, ~is_same, n) == 0)
        & (np.bincount(alignment.old_match, ~alignment.is_kept, n) <= 3)  # the old number and its two pairs
    )


def _clauses(layout: Layout) -> Array:
    """Mark the numbered headings and, if there are several, clauses.

    The number of a short item may be its rank, and "3.5 万人" is no clause unless there is a 3.4 or a 3.6.
    """
    rows = layout.sentences.opens_paragraph.nonzero()[0].tolist()
    texts = {row: layout.plain_texts[row].lstrip("# ") for row in rows}
    rows = [row for row in rows if is_numbered(texts[row], layout.rules) or _BRACKETED.match(texts[row])]
    rows = [row for row in rows if not _RUNS_ON.match(texts[row])]
    decimals = {row: (found[1], int(found[2])) for row in rows if (found := _DECIMAL.match(texts[row]))}
    beside = {(part, number + step) for part, number in decimals.values() for step in (-1, 1)}
    rows = [row for row in rows if row not in decimals or decimals[row] in beside]
    result = np.zeros(len(layout.sentences), dtype=bool)
    for row in rows:
        may_be_rank = is_short(layout)[row] and is_list_item(texts[row])
        result[row] = layout.sentences.heading[row] or (len(rows) >= _MIN_CLAUSES and not may_be_rank)
    return result
