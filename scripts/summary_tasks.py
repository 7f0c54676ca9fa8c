"""The summary tasks behind the shipped summarizer."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from corpora import N_PARTS, part_of, records

import spacy_topicseg
from spacy_topicseg.evaluation.rouge import rouge
from spacy_topicseg.lang.script import count_words
from spacy_topicseg.summarization.salience.method import Salience
from spacy_topicseg.training.salience import TrainingExample, balanced, fit_salience

WEIGHTS = {"en-update": 2.5, "zh-update": 1.5, "en-multidoc": 1, "en-papers": 1, "zh-meetings": 2}
SINGLE_WEIGHTS = {"en-single": 0.4, "zh-single": 0.4}


class Entry(NamedTuple):
    kind: str
    part: int
    task: dict[str, Any]
    example: TrainingExample


def tasks_of(folder: Path) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Yield each task with its kind and part. All tasks of one story are in one part."""
    for name in WEIGHTS:
        tasks = records(folder, name)
        stories = [task["id"].split("/")[0] if name.endswith("update") else task["id"] for task in tasks]
        few = sorted(set(stories)) if len(set(stories)) <= N_PARTS else None
        for task, story in zip(tasks, stories):
            part = few.index(story) if few else part_of(story)
            yield name, part, {**task, "story": story}
            if name not in ("en-papers", "zh-meetings") and (single := _single_article(task)):
                yield f"{name[:2]}-single", part, {**single, "story": story}


def _single_article(task: dict[str, Any]) -> dict[str, Any] | None:
    """Make a task of the one short article that the references draw on most."""
    longest, budget = (1200, 70) if task["lang"] == "en" else (2000, 120)
    short = [each for each in task["new"] if 150 < count_words(each["text"]) < longest]
    if not short:
        return None
    best = max(
        short, key=lambda each: rouge(each["text"], task["references"], 2).recall / len(each["text"]) ** 0.3
    )
    return {**task, "new": [best], "old": [], "budget": budget}


def examples_of(folder: Path) -> list[Entry]:
    # Any method will do here, and this one needs no weights.
    config = {"components.ilp_update_summarizer.method.@misc": "spacy_topicseg.Mmr.v1"}
    summarizers = {
        lang: spacy_topicseg.load(lang, config=config).get_pipe("ilp_update_summarizer")
        for lang in ("zh", "en")
    }
    return [
        Entry(kind, part, task, TrainingExample.of(*summarizers[task["lang"]].training_example(task)))
        for kind, part, task in tasks_of(folder)
    ]


def fit_on(entries: Iterable[Entry]) -> Salience:
    entries = list(entries)
    kinds = (WEIGHTS | SINGLE_WEIGHTS).items()
    groups = (
        balanced([each.example for each in entries if each.kind == kind], weight) for kind, weight in kinds
    )
    return Salience(fit_salience([example for group in groups for example in group]))
