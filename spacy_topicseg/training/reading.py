"""Fit the junk filter and the reading model on tasks with labelled sentences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from ..evaluation.labels import Labels, Place
from ..summarization.candidates.junk import JUNK_SCHEMA, JunkFilter, is_foreign, junk_features
from ..summarization.candidates.surface import cues_of
from ..summarization.candidates.wording import N_WORDINGS, wording_of
from ..summarization.ilp.concepts import Concepts
from ..summarization.salience.model import Evidence, SalienceModel
from ..summarization.salience.overtaking import OVERTAKING_SCHEMA, SIDES, OvertakingModel, Successions
from ..summarization.salience.reading import ALL_COMPARED, ReadingModel
from ..summarization.salience.reading_features import OUTPUTS, READING_SCHEMA, reading_features
from ..summarization.salience.repeats import PAIR_SCHEMA, Comparer, Pairs
from ..summarization.task import Task
from ..text.cues import CUE_BITS
from ..text.layout import Layout
from ..text.lexicon import term_key
from ..util.arrays import Array
from ..util.network import Network
from .cues import fit_cues, shared_cues
from .network import fit_network
from .samples import N_FOLDS

_MIN_STORIES, _UNLABELLED_PAIR, _UNLABELLED_SHORT_PAIR = 3, 0.05, 0.7
_KEPT_SHARES = (1, 0.6, 0.4)
_LONG_TASKS_PAIR = 0.25
"""A long task has overtaken sentences that its labels miss, so its other pairs count for less."""
_SHORT_TASKS_PAIR = 3
"""Long tasks have far more pairs, and would drown out the short ones."""


class Marked(NamedTuple):
    """An example for the filter."""

    layout: Layout
    is_junk: Array
    """`(sentences,)`; NaN where that is not known."""
    story: str
    weight: float = 1


@dataclass(frozen=True)
class Read:
    """An example for the reading model."""

    task: Task
    tells: Array
    """`(sentences, developments)`"""
    weights: Array
    """`(developments,)`"""
    marked: dict[str, Array]
    story: str
    weight: float = 1
    overtaken: Array | None = None
    """`(pairs, 2)`: each sentence that a later one overtakes, with that one. None if that is not labelled."""

    @classmethod
    def of(cls, task: Task, offsets: Array, labels: Labels, story: str) -> "Read":
        """`offsets` is where each new document starts in the layout's text."""
        sentences = task.layout.sentences

        def covered(places: list[Place]) -> Array:
            """Return the characters of each sentence that the places hold."""
            extents = np.array(
                [(offsets[document] + start, offsets[document] + end) for document, start, end in places]
            ).reshape(-1, 2)
            return (
                np.minimum(extents[:, 1], sentences.end[:, None])
                - np.maximum(extents[:, 0], sentences.start[:, None])
            ).clip(0)

        size = sentences.end - sentences.start
        tells = [
            (2 * covered(each.places) > [end - start for _, start, end in each.places]).any(axis=1)
            for each in labels.developments
        ]
        marked = {
            kind: (covered(places).sum(axis=1) / size).clip(max=1) for kind, places in labels.marked.items()
        }
        return cls(
            task, np.transpose(tells), np.array([each.weight for each in labels.developments]), marked, story
        )

    @property
    def targets(self) -> Array:
        """`(sentences, OUTPUTS)`"""
        importance = (self.tells @ self.weights / (1.3 * self.weights.max())).clip(max=1)
        return np.column_stack(
            [importance, *(self.marked[kind] for kind in ("off_topic", "dependent", "known"))]
        )

    @property
    def is_short(self) -> bool:
        return len(self.tells) <= ALL_COMPARED

    def overtakes(self, earlier: Array, later: Array) -> Array:
        """Mark the pairs that are labelled so."""
        return np.isin(earlier << 32 | later, [] if self.overtaken is None else self.overtaken @ [1 << 32, 1])

    def for_filter(self) -> Marked:
        return Marked(self.task.layout, self.marked["junk"], self.story, self.weight)


def fold_of(story: str) -> int:
    return term_key(story) % N_FOLDS


def _cues_without_each_fold(
    features: Iterable[coo_array], labels: Array, stories: Sequence[str], start: Array, penalty: float
) -> tuple[list[Array], list[int]]:
    """Return a table fitted without each fold, and each example's fold. NaN labels are passed over."""
    matrices, folds = [each.tocsr() for each in features], list(map(fold_of, stories))
    table = shared_cues(matrices, stories, min(_MIN_STORIES, len(set(stories))))
    fold = np.repeat(folds, [matrix.shape[0] for matrix in matrices])
    wanted, is_known = np.nan_to_num(labels).astype(np.float32), ~np.isnan(labels)
    return [
        fit_cues(table, wanted, is_known & (fold[:, None] != each), start, penalty) for each in range(N_FOLDS)
    ], folds


def fit_filter(examples: Sequence[Marked], base: JunkFilter | None = None) -> JunkFilter:
    """The network sees each example through cues fitted without its fold, as it will see new text."""
    labels = np.concatenate([each.is_junk for each in examples])
    start = base.cue_weights[:, None] if base else np.zeros((N_WORDINGS, 1))
    layouts, stories = [each.layout for each in examples], [each.story for each in examples]
    tables, folds = _cues_without_each_fold(map(wording_of, layouts), labels[:, None], stories, start, 1.0)
    rows = np.concatenate([junk_features(layout, tables[fold][:, 0]) for layout, fold in zip(layouts, folds)])
    counts, is_known = (
        np.repeat([each.weight for each in examples], [len(each.is_junk) for each in examples]),
        ~np.isnan(labels),
    )
    weights = fit_network(
        rows[is_known],
        labels[is_known],
        counts[is_known],
        base.network.weights if base else None,
        hidden=48,
        noise=0.08,
        decay=0.1,
    )
    return JunkFilter(
        np.mean(tables, axis=0)[:, 0],
        Network(JUNK_SCHEMA, weights),
        knows_headings=base is None or base.knows_headings,
        knows_a_third_language=bool(base and base.knows_a_third_language)
        or 2 * sum(map(is_foreign, layouts)) >= len(layouts),
    )


class Prepared(NamedTuple):
    """An example with all that no fit of the reading model changes."""

    read: Read
    neighbours: Pairs
    others: Pairs
    """The other pairs of sentences that tell a development; in a short task, all the others."""
    inputs: tuple[Evidence, Concepts, Array]

    @classmethod
    def of(cls, read: Read, salience: SalienceModel) -> "Prepared":
        evidence = Evidence.of(read.task)
        concepts, scores = salience(evidence)
        comparer = Comparer(evidence, scores)
        return cls(
            read,
            comparer.neighbours(),
            comparer.others_among(np.flatnonzero(read.tells.any(axis=1) | read.is_short)),
            (evidence, concepts, scores),
        )


def fit_reading(
    examples: Sequence[Prepared], base: ReadingModel | None = None, successions: Sequence[Prepared] = ()
) -> ReadingModel:
    """`successions` are examples in which only overtaking is labelled."""
    pair_network, reads = _fit_pairs([*examples, *successions], base), [each.read for each in examples]
    targets = np.concatenate([each.targets for each in reads])
    start = base.cue_weights if base else np.zeros((2**CUE_BITS, len(OUTPUTS)))
    tables, folds = _cues_without_each_fold(
        (cues_of(each.task.layout) for each in reads), targets, [each.story for each in reads], start, 4.0
    )
    rows = [
        reading_features(*inputs, pairs, pair_network(pairs.rows), cues_of(read.task.layout) @ tables[fold])
        for (read, pairs, _, inputs), fold in zip(examples, folds)
    ]
    counts = np.concatenate(
        [np.outer(each.weight * (1 - 0.7 * each.marked["junk"]), [3, 1, 1, 1.5]) for each in reads]
    )
    weights = fit_network(
        np.concatenate(rows),
        targets,
        counts,
        base.network.weights if base else None,
        hidden=40,
        n_networks=4,
    )
    overtaking = base.overtaking if base else _fit_overtaking([*examples, *successions], pair_network)
    return ReadingModel(np.mean(tables, axis=0), pair_network, Network(READING_SCHEMA, weights), overtaking)


def _trust(read: Read, found: Successions) -> Array:
    """Return what each pair's label counts for.

    Where overtaking is not labelled, a development is not overtaken by a sentence that lacks it. In a short
    task, one that has it is taken to restate it.
    """
    if read.overtaken is not None:
        is_true = read.overtakes(found.earlier, found.later)
        return np.maximum(is_true, 1 if read.is_short else _LONG_TASKS_PAIR) * min(1, read.weight)
    earlier, later = read.tells[found.earlier], read.tells[found.later]
    is_apart = ~(earlier & later).any(axis=1)
    return np.where(
        earlier.any(axis=1), _UNLABELLED_SHORT_PAIR if read.is_short else _UNLABELLED_PAIR * is_apart, 0
    )


def _fit_overtaking(examples: Sequence[Prepared], pair_network: Network) -> OvertakingModel:
    """The wording is learnt from short tasks. A lone pair would show a passing state as one that holds."""
    reads = (each.read for each in examples)
    labelled = [
        each for each in reads if each.overtaken is not None and each.is_short and len(each.tells) > 2
    ]
    roles = [np.arange(len(each.tells))[:, None, None] == each.overtaken for each in labelled]
    tables, _ = _cues_without_each_fold(
        (wording_of(each.task.layout) for each in labelled),
        np.concatenate([each.any(axis=1) for each in roles]),
        [each.story for each in labelled],
        np.zeros((N_WORDINGS, len(SIDES))),
        2.0,
    )
    rng, rows, labels, counts = np.random.default_rng(0), [], [], []
    for read, neighbours, others, _ in examples:
        pairs, cues = (
            neighbours.followed_by(others),
            wording_of(read.task.layout) @ tables[fold_of(read.story)],
        )
        sameness = pair_network(pairs.rows)
        # Short tasks are also seen without some sentences, or the best match would nearly always overtake.
        for share in _KEPT_SHARES if 2 < len(cues) <= ALL_COMPARED else (1,):
            is_kept = rng.random(len(cues)) < share
            own = is_kept[pairs.first] & is_kept[pairs.second]
            found = Successions.of(read.task, Pairs(*(each[own] for each in pairs)), sameness[own])
            trust = _trust(read, found)
            rows.append(found.rows(cues)[trust > 0])
            labels.append(read.overtakes(found.earlier, found.later)[trust > 0])
            counts.append(trust[trust > 0])
    inputs, wanted, count = map(np.concatenate, (rows, labels, counts))
    weights = fit_network(inputs, wanted, count, hidden=32, n_networks=2, noise=0.05, decay=0.1)
    return OvertakingModel(np.mean(tables, axis=0), Network(OVERTAKING_SCHEMA, weights))


def _fit_pairs(examples: Sequence[Prepared], base: ReadingModel | None) -> Network:
    """Learn from the pairs in which a sentence tells a development. A later state is the same one."""
    rows, labels, counts = [], [], []
    for read, pairs in ((each.read, own) for each in examples for own in (each.neighbours, each.others)):
        first, second = read.tells[pairs.first], read.tells[pairs.second]
        n_telling = np.sign(first.sum(axis=1)) + np.sign(second.sum(axis=1))
        rows.append(pairs.rows[n_telling > 0])
        is_same = (first & second).any(axis=1) | read.overtakes(*read.task.in_order(*pairs[:2]))
        labels.append(is_same[n_telling > 0])
        counts.append(
            read.weight * (_SHORT_TASKS_PAIR if read.is_short else 1) * n_telling[n_telling > 0] ** 3
        )
    if base and not sum(map(len, rows)):
        return base.pair_network
    inputs, wanted, count = map(np.concatenate, (rows, labels, counts))
    start = base.pair_network.weights if base else None
    return Network(
        PAIR_SCHEMA,
        fit_network(
            inputs,
            wanted,
            count,
            start,
            hidden=48,
            n_networks=1,
            epochs=4 if base else 10,
            noise=0.05,
            decay=0.1,
        ),
    )
