"""Fit the reading model on tasks with labelled sentences."""

from collections.abc import Sequence

import numpy as np

from ..summarization.candidates.surface import cues_of
from ..summarization.salience.reading import ReadingModel
from ..summarization.salience.reading_features import OUTPUTS, READING_SCHEMA, reading_features
from ..summarization.salience.repeats import PAIR_SCHEMA
from ..text.cues import CUE_BITS
from ..util.network import Network
from .cues import cues_without_each_fold
from .labelled import Prepared
from .network import fit_network
from .overtaking import fit_overtaking

_SHORT_TASKS_PAIR = 3
"""Long tasks have far more pairs, and would drown out the short ones."""


def fit_reading(
    examples: Sequence[Prepared], base: ReadingModel | None = None, successions: Sequence[Prepared] = ()
) -> ReadingModel:
    """`successions` are examples in which only overtaking is labelled."""
    pair_network, reads = _fit_pairs([*examples, *successions], base), [each.read for each in examples]
    targets = np.concatenate([each.targets for each in reads])
    start = base.cue_weights if base else np.zeros((2**CUE_BITS, len(OUTPUTS)))
    tables, folds = cues_without_each_fold(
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
    overtaking = base.overtaking if base else fit_overtaking([*examples, *successions], pair_network)
    return ReadingModel(np.mean(tables, axis=0), pair_network, Network(READING_SCHEMA, weights), overtaking)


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
