"""Fit the weights that tell what a sentence reads like."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_array, csr_array, vstack
from scipy.special import expit

from ..util.arrays import Array, distinct
from ..util.linear import BITS, LinearModel
from .samples import N_FOLDS, fold_of

_MIN_STORIES = 3


def fit_cues(features: csr_array, labels: Array, counted: Array, base: Array, penalty: float = 4.0) -> Array:
    """Run a logistic regression for each column of `labels`, on the rows that `counted` marks in it.

    The weights are drawn towards `base`, so a column with no rows keeps those.
    """
    used = distinct(features.indices)
    result = base.astype(np.float32)
    for column in np.flatnonzero(counted.any(axis=0)):
        rows = counted[:, column].nonzero()[0]
        matrix = features[rows]
        result[used, column] += regress(
            matrix[:, used], labels[rows, column], matrix @ result[:, column], penalty
        )
    return result


def regress(matrix: csr_array, labels: Array, offset: Array, penalty: float) -> Array:
    """Return the weights of a logistic regression, whose log-odds are added to `offset`."""
    # Scaling each weight by how much it is used lets the search converge in few steps.
    scale = 1 / np.sqrt(penalty + 0.1 * np.bincount(matrix.indices, matrix.data**2, matrix.shape[1]))

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * scale
        odds = offset + matrix @ weights.astype(np.float32)
        value = np.sum(np.logaddexp(0, odds) - labels * odds, dtype=float) + penalty / 2 * weights @ weights
        return value, scale * (matrix.T @ (expit(odds) - labels) + penalty * weights)

    options = {"maxiter": 40, "maxcor": 5}
    return scale * minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options).x


def shared_cues(matrices: Sequence[csr_array], stories: Sequence[str], least: int) -> csr_array:
    """Stack the examples' features, without those of fewer than `least` stories: those are subjects."""
    used: dict[str, list[Array]] = {}
    for story, matrix in zip(stories, matrices):
        used.setdefault(story, []).append(matrix.indices)
    features = vstack(matrices, format="csr")
    n_stories = np.zeros(features.shape[1])
    for own in used.values():
        n_stories[np.concatenate(own)] += 1
    features.data *= n_stories[features.indices] >= least
    features.eliminate_zeros()
    return features


def fit_linear(tables: list[Array], labels: list[Array], penalty: float) -> LinearModel:
    """Fit a model of hashed features. The tables are `(n, features)` slots, and the labels `(n, outputs)`."""
    table, wanted = np.concatenate(tables), np.concatenate(labels, dtype=np.float32)
    edges = np.arange(len(table) + 1) * table.shape[1]
    features = csr_array((np.ones(table.size, np.float32), table.ravel(), edges), (len(table), 2**BITS))
    start = np.zeros((2**BITS, wanted.shape[1]))
    return LinearModel.of(fit_cues(features, wanted, np.ones(wanted.shape, dtype=bool), start, penalty))


def cues_without_each_fold(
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
