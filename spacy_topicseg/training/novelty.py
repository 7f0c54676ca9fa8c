"""Fit the novelty model: which words are loose, then what is a revision, then what is new."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..novelty.alignment import Alignment
from ..novelty.features import NOVELTY_SCHEMA
from ..novelty.model import NoveltyModel, Reviser
from ..novelty.revision import (
    LOOSENESS_BITS,
    MATCH_SCHEMA,
    Exchanges,
    Wording,
    looseness_slots,
    match_features,
)
from ..novelty.statements import Kind, Statements
from ..text.lexicon import term_key
from ..util.arrays import Array, distinct
from ..util.network import Network
from .network import fit_network
from .samples import N_FOLDS

_SMOOTHING, _MIN_STORIES, _NEAR = 6, 3, 0.55


class AlignedPairs(NamedTuple):
    statements: Statements
    alignment: Alignment
    is_revision: Array
    """`(matches,)`"""
    story: Array
    """`(matches,)`: a number for each story."""


class Labelled(NamedTuple):
    rows: Array
    """`(sentences, NOVELTY_SCHEMA)`"""
    is_new: Array
    weight: float


def story_number(name: str) -> int:
    return term_key(name) % 2**30


def fit_reviser(sets: Sequence[AlignedPairs], counted: Sequence[Array]) -> Reviser:
    """Fit on the matches that `counted` marks.

    The network sees each through a table fitted without its fold.
    """
    tallies = np.sum([_tallies(each, mask) for each, mask in zip(sets, counted)], axis=0)
    keys, stories = np.concatenate([_substitutions(each, mask) for each, mask in zip(sets, counted)], axis=1)

    def without(fold: int | None) -> Wording:
        own, n_stories = np.unique(keys[stories % N_FOLDS != fold], return_counts=True)
        looseness = _looseness(tallies[np.arange(N_FOLDS) != fold].sum(axis=0))
        return Wording(looseness, own[n_stories > 1])

    rows, labels = [], []
    for fold in range(N_FOLDS):
        wording = without(fold)
        for each, mask in zip(sets, counted):
            own = mask & (each.story % N_FOLDS == fold)
            rows.append(match_features(each.statements, each.alignment, wording)[own])
            labels.append(each.is_revision[own])
    wanted = np.concatenate(labels)
    weights = fit_network(
        np.concatenate(rows), wanted, np.ones(len(wanted)), n_networks=2, noise=0.05, decay=0.05
    )
    return Reviser(without(None), Network(MATCH_SCHEMA, weights))


def _tallies(pairs: AlignedPairs, counted: Array) -> Array:
    """Return `(folds, 3, slots)`: in close rewordings, each code's stories, misses and expected misses."""
    statements, alignment = pairs.statements, pairs.alignment
    rows = match_features(statements, alignment, Wording())
    is_close = (
        np.minimum(*(rows[:, MATCH_SCHEMA.index[name]] for name in ("held words", "kept words"))) > _NEAR
    )
    match = np.append(alignment.match.repeat(2), alignment.old_match)
    codes = np.append(statements.codes[alignment.word], alignment.old_code)
    is_missed = ~np.append(alignment.is_held, alignment.is_kept)
    used = (counted & is_close & ~pairs.is_revision)[match]
    match, codes, is_missed = match[used], codes[used], is_missed[used]
    kind, story, size = codes & Kind.PAIR, pairs.story[match], 2**LOOSENESS_BITS
    expected = (np.bincount(kind, is_missed, 2) / np.bincount(kind, minlength=2).clip(1))[kind]
    # Each story has one vote on a code.
    cell = story << LOOSENESS_BITS | looseness_slots(codes)
    cells = distinct(cell)
    row = cells.searchsorted(cell)
    vote, place = 1 / np.bincount(row)[row] ** 0.75, story % N_FOLDS * size + looseness_slots(codes)
    sums = [np.bincount(place, vote * value, N_FOLDS * size) for value in (1, is_missed, expected)]
    return np.reshape(sums, (3, N_FOLDS, size)).transpose(1, 0, 2)


def _substitutions(pairs: AlignedPairs, counted: Array) -> Array:
    """Return `(2, n)`: the key of each exchange in a rewording of a word or two, once for each story."""
    exchanges = Exchanges.of(pairs.statements, pairs.alignment, 4)
    match = pairs.alignment.match[exchanges.added]
    kinds = (
        pairs.statements.codes[pairs.alignment.word[exchanges.added], 0]
        | pairs.alignment.old_code[exchanges.dropped]
    )
    used = (counted & ~pairs.is_revision)[match] & (kinds & (Kind.FIGURE | Kind.NEGATION | Kind.NAME) == 0)
    return np.unique([exchanges.key[used], pairs.story[match[used]]], axis=1)


def _looseness(tallies: Array) -> Array:
    stories, missed, expected = tallies
    prior = _SMOOTHING * expected / stories.clip(1)
    return np.log((missed + prior + 0.01) / (expected + prior + 0.01), dtype=np.float32) * (
        stories >= _MIN_STORIES
    )


def fit_novelty(reviser: Reviser, examples: Sequence[Labelled]) -> NoveltyModel:
    rows, labels = (np.concatenate([each[column] for each in examples]) for column in (0, 1))
    counts = np.repeat([each.weight for each in examples], [len(each.rows) for each in examples])
    return NoveltyModel(
        reviser, Network(NOVELTY_SCHEMA, fit_network(rows, labels, counts, epochs=5, noise=0.3))
    )
