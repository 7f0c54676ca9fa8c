"""Fit the novelty model: which words are loose, then what is a revision, then what is new."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from scipy.special import logit

from ..novelty.alignment import Alignment
from ..novelty.edits import EDIT_BITS, Edits
from ..novelty.model import SCHEMA, NoveltyModel, Reviser, network_inputs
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
from ..util.network import Network, predict
from .cues import regress, shared_cues
from .network import fit_network
from .samples import N_FOLDS, fold_of

_SMOOTHING, _MIN_STORIES, _NEAR, _PENALTY = 6, 3, 0.55, 2.0


class AlignedPairs(NamedTuple):
    statements: Statements
    alignment: Alignment
    is_revision: Array
    """`(matches,)`"""
    story: Array
    """`(matches,)`: a number for each story."""


class Labelled(NamedTuple):
    story: str
    rows: Array
    """`(sentences, EVIDENCE_SCHEMA)`"""
    edits: Edits
    is_new: Array
    weights: Array


class Staged(NamedTuple):
    """Two statements on one matter."""

    story: str
    difference: csr_array
    """`(1, 2**EDIT_BITS)`: the bag of the second, less that of the first."""
    is_later: bool
    """If not, they say the same."""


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


def fit_novelty(reviser: Reviser, examples: Sequence[Labelled], staged: Sequence[Staged]) -> NoveltyModel:
    """The network sees each sentence's edits through weights fitted without its fold."""
    stories, blocks, edits, labels, counts = zip(*examples)
    fold = np.repeat(list(map(fold_of, stories)), list(map(len, blocks)))
    rows, is_new, count = map(np.concatenate, (blocks, labels, counts))
    added, dropped, likeness = zip(*edits)
    every = Edits(vstack(added, "csr"), vstack(dropped, "csr"), np.concatenate(likeness))
    sides = (shared_cues(side, stories, _MIN_STORIES) for side in (added, dropped))
    cues = hstack([side * scale[:, None] for side, scale in zip(sides, every.scales)], "csr")
    # A cue is fitted to what the other features leave unexplained.
    rough = fit_network(rows, is_new, count, hidden=4, n_networks=1, epochs=1)
    odds = logit(predict(rough, rows).clip(0.002, 0.998))
    tables, inputs = [], np.zeros((len(fold), len(SCHEMA.names)), dtype=np.float32)
    for number in range(N_FOLDS):
        own, stages = fold == number, _stages([each for each in staged if fold_of(each.story) != number])
        found = _regressed(cues[~own], is_new[~own], odds[~own]).reshape(2, 2**EDIT_BITS)
        tables.append(np.column_stack([stages, *found]))
        inputs[own] = network_inputs(rows[own], every.only(own), tables[-1])
    weights = fit_network(inputs, is_new, count, epochs=5, noise=0.3)
    return NoveltyModel(reviser, np.mean(tables, axis=0), Network(SCHEMA, weights))


def _stages(staged: Sequence[Staged]) -> Array:
    stories, differences, is_later = zip(*staged)
    return _regressed(shared_cues(differences, stories, 2), np.where(is_later, 1, 0.5), np.zeros(len(staged)))


def _regressed(features: csr_array, labels: Array, offset: Array) -> Array:
    used, weights = distinct(features.indices), np.zeros(features.shape[1], dtype=np.float32)
    weights[used] = regress(features[:, used], labels.astype(np.float32), offset, _PENALTY)
    return weights
