"""The examples behind the shipped junk filter and reading model."""

import calendar
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from corpora import records
from news import LANGUAGES, layout_of, part_of_story, pipeline, story_of

from spacy_topicseg.text.datelines import without_datelines
from spacy_topicseg.training.reading import N_FOLDS, Marked, Read, fold_of

_CLEAN = {
    "en": ("articles-en-bbc", "en-wiki-paragraphs", "en-papers", "en-meetings-summaries"),
    "zh": ("zh-gov-reports", "zh-sections", "zh-meetings-topics"),
}
_N_CLEAN, _N_MIXED, _N_POSTS, _N_FOOTED, _N_BRIEFS = 20, 300, 80, 120, 250
_N_BULLETINS, _DATED = {"en": 300, "zh": 80}, 0.25
Line = tuple[str, bool]
"""A text, and whether it is junk."""


def reading_tasks(folder: Path) -> list[dict[str, Any]]:
    return [
        {**task, "story": story_of(task["id"])}
        for lang in LANGUAGES
        for task in records(folder, f"{lang}-reading")
    ]


def read_of(task: dict[str, Any]) -> Read:
    return pipeline(task["lang"]).get_pipe("ilp_update_summarizer").training_example(task).read


def more_for_filter(folder: Path) -> Iterator[Marked]:
    """Yield clean text of other kinds; and news with our own lines among it, as pages, briefs and posts."""
    rng = random.Random(0)
    lines = [
        (line[2:], line[0] == "-")
        for line in Path(__file__).with_name("junk_lines.txt").read_text(encoding="utf-8").splitlines()
        if line[0] != "#"
    ]
    for lang in LANGUAGES:
        for name in _CLEAN[lang]:
            for record in rng.sample(found := records(folder, name), min(len(found), _N_CLEAN)):
                parts = record.get("paragraphs") or [p for each in record.get("segments", ()) for p in each]
                layout = layout_of(lang, ("\n\n".join(parts) or record["new"][0]["text"])[:5000])
                yield Marked(layout, np.where(layout.sentences.heading > 0, np.nan, 0), record["id"], 0.3)
        own = [line for line in lines if bool(re.search("[一-鿿]", line[0])) == (lang == "zh")]
        tasks = records(folder, f"{lang}-reading")
        for number in range(_N_MIXED + _N_POSTS):
            task = rng.choice(tasks)
            sound = [each for each in task["sentences"] if each not in task["junk"] + task["off_topic"]]
            first = rng.choice([0, rng.randrange(len(sound))])
            news = [
                (task["new"][d]["text"][a:b], False)
                for d, a, b in sound[first : first + rng.choice([1, 2, 3, 5, 9])]
            ]
            if lang == "zh" and number % 3 == 0:
                news = [
                    (clause, False)
                    for text, _ in news
                    for clause in re.split("[，。；：]", text)
                    if 3 < len(clause) < 22
                ]
            d, a, b = rng.choice(sound)
            subject = re.match(r"(?:\S+ ){0,6}[^\s，。,.]{0,16}", task["new"][d]["text"][a:b].strip())[0]
            # A line stays in one fold of the cues, so that the network sees it as it will see a new line.
            unseen = own[fold_of(story_of(task["id"])) :: N_FOLDS]
            extra = [
                (text.format(subject), label)
                for text, label in rng.sample(unseen, rng.choice([0, 0, 1, 2, 4, 7]))
            ]
            cut = rng.randint(0, len(extra))
            mixed = extra[:cut] + news + extra[cut:] + extra[: cut * (number % 5 == 0)]
            documents = [mixed] if number < _N_MIXED else [[line] for line in mixed]
            if mixed:
                yield _marked(lang, documents, story_of(task["id"]), rng)
        yield from _with_last_lines(lang, tasks, rng)
        yield from _briefs(lang, tasks, rng)
        yield from _bulletins(lang, folder, rng)


def _sound(task: dict[str, Any]) -> list[str]:
    places = (each for each in task["sentences"] if each not in task["junk"] + task["off_topic"])
    return [task["new"][d]["text"][a:b].strip() for d, a, b in places]


def _others(tasks: list[dict[str, Any]], story: str) -> list[dict[str, Any]]:
    """Return the tasks of the other stories in this one's part."""
    return [
        each
        for each in tasks
        if (own := story_of(each["id"])) != story and part_of_story(own) == part_of_story(story)
    ]


def _with_last_lines(lang: str, tasks: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield reports that all end alike: in a footer, taken from another story, or in their own news."""
    for number in range(_N_FOOTED):
        task, is_footer = rng.choice(tasks), number % 2 == 0
        story, size = story_of(task["id"]), rng.choice([4, 5, 8] if is_footer else [1, 2, 4, 8])
        if sources := _others(tasks, story) if is_footer else [task]:
            last = min(rng.choices(_sound(rng.choice(sources)), k=3), key=len)
            own, n = [(text, False) for text in _sound(task) if text != last], rng.choice([2, 2, 3, 4])
            yield _marked(
                lang, [[*own[i * size : (i + 1) * size], (last, is_footer)] for i in range(n)], story, rng
            )


def _briefs(lang: str, tasks: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield short, clean reports of several stories: having nothing in common makes none of them junk."""
    for _ in range(_N_BRIEFS):
        task, documents = rng.choice(tasks), []
        story = story_of(task["id"])
        for own in [task, *rng.choices([task, *_others(tasks, story)], k=rng.randrange(6))]:
            short = sorted(_sound(own), key=len)[: rng.choice([30, 60, 200])]
            texts = [text for text in _sound(own) if text in short]
            first = rng.choice([0, rng.randrange(len(texts))])
            documents.append([(text, False) for text in texts[first : first + rng.randint(1, 4)]])
        yield _marked(lang, documents, story, rng, [" " * (lang == "en"), "\n\n"])


def _bulletins(lang: str, folder: Path, rng: random.Random) -> Iterator[Marked]:
    """Yield reference summaries as clean reports: their sentences are short, and share few words."""
    tasks = records(folder, "en-single" if lang == "en" else "zh-update")
    for _ in range(_N_BULLETINS[lang]):
        story = story_of((task := rng.choice(tasks))["id"])
        same_part = (
            each
            for each in rng.sample(tasks, 40)
            if part_of_story(story_of(each["id"])) == part_of_story(story)
        )
        texts = [each["references"][0] for each in (task, *islice(same_part, rng.randrange(5)))]
        lines = [
            [line.strip(" .。") for line in re.split(r"\n|\. ", text) if line.strip(" .。")] for text in texts
        ]
        stop = "." if lang == "en" else "。"
        yield _marked(
            lang, [[(line + stop, False) for line in own] for own in lines], story, rng, [" ", "\n\n"]
        )


def _dated(line: Line, rng: random.Random) -> Line:
    """Captions end on a weekday. So must some of the news, or a lead would be taken for one."""
    text, is_junk = line
    if is_junk or rng.random() > _DATED or not re.search(r"[a-z]\.$", text):
        return line
    return f"{text[:-1]} on {rng.choice(calendar.day_name)}.", False


def _marked(
    lang: str,
    documents: list[list[Line]],
    story: str,
    rng: random.Random,
    joiners: Sequence[str] = ("\n\n", "\n\n", "\n"),
) -> Marked:
    tag = "#现场#" * (lang == "zh" and len(documents) > 1 and rng.random() < 0.6)
    joiner, documents = rng.choice(joiners), [[_dated(line, rng) for line in lines] for lines in documents]
    whole = layout_of(lang, [tag + joiner.join(text for text, _ in lines) for lines in documents])
    layout, is_junk, at = without_datelines(whole, whole.words.start), np.zeros(len(whole.text)), 0
    for text, label in (line for lines in documents for line in lines):
        at = whole.text.index(text, at)
        is_junk[at : at + len(text)] = label
        at += len(text)
    sentences = layout.sentences
    is_dateline = (sentences.heading > 0) & np.roll(~sentences.opens_paragraph, -1)
    return Marked(layout, np.where(is_dateline, 1, is_junk[sentences.end - 1]), story)
