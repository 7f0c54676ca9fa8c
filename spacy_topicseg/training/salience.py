"""Fit the default summarizer on tasks with reference summaries."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ..summarization.salience.concept_features import cover_of, worth
from ..summarization.salience.model import Evidence, SalienceModel
from ..summarization.task import Task
from ..text.background import slots
from ..text.cues import CUE_BITS, cue_features
from ..text.layout import Flag, Layout
from ..util.arrays import Array, Weights, distinct, find
from .cues import fit_cues, shared_cues
from .network import fit_network
from .samples import N_FOLDS, fold_of

_HIDDEN, _BATCH = 40, 1024
_CONCEPTS_A_TASK = 1200
_MIN_STORIES, _SMOOTHING = 4, 20


@dataclass(frozen=True)
class TrainingExample:
    evidence: Evidence
    concept_labels: Array
    """The share of the references that hold each concept."""
    sentence_labels: Array
    """The share of each sentence that the references hold."""
    story: str
    """Tasks about one story share their words, so they are never used to check each other."""
    weight: float = 1
    scale: float = 1
    """What the labels count for: a concept of a short reference is a larger part of it."""

    @classmethod
    def of(cls, task: Task, references: Sequence[Layout], story: str) -> "TrainingExample":
        evidence = Evidence.of(task)
        labels = np.mean([_held_by(reference, evidence) for reference in references], axis=0)
        cover, size = cover_of(task.layout, evidence.terms), worth(task.layout, evidence.terms)
        return cls(evidence, labels, cover @ (labels * size) / (cover @ size + 2), story)

    @property
    def fold(self) -> int:
        return fold_of(self.story)


def balanced(examples: Sequence[TrainingExample], weight: float = 1) -> list[TrainingExample]:
    """Scale tasks of one kind so that those with long references count for less."""
    sizes = np.array(
        [5 + each.concept_labels @ worth(each.evidence.task.layout, each.evidence.terms) for each in examples]
    )
    return [
        replace(each, weight=weight, scale=scale)
        for each, scale in zip(examples, np.sqrt(np.median(sizes) / sizes))
    ]


def _held_by(reference: Layout, evidence: Evidence) -> Array:
    """Tell how much of each concept a reference holds. Chinese is compared by pairs of characters."""
    layout, terms = evidence.task.layout, evidence.terms
    held = find(distinct(np.append(reference.words.term, reference.ngrams[2].key)), terms.key)[1].astype(
        float
    )
    pairs, is_han = set(pairwise(filter(str.isalnum, reference.text))), layout.words.has(Flag.HAN)
    starts, ends, text = layout.words.start.tolist(), layout.words.end.tolist(), layout.text
    for row in (is_han[terms.first_word] & is_han[terms.first_word + terms.size - 1]).nonzero()[0].tolist():
        word = terms.first_word[row]
        characters = (
            text[starts[word] : ends[word]]
            if terms.size[row] == 1
            else text[ends[word] - 1] + text[starts[word + 1]]
        )
        if len(characters) > 1:
            held[row] = sum(pair in pairs for pair in pairwise(characters)) / (len(characters) - 1)
    return held


def fit_salience(examples: Sequence[TrainingExample], base: SalienceModel | None = None) -> SalienceModel:
    """Fit the tables, then the sentence network, then the concept network; onward from `base` if given.

    The networks see each task through tables fitted without its fold, as they will see new text.
    """
    rng = np.random.default_rng(0)
    start = base.tables if base else np.zeros((2**CUE_BITS, 2), dtype=np.float32)
    tables = _tables_without_each_fold(examples, start)
    rows = [SalienceModel(tables[each.fold], {}, {}).sentence_rows(each.evidence) for each in examples]
    # A task counts the same however long it is, and its summary's few sentences come from the top.
    counts = [
        each.weight * each.evidence.task.size / np.sqrt(each.evidence.task.size.sum()) for each in examples
    ]
    labels = [each.sentence_labels for each in examples]
    sentence_network = _fit_network(
        examples, rows, labels, counts, base.sentence_network if base else None, epochs=12, noise=0.2
    )
    rows, labels, counts = [], [], []
    for each in examples:
        own, probability, concepts = SalienceModel(tables[each.fold], sentence_network, {}).concept_rows(
            each.evidence
        )
        # The concepts of the likelier sentences decide a summary, so they are drawn most often.
        interest = (probability / probability.max()) ** 2 @ concepts.cover * (concepts.weight > 0)
        drawn = (
            rng.random(len(own)) < _CONCEPTS_A_TASK * interest.clip(max=1) / interest.clip(max=1).sum()
        ).nonzero()[0]
        rows.append(own[drawn])
        labels.append(each.concept_labels[drawn])
        counts.append(each.weight * concepts.weight[drawn])
    concept_network = _fit_network(
        examples, rows, labels, counts, base.concept_network if base else None, epochs=8, noise=0.05
    )
    return SalienceModel(np.mean(tables, axis=0), sentence_network, concept_network)


def _tables_without_each_fold(examples: Sequence[TrainingExample], start: Array) -> list[Array]:
    n_tasks = Counter(each.story for each in examples)
    matrices = [cue_features(each.evidence.task.layout).tocsr() for each in examples]
    folds = np.repeat([each.fold for each in examples], [matrix.shape[0] for matrix in matrices])
    is_good = [
        each.sentence_labels >= max(0.05, np.quantile(each.sentence_labels, 0.85)) for each in examples
    ]
    features = shared_cues(matrices, [each.story for each in examples], _MIN_STORIES)
    labels = np.concatenate(is_good, dtype=np.float32)[:, None]
    tallies = np.zeros((N_FOLDS, 3, 2**CUE_BITS))
    for each in examples:
        terms = each.evidence.terms
        expected = (np.bincount(terms.size, each.concept_labels) / np.bincount(terms.size).clip(1))[
            terms.size
        ]
        for tally, amount in zip(tallies[each.fold], (np.ones(len(expected)), each.concept_labels, expected)):
            tally[slots(terms.key, CUE_BITS)] += amount / n_tasks[each.story]
    tables = []
    for fold in range(N_FOLDS):
        seen, held, expected = tallies.sum(axis=0) - tallies[fold]
        record = np.log((held + 1) / (expected + 1)) * (seen >= _MIN_STORIES / 2)
        cues = fit_cues(features, labels, folds[:, None] != fold, start[:, :1], penalty=_SMOOTHING)
        tables.append(np.column_stack([cues, start[:, 1] + record]).astype(np.float32))
    return tables


def _fit_network(
    examples: Sequence[TrainingExample],
    rows: list[Array],
    labels: list[Array],
    counts: list[Array],
    start: Weights | None,
    epochs: int,
    noise: float,
) -> Weights:
    inputs, wanted, count = (np.concatenate(each, dtype=np.float32) for each in (rows, labels, counts))
    hits = wanted * np.repeat([each.scale for each in examples], list(map(len, labels))).astype(np.float32)
    total = 1 - wanted + hits
    return fit_network(
        inputs,
        hits / total,
        count * total,
        start,
        hidden=_HIDDEN,
        epochs=epochs,
        noise=noise,
        decay=0.1,
        batch_size=_BATCH,
    )
