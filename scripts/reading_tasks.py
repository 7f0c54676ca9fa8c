"""The examples behind the shipped junk filter and reading model."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from corpora import records
from news import LANGUAGES, layout_of, pipeline, story_of

from spacy_topicseg.text.datelines import without_datelines
from spacy_topicseg.training.reading import Marked, Read

_CLEAN = {
    "en": ("articles-en-bbc", "en-wiki-paragraphs", "en-papers", "en-meetings-summaries"),
    "zh": ("zh-gov-reports", "zh-sections", "zh-meetings-topics"),
}
_N_CLEAN, _N_MIXED, _N_POSTS = 20, 240, 80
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
            extra = rng.sample(own, rng.choice([0, 1, 3, 6, 9]))
            cut = rng.randint(0, len(extra))
            mixed = extra[:cut] + news + extra[cut:]
            documents = [mixed] if number < _N_MIXED else [[line] for line in mixed]
            if mixed:
                yield _marked(lang, documents, story_of(task["id"]), rng)


def _marked(lang: str, documents: list[list[Line]], story: str, rng: random.Random) -> Marked:
    tag = "#现场#" * (lang == "zh" and len(documents) > 1 and rng.random() < 0.6)
    joiner = rng.choice(["\n\n", "\n\n", "\n"])
    whole = layout_of(lang, [tag + joiner.join(text for text, _ in lines) for lines in documents])
    layout, is_junk, at = without_datelines(whole, whole.words.start), np.zeros(len(whole.text)), 0
    for text, label in (line for lines in documents for line in lines):
        at = whole.text.index(text, at)
        is_junk[at : at + len(text)] = label
        at += len(text)
    sentences = layout.sentences
    is_dateline = (sentences.heading > 0) & np.roll(~sentences.opens_paragraph, -1)
    return Marked(layout, np.where(is_dateline, 1, is_junk[sentences.end - 1]), story)
