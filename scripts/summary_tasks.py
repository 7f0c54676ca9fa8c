"""The tasks with reference summaries, behind the summarizer's salience model."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from corpora import records
from news import part_of_story, pipeline, story_of

from spacy_topicseg.evaluation.rouge import rouge
from spacy_topicseg.lang.script import count_words
from spacy_topicseg.summarization.salience.model import SalienceModel
from spacy_topicseg.training.salience import TrainingExample, balanced, fit_salience

WEIGHTS = {
    **{"en-update": 2.5, "zh-update": 1.5, "en-multidoc": 1, "en-papers": 1, "zh-meetings": 2},
    **{"en-single": 1.1, "en-meetings-summaries": 1, "zh-single": 0.4},
}


class Entry(NamedTuple):
    kind: str
    part: int
    task: dict[str, Any]
    example: TrainingExample


def tasks_of(folder: Path) -> Iterator[tuple[str, int, dict[str, Any]]]:
    """Yield each task with its kind and part. All tasks of one story are in one part."""
    for name in (name for name in WEIGHTS if name != "zh-single"):
        for task in records(folder, name):
            # The meetings of one series differ only in their last letters.
            story = (
                story_of(task["id"]) if name.endswith(("update", "multidoc")) else task["id"].rstrip("abcd")
            )
            yield name, part_of_story(story), {**task, "story": story}
            if name == "zh-update" and (single := _single_article(task)):
                yield "zh-single", part_of_story(story), {**single, "story": story}


def _single_article(task: dict[str, Any]) -> dict[str, Any] | None:
    """Make a task of the one short article that the references draw on most."""
    short = [each for each in task["new"] if 150 < count_words(each["text"]) < 2000]
    if not short:
        return None
    best = max(
        short, key=lambda each: rouge(each["text"], task["references"], 2).recall / len(each["text"]) ** 0.3
    )
    return {**task, "new": [best], "old": [], "budget": 120}


def entries_of(folder: Path) -> list[Entry]:
    entries = []
    for kind, part, task in tasks_of(folder):
        example = pipeline(task["lang"]).get_pipe("ilp_update_summarizer").training_example(task)
        entries.append(
            Entry(kind, part, task, TrainingExample.of(example.task, example.references, example.story))
        )
    return entries


def fit_on(entries: Iterable[Entry]) -> SalienceModel:
    entries = list(entries)
    groups = (
        balanced([each.example for each in entries if each.kind == kind], weight)
        for kind, weight in WEIGHTS.items()
    )
    return fit_salience([example for group in groups for example in group])
