"""The examples behind the shipped novelty model."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from amendment_examples import amended_pairs, amendment_tasks
from corpora import records
from labelled import labelled_tasks
from news import FITTED_PARTS, LANGUAGES, articles_by_story, layout_of, offsets_of, part_of_story
from outcome_examples import Update, outcome_updates, staged_pairs, succession_updates

from spacy_topicseg.doc.members import seconds_of
from spacy_topicseg.lang.script import join_sentences
from spacy_topicseg.novelty.counts import Counts
from spacy_topicseg.novelty.features import names_nothing
from spacy_topicseg.novelty.index import UNDATED, SentenceIndex
from spacy_topicseg.novelty.model import NoveltyModel, Reviser
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.training.novelty import AlignedPairs, Labelled, fit_novelty, fit_reviser, story_number
from spacy_topicseg.training.revisions import Pair, aligned, matches_within, revisions_of, single_rewordings
from spacy_topicseg.util.arrays import Array

_PAIR_SETS = {"en": ("headlines", "wikinli", "fever"), "zh": ("headlines",)}
_N_SINGLE, _VARIED_ONE_IN = 1500, 5
WEIGHTS = {"reading": 1, "large": 1, "unindexed": 0.4, "pair": 1.2, "edit": 1.8, "copy": 1, "parallel": 6}
WEIGHTS |= {"outcome": 1.5, "succession": 0.4, "amendment": 1.5, "lone amendment": 0.5}
_MISSED = {"outcome": 1.5, "amendment": 1.4, "lone amendment": 1.2}
"""To miss how a story ends, or how a rule has changed, costs so much more than to tell a rewording."""


class Task(NamedTuple):
    kind: str
    story: str
    layout: Layout
    old: Counts
    sentences: Array
    is_new: Array
    times: Array

    def labelled(self, reviser: Reviser) -> Labelled:
        rows, edits = reviser.evidence(self.layout, self.times, self.old)[:2]
        weights = WEIGHTS[self.kind] * np.where(self.is_new, _MISSED.get(self.kind, 1), 1)
        return Labelled(self.story, rows[self.sentences], edits.only(self.sentences), self.is_new, weights)


class NoveltyExamples:
    def __init__(self, folder: Path) -> None:
        rng = random.Random(0)
        sets, parts, tasks, self.staged = [], [], [], []
        for lang in LANGUAGES:
            read, stories = partial(layout_of, lang), articles_by_story(folder, lang)
            real = [
                p
                for story, own in stories.items()
                if len(own) > 1
                for p in matches_within(story, own, read, rng)
            ]
            real = list(dict.fromkeys(pair for pair in real if len(pair.old) + len(pair.new) < 800))
            self.staged += staged_pairs(folder, lang, [pair for pair in real if pair.is_near])
            pairs = real + [each for pair in real if pair.is_near for each in single_rewordings(pair, rng)]
            pairs += revisions_of(real, read, rng)
            pairs += amended_pairs(lang)
            statements, alignment, kept = aligned(pairs, read)
            pairs = [pairs[index] for index in kept]
            labels, numbers = np.array([(each.is_revision, story_number(each.story)) for each in pairs]).T
            sets.append(AlignedPairs(statements, alignment, labels > 0, numbers))
            parts.append(np.array([part_of_story(each.story) for each in pairs]))
            updates = [each for each in labelled_tasks(folder) if each["lang"] == lang and each["old"]]
            tasks += _reading_tasks(updates, stories, rng)
            # One sentence against another, which no task of several articles teaches.
            labelled = [
                Pair(each["old"], each["new"], not each["known"], each["old"])
                for name in _PAIR_SETS[lang]
                for each in records(folder, f"{lang}-pairs-{name}")[::3]
            ]
            close = [each for each in pairs if each.is_revision or (each.is_near and _overlap(each) > 0.7)]
            tasks += (_pair_task("pair", lang, each) for each in labelled)
            tasks += (_pair_task("edit", lang, each) for each in rng.sample(close, _N_SINGLE))

        for lang in LANGUAGES:
            tasks += _copy_tasks(
                [each for each in labelled_tasks(folder) if each["set"] == f"{lang}-written"]
            )
            tasks += (
                _update_task(lang, each) for each in (*outcome_updates(lang), *succession_updates(lang))
            )
            tasks += map(_amendment_task, amendment_tasks(lang))
            tasks += (_pair_task("lone amendment", lang, each) for each in amended_pairs(lang))
        # Each task is described by the reviser that never saw its story.
        self.revisers = [
            fit_reviser(sets, [np.isin(each, list(own)) for each in parts]) for own in FITTED_PARTS
        ]
        self.examples = [task.labelled(self.revisers[part_of_story(task.story)]) for task in tasks]

    def fit(self, part: int, is_fitted: Callable[[str], bool]) -> NoveltyModel:
        """Fit on the stories that `is_fitted` marks, with the reviser that never saw `part`."""
        examples = [each for each in self.examples if is_fitted(each.story)]
        return fit_novelty(
            self.revisers[part], examples, [each for each in self.staged if is_fitted(each.story)]
        )


def _overlap(pair: Pair) -> float:
    old, new = (
        {text[start : start + 3 + 2 * text.isascii()] for start in range(len(text))} for text in pair[:2]
    )
    return len(old & new) / len(new)


def _pair_task(kind: str, lang: str, pair: Pair) -> Task:
    layout, old = layout_of(lang, pair.new), Counts.indexed(layout_of(lang, pair.old))
    return Task(
        kind,
        pair.story,
        layout,
        old,
        np.zeros(1, int),
        np.array([pair.is_revision]),
        np.array([UNDATED]),
    )


def _update_task(lang: str, update: Update) -> Task:
    new, old = (layout_of(lang, [join_sentences(each)]) for each in (update.new, update.old))
    middles = [new.text.index(each) + len(each) // 2 for each in update.new]
    labels = new.sentences.start.searchsorted(middles, "right") - 1, np.array(update.is_new)
    return Task(update.kind, update.story, new, Counts.indexed(old), *labels, np.array([UNDATED]))


def _amendment_task(task: dict[str, Any]) -> Task:
    new, old = (layout_of(task["lang"], task[side]) for side in ("new", "old"))
    times, old_times = (seconds_of(each["date"] for each in task[side]) for side in ("new", "old"))
    is_new = np.array([each not in task["known"] for each in task["edited"]])
    rows = sentences_at(new, task["new"], task["edited"])
    return Task("amendment", task["story"], new, Counts.indexed(old, old_times), rows, is_new, times)


def _reading_tasks(
    tasks: list[dict[str, Any]], stories: dict[str, list[str]], rng: random.Random
) -> Iterator[Task]:
    """Yield each task as it is; and some with much unrelated reading added, and as format 1 holds them."""
    for number, task in enumerate(tasks):
        lang, story, part = task["lang"], task["story"], part_of_story(task["story"])
        layout = layout_of(lang, task["new"])
        old = Counts.indexed(layout_of(lang, task["old"]))
        places = [each for each in task["sentences"] if each not in task["junk"] + task["off_topic"]]
        labels = (
            sentences_at(layout, task["new"], places),
            np.array([each not in task["known"] for each in places]),
        )
        olds = {"reading": old}
        if number % _VARIED_ONE_IN == 0:
            others = [
                text
                for name, own in stories.items()
                if name != story and part_of_story(name) == part
                for text in own[:30]
            ]
            extra = layout_of(lang, rng.sample(others, min(len(others), rng.choice([10, 40, 120]))))
            olds["large"] = Counts.merge([Counts.indexed(extra), old])
            olds["unindexed"] = replace(old, index=SentenceIndex())
        times = seconds_of(each["date"] for each in task["new"])
        yield from (Task(kind, story, layout, own, *labels, times) for kind, own in olds.items())


def _copy_tasks(tasks: list[dict[str, Any]]) -> Iterator[Task]:
    """Teach when a copied stock sentence is about another event, which few tasks show.

    Those few count for more. Each of the others gives a line of news with an old sentence copied after it.
    """
    rng, updates = random.Random(1), [each for each in tasks if each["old"] and each["developments"]]
    for task in updates:
        lang, story = task["lang"], task["story"]
        read, layout = layout_of(lang, task["old"]), layout_of(lang, task["new"])
        old, stock = Counts.indexed(read), [read.plain_texts[row] for row in names_nothing(read).nonzero()[0]]
        told = [place for each in task["developments"] for place in each["places"]]
        if again := [place for place in told if _text_at(task, place) in stock]:
            rows, times = sentences_at(layout, task["new"], again), np.full(len(task["new"]), UNDATED)
            yield Task("parallel", story, layout, old, rows, np.ones(len(rows), dtype=bool), times)
        elif stock:
            other = rng.choice(updates)
            news = rng.choice(
                [_text_at(task, rng.choice(told))] * 2 + [_text_at(other, other["sentences"][0])]
            )
            layout = layout_of(lang, [join_sentences([news, *rng.sample(stock, min(2, len(stock)))])])
            rows = np.arange(len(layout.sentences))[-min(2, len(stock)) :]
            yield Task("copy", story, layout, old, rows, np.zeros(len(rows), dtype=bool), np.array([UNDATED]))


def _text_at(task: dict[str, Any], place: list[int]) -> str:
    return task["new"][place[0]]["text"][place[1] : place[2]]


def sentences_at(layout: Layout, documents: list[dict[str, Any]], places: list[list[int]]) -> Array:
    """Return the sentence that holds the middle of each place."""
    starts = offsets_of(layout, documents)
    return (
        layout.sentences.start.searchsorted([starts[index] + (a + b) // 2 for index, a, b in places], "right")
        - 1
    )
