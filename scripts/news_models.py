"""Fit the models that read news, once without each part of the stories and once on them all.

Each model learns from what the earlier ones make of stories that they never saw.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

from corpora import N_PARTS
from news import LANGUAGES, part_of_story, pipeline
from novelty_examples import NoveltyExamples
from reading_tasks import more_for_filter, read_of, reading_tasks
from summary_tasks import entries_of, fit_on
from word_models import fit_seams

from spacy_topicseg.summarization.salience.method import Salience
from spacy_topicseg.text import seams
from spacy_topicseg.training.reading import Prepared, fit_filter, fit_reading
from spacy_topicseg.util.archive import SHIPPED

FITTED_PARTS = [set(range(N_PARTS)) - {part} for part in range(N_PARTS + 1)]
"""For each fit. The last leaves nothing out, and is shipped."""


class NewsModels:
    def __init__(self, folder: Path) -> None:
        self.seams = [fit_seams(folder, parts) for parts in FITTED_PARTS]
        self.novelty = list(map(NoveltyExamples(folder).fit, FITTED_PARTS))
        with self.in_use(N_PARTS):
            entries, others = entries_of(folder), list(more_for_filter(folder))
        salience = [fit_on(each for each in entries if each.part in parts) for parts in FITTED_PARTS]
        reads = []
        for task in reading_tasks(folder):
            with self.in_use(part_of_story(task["story"])):
                reads.append(read_of(task))
        marked = [*(each.for_filter() for each in reads), *others]
        self.filters = [
            fit_filter([each for each in marked if part_of_story(each.story) in parts])
            for parts in FITTED_PARTS
        ]
        prepared = []
        for read in reads:
            part = part_of_story(read.story)
            task = replace(read.task, junk=self.filters[part](read.task.layout))
            prepared.append(Prepared.of(replace(read, task=task), salience[part]))
        self.methods = [
            Salience(
                model, fit_reading([each for each in prepared if part_of_story(each.read.story) in parts])
            )
            for model, parts in zip(salience, FITTED_PARTS)
        ]

    @contextmanager
    def in_use(self, part: int) -> Iterator[None]:
        """Make the pipelines read text with the models that never saw a part."""
        for lang in LANGUAGES:
            pipeline(lang).get_pipe("topic_signature").judge = self.novelty[part]
        with mock.patch.object(seams, "shipped_seams", lambda: self.seams[part]):
            yield

    def ship(self) -> None:
        (SHIPPED / "seams.npz").write_bytes(self.seams[-1].to_bytes(seams.SCHEMA))
        for name, models in (("novelty", self.novelty), ("junk", self.filters), ("summarizer", self.methods)):
            (SHIPPED / f"{name}.npz").write_bytes(models[-1].to_bytes())
