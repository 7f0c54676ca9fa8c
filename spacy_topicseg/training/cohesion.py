"""Fit the default segmenter: first its tables, then a network for each granularity."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack

from ..errors import InputError
from ..segmentation.cohesion.method import CUE_TARGETS, Cohesion, unit_features, unit_starts
from ..segmentation.cohesion.wording import Vocabulary
from ..segmentation.split import default_places
from ..text.background import Background
from ..text.cues import cue_features
from ..text.layout import Layout
from ..util.arrays import Array, distinct, find, look_up
from .background import fit_background
from .boundaries import Example, Schedule, Trainer, fit_network
from .cues import fit_cues
from .samples import N_FOLDS, Sample, Segmented, as_sample, joined_articles, varied_documents

Reader = Callable[[str], Layout]
FINE_TUNING = {
    "topic": Schedule(epochs=10, rate=1e-3, decay=0.1, noise=0.3),
    "section": Schedule(epochs=4, rate=5e-4, decay=0.1, noise=0.3),
}
_BLANK_EVERY = 20
"""One sample in so many is seen with no tables, as text of a third language will be."""


class Tables(NamedTuple):
    background: Background
    cues: Array
    """`(2**CUE_BITS, CUE_TARGETS)`"""


class FineTuner:
    """Trains one granularity's network a batch at a time, for `spacy train`. The tables stay as they are."""

    def __init__(self, method: Cohesion, granularity: str) -> None:
        self.method, self.granularity = method, granularity
        self.trainer = Trainer(method.network(granularity), FINE_TUNING[granularity])

    def update(self, labelled: Iterable[tuple[Layout, Sequence[int]]], dropout: float) -> float:
        """Take layouts with the offsets of their topics. One inside a unit counts for the nearest gap."""
        tables, batch = Tables(self.method.background, self.method.cue_weights), []
        for whole, offsets in labelled:
            for layout in whole.documents():
                gaps = layout.sentences.start[unit_starts(layout, default_places(layout))]
                own = [offset for offset in offsets if gaps[0] <= offset < layout.sentences.end[-1]]
                starts = sorted({gaps[0], *gaps[((gaps[1:] + gaps[:-1]) / 2).searchsorted(own)]})
                if example := example_of(layout, starts, tables, self.trainer.start.vocabulary):
                    batch.append(example)
        self.trainer.schedule = self.trainer.schedule._replace(dropout=dropout)
        return self.trainer.update(batch) if batch else 0.0

    def refresh(self) -> Cohesion:
        """Return the method with the weights that the model has now."""
        networks = self.method.networks | {self.granularity: self.trainer.network}
        self.method = replace(self.method, networks=networks, is_shipped=False)
        return self.method


def refit_cohesion(
    documents: Sequence[Segmented], granularity: str, read: Reader, base: Cohesion
) -> Cohesion:
    """Adapt one granularity of `base` to a user's documents.

    The background is counted anew if it does not know their language. Tables are also fitted without each
    fold. The network learns from those, and so learns how far to trust the tables on new text.
    """
    rng, n = random.Random(0), min(4 * len(documents) + 200, 20_000)
    samples = [as_sample(each.segments, each.fold) for each in documents]
    samples += varied_documents(documents, n, rng)
    if granularity == "topic":
        documents = [Segmented(each.id, [segment]) for each in documents for segment in each.segments]
        samples += joined_articles(documents, n, rng)
    parts = segment_layouts(documents, read)
    background, backgrounds = base.background, [base.background] * N_FOLDS
    if 2 * sum(background.suited_to(layout).is_blank for _, layout in parts) >= len(parts):
        background, backgrounds = fit_background([layout for _, layout in parts]), fold_backgrounds(parts)
    del parts
    cues = fold_cues(documents, read, base.cue_weights, [granularity in target for target in CUE_TARGETS])
    start = base.network(granularity)
    examples = list(
        examples_of(samples, read, lambda _, fold: Tables(backgrounds[fold], cues[fold]), start.vocabulary)
    )
    if not any(example.opens.any() for example in examples):
        raise InputError("there is no boundary between two paragraphs or sentences to learn from")
    networks = base.networks | {granularity: fit_network(examples, start, FINE_TUNING[granularity])}
    return Cohesion(background, np.mean(cues, axis=0), networks, base.has_version_1_terms)


def segment_layouts(documents: Sequence[Segmented], read: Reader) -> list[tuple[int, Layout]]:
    """Return the fold and the layout of each segment. A document that is listed twice counts once."""
    unique = {id(document): document for document in documents}.values()
    return [(each.fold, read("\n\n".join(segment))) for each in unique for segment in each.segments]


def fold_backgrounds(parts: Sequence[tuple[int, Layout]]) -> list[Background]:
    """Fit a background without each fold."""
    return [fit_background([layout for fold, layout in parts if fold != out]) for out in range(N_FOLDS)]


def common_words(kinds: Iterable[Sequence[Layout]], size: int) -> Array:
    """Return the sorted terms that are commonest in most kinds of text, and so are the subject of none."""
    counts = [
        np.unique(np.concatenate([each.words.term for each in kind]), return_counts=True) for kind in kinds
    ]
    terms = distinct(np.concatenate([own for own, _ in counts]))
    rates = [np.log(look_up(own, count / count.sum(), terms) + 1e-6) for own, count in counts]
    return np.sort(terms[np.argsort(-np.mean(rates, axis=0), kind="stable")[:size]])


def fold_cues(documents: Iterable[Segmented], read: Reader, start: Array, wanted: list[bool]) -> list[Array]:
    """Fit the `wanted` columns of the cue weights without each fold, onward from `start`."""
    matrices, tables = [], []
    for document in documents:
        sample = as_sample(document.segments, document.fold)
        layout = read(sample.text)
        n = len(layout.sentences)
        opens = np.bincount(layout.sentences.start.searchsorted(sample.starts), minlength=n + 1) > 0
        index, paragraph = np.arange(n), layout.sentences.opens_paragraph
        labels = [index == 0, index == n - 1, opens[:-1] & (index > 0), opens[1:]]
        # Most sentences are inside a paragraph and open nothing; a third of them teach enough.
        sides = [paragraph | (index % 3 == 0), np.append(paragraph[1:], True) | (index % 3 == 0)]
        has_sections = len(document.segments) > 1
        counted = [*sides, sides[0] & has_sections & (index > 0), sides[1] & has_sections & (index < n - 1)]
        matrices.append(cue_features(layout).tocsr())
        tables.append(np.column_stack([*labels, *counted, np.full(n, document.fold)]).astype(np.int8))
    features, table = vstack(matrices, format="csr"), np.concatenate(tables)
    targets, usable = table[:, :4].astype(np.float32), (table[:, 4:8] > 0) & wanted
    return [fit_cues(features, targets, usable & (table[:, 8:] != fold), start) for fold in range(N_FOLDS)]


def example_of(
    layout: Layout, starts: Sequence[int], tables: Tables, vocabulary: Vocabulary | None
) -> Example | None:
    """Describe a text whose topics open at the offsets `starts`. It is no example if one is inside a unit."""
    if not len(layout.words):
        return None
    firsts = unit_starts(layout, default_places(layout))
    units, found = find(layout.sentences.start[firsts], np.array(starts[1:], dtype=np.int64))
    if not found.all() or len(firsts) < 2:
        return None
    features = unit_features(layout, firsts, tables.background.suited_to(layout), tables.cues, vocabulary)
    compact = features._replace(
        units=features.units.astype(np.float16, order="C"), cells=features.cells.astype(np.float16, order="C")
    )
    return Example(compact, np.bincount(units, minlength=len(firsts)) > 0)


def examples_of(
    samples: Iterable[Sample],
    read: Reader,
    tables: Callable[[Layout, int], Tables],
    vocabulary: Vocabulary | None,
) -> Iterator[Example]:
    """Describe each sample, by the tables that `tables` gives for its layout and its fold."""
    for index, sample in enumerate(samples, 1):
        layout = read(sample.text)
        own = tables(layout, sample.fold)
        own = own if index % _BLANK_EVERY else own._replace(background=own.background.blank)
        if example := example_of(layout, sample.starts, own, vocabulary):
            yield example
