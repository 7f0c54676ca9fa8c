"""Fit the models that read news, once without each part of the stories and once on them all.

Each model learns from what the earlier ones make of stories that they never saw.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
from amendment_examples import amendment_tasks
from corpora import N_PARTS
from junk_examples import more_for_filter
from labelled import labelled_tasks, succession_tasks
from news import FITTED_PARTS, LANGUAGES, part_of_story, pipeline
from novelty_examples import NoveltyExamples, sentences_at
from outcome_examples import outcome_tasks
from parallel_examples import fit_parallels, parallel_examples
from seam_examples import fit_seams, seam_examples
from summary_tasks import entries_of, fit_on

from spacy_topicseg.novelty.model import NoveltyModel
from spacy_topicseg.summarization.candidates.junk import JunkFilter
from spacy_topicseg.summarization.salience import parallels
from spacy_topicseg.summarization.salience.method import Salience
from spacy_topicseg.summarization.salience.model import SalienceModel
from spacy_topicseg.summarization.salience.reading import ReadingModel
from spacy_topicseg.text import seams
from spacy_topicseg.training.junk import fit_filter
from spacy_topicseg.training.labelled import Prepared, Read
from spacy_topicseg.training.reading import fit_reading
from spacy_topicseg.util.archive import SHIPPED

_WEIGHTS = {"reading": 2, "more": 1, "written": 1.4, "successions": 0.3, "asides": 0.3, "outcomes": 0.2}
_WEIGHTS |= {"amendments": 0.5}
"""The invented tasks are short, and stand for all the kinds of text that the corpora lack."""


def read_of(task: dict[str, Any]) -> Read:
    read = pipeline(task["lang"]).get_pipe("ilp_update_summarizer").training_example(task).read
    seams.seam_odds(read.task.layout)  # They are kept, and so stay those of the model that is in use.
    if "overtaken" in task:
        own = sentences_at(read.task.layout, task["new"], task["sentences"])
        read = replace(read, overtaken=own[np.array(task["overtaken"], dtype=int).reshape(-1, 2)])
    return replace(read, weight=_WEIGHTS[task["set"].partition("-")[2]])


class Without(NamedTuple):
    """Tells whether a fit may see a story."""

    part: int
    stories: frozenset[str] = frozenset()

    def __call__(self, story: str) -> bool:
        return part_of_story(story) != self.part and story not in self.stories


class NewsModels:
    def __init__(self, folder: Path) -> None:
        folds = list(map(Without, range(N_PARTS + 1)))
        self.seamed = list(seam_examples(folder))
        self.seams = [fit_seams([each for each in self.seamed if fold(each.story)]) for fold in folds]
        self.likes = list(parallel_examples(folder))
        self.parallels = [fit_parallels([each for each in self.likes if fold(each.story)]) for fold in folds]
        self._novelty_examples = NoveltyExamples(folder)
        self.novelty = list(map(self.fit_novelty, folds))
        with self.in_use(N_PARTS):
            entries, others = entries_of(folder), list(more_for_filter(folder))
        salience = [fit_on(each for each in entries if each.part in parts) for parts in FITTED_PARTS]
        amendments = [each for lang in LANGUAGES for each in amendment_tasks(lang)]
        reads = self._reads([*labelled_tasks(folder), *amendments[::2]])
        successions = self._reads([*succession_tasks(), *outcome_tasks()])
        reports = [each for each in successions if not each.is_lone_pair]  # A lone line may well be junk.
        self._marked = [*(each.for_filter() for each in reads + reports), *others]
        with self.in_use(N_PARTS):
            self.filters = list(map(self.fit_filter, folds))
        self._prepared, self._successions = (self._prepare(each, salience) for each in (reads, successions))
        self.methods = list(map(Salience, salience, map(self.fit_reading, folds)))

    def _reads(self, tasks: Iterable[dict[str, Any]]) -> list[Read]:
        reads = []
        for task in tasks:
            with self.in_use(part_of_story(task["story"])):
                reads.append(read_of(task))
        return reads

    def _prepare(self, reads: list[Read], salience: list[SalienceModel]) -> list[Prepared]:
        prepared = []
        for read in reads:
            part = part_of_story(read.story)
            task = replace(read.task, junk=self.filters[part](read.task.layout), junk_tells_headings=True)
            prepared.append(Prepared.of(replace(read, task=task), salience[part]))
        return prepared

    def fit_novelty(self, fold: Without) -> NoveltyModel:
        return self._novelty_examples.fit(fold.part, fold)

    def fit_filter(self, fold: Without) -> JunkFilter:
        return fit_filter([each for each in self._marked if fold(each.story)])

    def fit_reading(self, fold: Without) -> ReadingModel:
        examples, successions = (
            [each for each in own if fold(each.read.story)] for own in (self._prepared, self._successions)
        )
        return fit_reading(examples, successions=successions)

    @contextmanager
    def in_use(self, part: int, novelty: NoveltyModel | None = None) -> Iterator[None]:
        """Make the pipelines read text with the models that never saw a part."""
        for lang in LANGUAGES:
            pipeline(lang).get_pipe("topic_signature").judge = novelty or self.novelty[part]
        with (
            mock.patch.object(seams, "shipped_seams", lambda: self.seams[part]),
            mock.patch.object(parallels, "shipped_parallels", lambda: self.parallels[part]),
        ):
            yield

    def ship(self) -> None:
        (SHIPPED / "seams.npz").write_bytes(self.seams[-1].to_bytes(seams.SCHEMA))
        shipped = {"novelty": self.novelty, "junk": self.filters, "summarizer": self.methods}
        for name, models in (shipped | {"parallels": self.parallels}).items():
            (SHIPPED / f"{name}.npz").write_bytes(models[-1].to_bytes())
