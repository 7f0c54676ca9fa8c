"""Find the sentences that tell the same development, in any words."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from ...text.layout import Flag
from ...text.unit_terms import UnitTerms, keys_of, units_of
from ...text.vectors import entries, nearest_rows, unit_rows
from ...util.arrays import Array, distinct, opens_run
from ...util.features import Columns, Schema, prefixed
from ..task import Task

_NEIGHBOURS, _LEAST, _COMMONEST = 10, 0.06, 80
_CHANNELS = ("words", "pairs", "characters", "names", "figures", "unseen words")
PAIR_SCHEMA = Schema(
    (
        "company",
        *(f"{measure} {channel}" for channel in _CHANNELS for measure in ("shared", "most of", "least of")),
        *(
            "meaning",
            "same document",
            "adjacent",
            "shorter",
            "longer",
            "earlier",
            "later",
            "novelty gap",
            "Han share",
        ),
    )
)


class Pairs(NamedTuple):
    """Pairs of sentences, each once, the earlier first."""

    first: Array
    second: Array
    rows: Array
    """`(pairs, PAIR_SCHEMA)`"""


class Comparer:
    """Describes pairs of a task's sentences."""

    def __init__(self, task: Task) -> None:
        layout, n, background = task.layout, len(task.cost), task.background.suited_to(task.layout)
        terms, words, (vocabulary, index) = (
            UnitTerms.of(layout, layout.sentences.start),
            layout.words,
            layout.vocabulary,
        )
        uses = keys_of(words.term) | words.sentence.astype(np.uint64)
        is_unseen = words.has(Flag.CONTENT) & (task.comparison.old.uses(vocabulary) == 0)[index]
        figures, unseen = distinct(uses[words.has(Flag.FIGURE)]), distinct(uses[is_unseen])
        channels = (terms.words, terms.pairs, terms.characters, terms.names, figures, unseen)
        self._task, self._channel = (
            task,
            np.arange(len(channels)).repeat([len(distinct(keys_of(each))) for each in channels]),
        )
        self._terms = hstack([_weighted(each, background.rarity(each), n) for each in channels], "csr")
        self._totals = self._by_channel(self._terms)
        vectors = unit_rows(self._terms[:, : np.count_nonzero(self._channel < 3)])
        first, second, cosine = nearest_rows(vectors, _NEIGHBOURS, _LEAST, _COMMONEST)
        self._neighbours = np.minimum(first, second) << 32 | np.maximum(first, second)
        # Two wordings of one development are like the same other sentences, even if they share few words.
        rows = (np.append(each, np.arange(n)) for each in (first, second))
        self._company = unit_rows(
            csr_array((np.append(np.sqrt(cosine), np.full(n, 0.7)), tuple(rows)), (n, n))
        )
        meaning = background.meanings(terms)
        meaning = meaning - meaning.mean(axis=0) * (task.size / task.size.mean())[:, None] * (n > 20)
        self._meaning = meaning / (np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-3)

    def neighbours(self) -> Pairs:
        """Pair each sentence with those most like it."""
        return self._described(distinct(self._neighbours))

    def others_among(self, sentences: Array) -> Pairs:
        """Return the pairs of these sorted sentences that are no neighbours."""
        first, second = np.triu_indices(len(sentences), 1)
        return self._described(np.setdiff1d(sentences[first] << 32 | sentences[second], self._neighbours))

    def _by_channel(self, matrix: csr_array) -> Array:
        rows, terms, weight = entries(matrix)
        size = len(_CHANNELS)
        return np.bincount(rows * size + self._channel[terms], weight, matrix.shape[0] * size).reshape(
            -1, size
        )

    def _described(self, keys: Array) -> Pairs:
        task, first, second = self._task, keys >> 32, keys & 0xFFFFFFFF
        if not len(keys):
            return Pairs(first, second, np.zeros((0, len(PAIR_SCHEMA.names)), dtype=np.float32))
        shared, totals = (
            self._by_channel(self._terms[first].minimum(self._terms[second])),
            (self._totals[first], self._totals[second]),
        )
        sizes, offsets = (
            np.log1p(np.sort([each[first], each[second]], axis=0))
            for each in (task.size, task.offset.clip(max=1000))
        )
        is_together = task.layout.document[first] == task.layout.document[second]
        named: Columns = {
            prefixed("shared", _CHANNELS): np.log1p(shared),
            prefixed("most of", _CHANNELS): shared / (np.minimum(*totals) + 1),
            prefixed("least of", _CHANNELS): shared / (np.maximum(*totals) + 1),
            "company": np.sqrt(self._company[first].multiply(self._company[second]).sum(axis=1)),
            "meaning": np.vecdot(self._meaning[first], self._meaning[second]),
            "same document": is_together,
            "adjacent": is_together & (second - first == 1),
            ("shorter", "longer"): sizes.T,
            ("earlier", "later"): offsets.T,
            "novelty gap": np.abs(task.verdicts.novelty[first] - task.verdicts.novelty[second]),
            "Han share": task.layout.words.has(Flag.HAN).mean(),
        }
        return Pairs(first, second, PAIR_SCHEMA.stack(len(keys), named))


def _weighted(uses: Array, rarity: Array, n: int) -> csr_array:
    """Return `(sentences, terms)`. A term weighs less if it is common at large, or runs through the story."""
    column = opens_run(keys_of(uses)).cumsum() - 1
    frequency = np.bincount(column)
    weight = (0.5 + rarity.clip(max=8)) / 4 * np.log((n + 20) / frequency[column]) / np.log(n + 20)
    return csr_array((weight, (units_of(uses), column)), (n, len(frequency)))
