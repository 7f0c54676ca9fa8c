"""Summarize with any method, offering it only the sentences that a summary may hold."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...novelty.model import CHANGED
from ...text.layout import Flag
from ...util.arrays import Array, classes, distinct, first_uses, group_maxima
from ..task import LIKELY_JUNK, SLIGHT_DOUBT, SURE_JUNK, Selection, SummaryMethod, Task, left_out
from .notes import note_on_cuts, note_on_doubts, note_on_tables, note_on_titles, titles_left_out
from .surface import first_copies

NO_NEWS = ("there is no text", "nothing is new", "nothing is new but code or tables")
"""The reasons for an empty summary that no budget would change."""
_LIKELY_KNOWN = 0.5
_RELATED, _UNRELATED, _WHOLE = 0.2, 0.35, 0.8


def select(task: Task, method: SummaryMethod) -> Selection:
    """Return the sentences in reading order, or none and a reason.

    A `note` tells the reader what else to know.
    """
    if task.junk_tells_headings and task.comparison.old.n_documents and (is_meant := _is_meant(task)).any():
        task = replace(task, junk=task.junk * np.where(is_meant, SLIGHT_DOUBT / 2, 1))
    is_open, reason = _allowed(task)
    if reason:
        none, is_on = is_open.nonzero()[0], task.size > 0
        notes = note_on_cuts(task, is_on, none) + note_on_titles(titles_left_out(task, is_on, none))
        return Selection(none, info={"reason": reason, "note": "; ".join(notes) or None})
    notes = ["nothing matches the query"] if task.query and not task.relevance.any() else []
    is_news = _may_be_news(task)
    is_unread = is_open & (task.verdicts.novelty >= _LIKELY_KNOWN)
    fits, is_on = task.cost <= task.budget, np.ones(len(task.cost), dtype=bool)
    # A doubt never empties a summary: the best of the doubtful sentences is given, with a word on it.
    if (is_unread & is_news).any():
        is_on = _is_on_the_story(task, is_unread & is_news)
        candidates = _without_copies(task, is_open & is_news & fits & is_on)
        selection = (
            method(task, candidates) if (is_unread & is_news)[candidates].any() else Selection(candidates[:0])
        )
    else:
        best = np.where(
            is_open & fits,
            task.verdicts.novelty * (1.2 - task.junk) * (2 - task.is_heading),
            -1,
        )
        selection = Selection((best == max(0, best.max())).nonzero()[0][:1])
        if len(selection.sentences) and not is_unread[selection.sentences[0]]:
            notes.append("this is probably known, but is the most novel sentence")
        elif len(selection.sentences) and task.junk[selection.sentences[0]] >= LIKELY_JUNK:
            notes.append("this may be a caption, a credit or the like, but nothing else is new")
        selection = Selection(_with_heading(task, selection.sentences))
    chosen = selection.sentences[task.order[selection.sentences].argsort()]
    # With an old collection or a query, all that is on its story counts as one.
    story = (
        np.where(is_on, -1, task.story)
        if task.comparison.old.n_documents or task.relevance.any()
        else task.story
    )
    untold = len({*story[is_unread & is_news].tolist()} - {*story[chosen].tolist()}) if len(chosen) else 0
    notes += left_out(untold, "other story", "other stories")
    notes += note_on_doubts(task, is_unread & is_on, chosen) + note_on_tables(task, is_on)
    notes += note_on_cuts(task, is_on, chosen)
    titles = note_on_titles(titles_left_out(task, is_on, chosen))
    note = "; ".join(filter(None, [*notes, selection.info.get("note"), *titles])) or None
    info: dict[str, object] = {"stories_left_out": untold}
    if not len(chosen):
        info["reason"] = (
            "no sentence holds a novel term"
            if (is_unread & is_news & fits).any()
            else "no new sentence fits the budget"
        )
    return replace(selection, sentences=chosen, info=info | selection.info | {"note": note})


def _is_meant(task: Task) -> Array:
    """Mark the lines that an editor has moved or amended. The default filter goes by looks alone.

    A bare name or a phone number looks like a credit. But a page's time stamp changes too, and is sure junk.
    """
    is_amended = (task.verdicts.status == CHANGED) & _is_in_an_edition(task)
    return task.is_moved | (is_amended & (task.junk < SURE_JUNK))


def _is_in_an_edition(task: Task) -> Array:
    """Mark the sentences of the documents that are mostly known."""
    return task.layout.document_mean(task.is_known) >= 0.5


def _with_heading(task: Task, chosen: Array) -> Array:
    both = np.append(task.heading[chosen], chosen)
    return both if (both >= 0).all() and task.cost[both].sum() <= task.budget else chosen


def _allowed(task: Task) -> tuple[Array, str | None]:
    allowed = np.ones(len(task.cost), dtype=bool)
    for mask, reason in _requirements(task):
        allowed &= mask
        if not allowed.any():
            return allowed, reason
    return allowed, None


def _requirements(task: Task) -> Iterator[tuple[Array, str]]:
    """Yield what a sentence must be, each with the reason to give if none is left."""
    layout = task.layout
    yield task.size > 0, "there is no text"
    yield ~task.is_known, "nothing is new"
    yield layout.sentences.is_prose, "nothing is new but code or tables"
    has_content = layout.per_sentence(layout.words.has(Flag.CONTENT | Flag.FIGURE | Flag.NEGATION)) > 0
    yield has_content | (task.comparison.old.n_documents > 0), "the text has only stop words"


def _may_be_news(task: Task) -> Array:
    """A heading is none, unless it was added to a document that is otherwise known."""
    layout, is_edited = task.layout, _is_in_an_edition(task)
    has_words = layout.per_sentence(~layout.words.has(Flag.FIGURE)) > 0
    has_words |= task.junk_tells_headings & (task.junk < SLIGHT_DOUBT)  # A figure alone may end a line above.
    return has_words & np.where(task.is_heading, is_edited & (task.junk < SURE_JUNK), task.junk < LIKELY_JUNK)


def _without_copies(task: Task, allowed: Array) -> Array:
    """Return the allowed sentences, each text once: where it stands first on the latest date.

    A copy in a document that quotes the whole of an earlier one, as a reply does, is not said anew.
    """
    times, copies = task.times[task.layout.document].view(np.int64), first_copies(task.layout)
    in_order = np.lexsort((task.order, ~times, _is_quoted(task, copies)))
    in_order = in_order[allowed[in_order]]
    return np.sort(in_order[first_uses(copies[in_order])[0]])


def _is_quoted(task: Task, copies: Array) -> Array:
    document, by_time = task.layout.document, task.order.argsort()
    original = np.zeros(len(copies), dtype=np.int64)
    firsts = by_time[first_uses(copies[by_time])[0]]
    original[copies[firsts]] = firsts
    source = document[original[copies]]
    pair, n_own = (
        classes(document << 32 | source)[1],
        np.bincount(document[firsts], minlength=document[-1] + 1),
    )
    return (source != document) & (np.bincount(pair)[pair] >= np.maximum(2, _WHOLE * n_own[source]))


def _is_on_the_story(task: Task, is_news: Array) -> Array:
    """Mark the stories that the query or the old collection is about; all, if it is about none."""
    story, words, old = task.story, task.layout.words, task.comparison.old
    if not story.any():
        return story == 0
    if task.relevance.any():
        affinity = group_maxima(story, task.relevance, story.max() + 1)
        is_on = affinity > 0.6
    else:
        # The share of a story's rare words, above all those that it repeats, that the old collection has.
        weight = words.has(Flag.CONTENT) * (task.background.rarity(words.term).clip(2, 7) - 2) + 1e-6
        own, is_seen = story[words.sentence], old.uses(words.term) > 0
        affinity = np.bincount(own, weight * is_seen, story.max() + 1) / np.bincount(
            own, weight, story.max() + 1
        ).clip(1)
        is_on = (affinity >= min(_RELATED / 2, _UNRELATED * affinity.max())) | (affinity.max() < _RELATED)
    return is_on[story] if is_on[distinct(story[is_news])].any() else story >= 0
