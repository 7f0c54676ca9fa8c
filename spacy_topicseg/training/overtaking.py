"""Fit the model of overtaking."""

from collections.abc import Sequence

import numpy as np

from ..summarization.candidates.wording import N_WORDINGS, wording_of
from ..summarization.salience.overtaking import OVERTAKING_SCHEMA, SIDES, OvertakingModel, Successions
from ..summarization.salience.repeats import Pairs
from ..util.arrays import Array
from ..util.network import Network
from .cues import cues_without_each_fold
from .labelled import Prepared, Read
from .network import fit_network
from .samples import fold_of

_UNLABELLED_PAIR, _UNLABELLED_SHORT_PAIR = 0.05, 0.7
_LONG_TASKS_PAIR = 0.25
"""A long task has overtaken sentences that its labels miss, so its other pairs count for less."""
_KEPT_SHARES = (1, 0.6, 0.4)


def _trust(read: Read, found: Successions, is_true: Array) -> Array:
    """Return what each pair's label counts for.

    Where overtaking is not labelled, a development is not overtaken by a sentence that lacks it. In a short
    task, one that has it is taken to restate it.
    """
    if read.overtaken is not None:
        return np.maximum(is_true, 1 if read.is_short else _LONG_TASKS_PAIR) * min(1, read.weight)
    earlier, later = read.tells[found.earlier], read.tells[found.later]
    is_apart = ~(earlier & later).any(axis=1)
    return np.where(
        earlier.any(axis=1), _UNLABELLED_SHORT_PAIR if read.is_short else _UNLABELLED_PAIR * is_apart, 0
    )


def fit_overtaking(examples: Sequence[Prepared], pair_network: Network) -> OvertakingModel:
    """The wording is learnt from short tasks. A lone pair would show a passing state as one that holds."""
    reads = (each.read for each in examples)
    labelled = [
        each for each in reads if each.overtaken is not None and each.is_short and not each.is_lone_pair
    ]
    roles = [np.arange(len(each.tells))[:, None, None] == each.overtaken for each in labelled]
    tables, _ = cues_without_each_fold(
        (wording_of(each.task.layout) for each in labelled),
        np.concatenate([each.any(axis=1) for each in roles]),
        [each.story for each in labelled],
        np.zeros((N_WORDINGS, len(SIDES))),
        2.0,
    )
    rng, rows, labels, counts = np.random.default_rng(0), [], [], []
    for read, neighbours, others, _ in examples:
        pairs = neighbours.followed_by(others)
        sameness, cues = pair_network(pairs.rows), wording_of(read.task.layout) @ tables[fold_of(read.story)]
        # Short tasks are also seen without some sentences, or the best match would nearly always overtake.
        for share in _KEPT_SHARES if read.is_short and not read.is_lone_pair else (1,):
            is_kept = rng.random(len(cues)) < share
            own = is_kept[pairs.first] & is_kept[pairs.second]
            found = Successions.of(read.task, Pairs(*(each[own] for each in pairs)), sameness[own])
            is_true = read.overtakes(found.earlier, found.later)
            trust = _trust(read, found, is_true)
            rows.append(found.rows(cues)[trust > 0])
            labels.append(is_true[trust > 0])
            counts.append(trust[trust > 0])
    inputs, wanted, count = map(np.concatenate, (rows, labels, counts))
    weights = fit_network(inputs, wanted, count, hidden=32, n_networks=2, noise=0.05, decay=0.1)
    return OvertakingModel(np.mean(tables, axis=0), Network(OVERTAKING_SCHEMA, weights))
