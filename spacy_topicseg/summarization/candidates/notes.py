"""Tell the reader what a summary leaves out, though it had room."""

from collections.abc import Sequence

import numpy as np

from ...lang.script import one_line
from ...stories.boilerplate import may_be_stub
from ...util.arrays import Array
from ..task import SLIGHT_DOUBT, SURE_JUNK, Task, left_out
from .surface import first_copies

_SPARE, _N_TITLES, _LONGEST_TITLE = 0.25, 5, 120
_RETITLED = 0.6
"""The share of a document that is known, if it is one that was read under another title."""


def note_on_doubts(task: Task, is_unread: Array, chosen: Array) -> list[str]:
    """Count the doubtful sentences that are left out, if the budget had room to spare for them.

    In an update, even sure junk counts: its reader will not look at the rest of the text.
    """
    room = task.budget - task.cost[chosen].sum()
    is_doubted = is_unread & ~task.is_heading & (task.junk > SLIGHT_DOUBT)
    is_doubted &= (task.junk < SURE_JUNK) | (task.comparison.old.n_documents > 0)
    copies = first_copies(task.layout)
    is_doubted &= (copies == np.arange(len(copies))) & ~np.isin(copies, copies[chosen])
    n = np.count_nonzero(is_doubted & (task.cost <= room))
    has_spare = room >= min(_SPARE * task.budget, task.cost[is_doubted].sum())
    return left_out(n * has_spare, "possible caption or advert", "possible captions or adverts")


def note_on_tables(task: Task, is_on: Array) -> list[str]:
    """Count the new tables and blocks of code in an update, or where they are most of the text."""
    is_untold = is_on & ~task.is_known & ~task.layout.sentences.is_prose & (task.size > 0)
    matters = task.comparison.old.n_documents > 0 or 2 * task.size[is_untold].sum() > task.size.sum()
    return left_out(is_untold.sum() * matters, "new table or block of code", "new tables or blocks of code")


def note_on_cuts(task: Task, is_on: Array, chosen: Array) -> list[str]:
    """Count what a new version has struck out. No sentence can tell that, and it may be the only news."""
    n = int(task.verdicts.n_struck[is_on].sum()) * (not _is_tight(task, chosen))
    return [
        f"{n} sentence{'s' * (n > 1)} of the version that was read {'are' if n > 1 else 'is'} gone"
    ] * bool(n)


def _is_tight(task: Task, chosen: Array) -> bool:
    return bool(task.budget - task.cost[chosen].sum() < _SPARE * task.budget)


def titles_left_out(task: Task, is_on: Array, chosen: Array) -> list[str]:
    """Return the unread titles that may be the news: their text is known, or is brief and lacks them."""
    layout, titles = task.layout, dict(task.unread_titles)
    if (
        _is_tight(task, chosen)
        or not len(task.cost)
        or not (task.comparison.old.n_documents or layout.document[-1])
    ):
        return []
    edges, sentences, found = layout.document_edges, layout.sentences, []
    is_headline = (task.is_heading & (task.verdicts.novelty > 0.5))[edges[:-1]]
    for row in (is_headline & ~np.isin(edges[:-1], chosen)).nonzero()[0].tolist():
        titles[row] = layout.plain_texts[edges[row]].lstrip("# ")
    for row, title in sorted(each for each in titles.items() if any(map(str.isalpha, each[1]))):
        first, end = edges[row] + is_headline[row], edges[row + 1]
        text = layout.text[sentences.start[first] : sentences.end[end - 1]] if first < end else ""
        is_retitled = task.is_known[edges[row] : end].mean() > _RETITLED and title not in text
        found += [title] if is_on[end - 1] and (is_retitled or may_be_stub(text, title)) else []
    return list(dict.fromkeys(found))


def note_on_titles(titles: Sequence[str]) -> list[str]:
    shown = [f"“{one_line(title[:_LONGEST_TITLE])}”" for title in titles[:_N_TITLES]]
    more = f" and {len(titles) - len(shown)} more" * (len(titles) > len(shown))
    return [f"new title{'s' * (len(titles) > 1)}: {', '.join(shown)}{more}"] * bool(titles)
