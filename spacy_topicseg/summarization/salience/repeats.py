"""Find the sentences that tell the same development, in any words."""

from typing import NamedTuple

import numpy as np

from ...text.layout import Flag
from ...text.live_pages import reports
from ...text.unit_terms import UnitTerms, keys_of, units_of
from ...text.vectors import entries, nearest_rows, weighted_cells
from ...util.arrays import Array, distinct, find, opens_run
from ...util.features import Columns, Schema, prefixed
from ..candidates.meaning import sentence_terms
from ..candidates.surface import leans_back
from ..task import Task
from .model import Evidence

_NEIGHBOURS, _LEAST, _COMMONEST = 10, 0.06, 80
_CHANNELS = ("words", "pairs", "characters", "names", "figures", "unseen words")
_N_IN_COSINE, _COMPANY = 3, len(_CHANNELS)
_BORROWED = ("centrality", "word documents", "word unseen", "has quote", "share of figure")
_OF_EACH = ("novelty", "salience", "closest", "cosine over closest", *_BORROWED)
PAIR_SCHEMA = Schema(
    (
        "company",
        *(f"{measure} {channel}" for channel in _CHANNELS for measure in ("shared", "most of", "least of")),
        *("meaning", "same document", "adjacent", "shorter", "longer", "earlier", "later"),
        *("novelty gap", "Han share", "nearness", "same paragraph", "leans back", "documents", "sentences"),
        *prefixed("lower", _OF_EACH),
        *prefixed("higher", _OF_EACH),
    )
)


class Pairs(NamedTuple):
    """Pairs of sentences, each once, the earlier first."""

    first: Array
    second: Array
    rows: Array
    """`(pairs, PAIR_SCHEMA)`"""

    def followed_by(self, others: "Pairs") -> "Pairs":
        return Pairs(*map(np.concatenate, zip(self, others)))


class Comparer:
    """Describes pairs of a task's sentences."""

    def __init__(self, evidence: Evidence, salience: Array) -> None:
        task = self._task = evidence.task
        n, terms = len(task.cost), sentence_terms(task.layout)
        sentence, column, channel, weight = _weighted_uses(task, terms)
        self._totals = np.bincount(sentence * _COMPANY + channel, weight, n * _COMPANY).reshape(n, -1)
        own, width = channel < _N_IN_COSINE, column.max(initial=0) + 1
        self._length = np.sqrt(np.bincount(sentence[own], weight[own] ** 2, n)) + 1e-9
        vectors = weighted_cells(
            sentence[own], column[own], (weight / self._length[sentence])[own], (n, width)
        )
        first, second, cosine = nearest_rows(vectors, _NEIGHBOURS, _LEAST, _COMMONEST)
        self._neighbours = distinct(np.minimum(first, second) << 32 | np.maximum(first, second))
        self._closest = np.full(n, _LEAST)
        np.maximum.at(self._closest, first, cosine)

        # Two wordings of one development are like the same other sentences, even if they share few words.
        first, second = np.append(first, np.arange(n)), np.append(second, np.arange(n))
        company = np.append(np.sqrt(cosine), np.full(n, 0.7))
        company /= np.sqrt(np.bincount(first, company**2))[first]
        self._channel = np.full(width + n, _COMPANY)
        self._channel[column] = channel
        is_shared = np.bincount(column)[column] > 1
        cells = zip((sentence, column, weight), (first, width + second, company))
        rows, columns, values = (np.append(of_terms[is_shared], of_company) for of_terms, of_company in cells)
        self._terms = weighted_cells(rows, columns, values, (n, width + n))

        meaning = task.background.suited_to(task.layout).meanings(terms)
        meaning = meaning - meaning.mean(axis=0) * (task.size / task.size.mean())[:, None] * (n > 20)
        self._meaning = meaning / (np.linalg.norm(meaning, axis=1, keepdims=True) + 1e-3)
        self._of_each = {"novelty": task.verdicts.novelty, "salience": np.sqrt(salience)}
        self._of_each |= {"closest": self._closest} | {
            name: np.asarray(evidence.sentences[name]) for name in _BORROWED
        }

    def neighbours(self) -> Pairs:
        """Pair each sentence with those most like it."""
        return self._described(self._neighbours)

    def others_among(self, sentences: Array) -> Pairs:
        """Return the pairs of these sorted sentences that are no neighbours."""
        keys = (sentences[:, None] << 32 | sentences)[sentences[:, None] < sentences]
        return self._described(keys[~find(self._neighbours, keys)[1]])

    def _described(self, keys: Array) -> Pairs:
        task, layout, sides = self._task, self._task.layout, np.array([keys >> 32, keys & 0xFFFFFFFF])
        first, second = sides
        if not len(keys):
            return Pairs(first, second, np.zeros((0, len(PAIR_SCHEMA.names)), dtype=np.float32))
        pair, column, product = entries(self._terms[first].multiply(self._terms[second]))
        cell, size = pair * (_COMPANY + 1) + self._channel[column], len(keys) * (_COMPANY + 1)
        products, shared = (
            np.bincount(cell, each, size).reshape(len(keys), -1) for each in (product, np.sqrt(product))
        )
        shared, totals = shared[:, :_COMPANY], self._totals[sides]
        cosine = products[:, :_N_IN_COSINE].sum(axis=1) / self._length[first] / self._length[second]
        is_together = reports(layout)[first] == reports(layout)[second]
        named: Columns = {
            prefixed("shared", _CHANNELS): np.log1p(shared),
            prefixed("most of", _CHANNELS): shared / (np.minimum(*totals) + 1),
            prefixed("least of", _CHANNELS): shared / (np.maximum(*totals) + 1),
            "company": np.sqrt(products[:, _COMPANY]),
            "meaning": np.vecdot(self._meaning[first], self._meaning[second]),
            "same document": is_together,
            "adjacent": is_together & (second - first == 1),
            "novelty gap": np.abs(task.verdicts.novelty[first] - task.verdicts.novelty[second]),
            "Han share": layout.words.has(Flag.HAN).mean(),
            "nearness": is_together / (second - first),
            "same paragraph": layout.paragraph[first] == layout.paragraph[second],
            "leans back": is_together & leans_back(layout)[second],
            "documents": np.log(min(12, layout.document[-1] + 1)),
            "sentences": np.log(min(200, len(task.cost))),
        }
        both = {name: values[sides] for name, values in self._of_each.items()}
        both["cosine over closest"] = np.minimum(cosine / self._closest[sides], 1)
        for (lower, higher), values in {
            ("shorter", "longer"): np.log1p(task.size[sides]),
            ("earlier", "later"): np.log1p(np.minimum(task.offset[sides], 1000)),
            **{(f"lower {name}", f"higher {name}"): values for name, values in both.items()},
        }.items():
            named[lower], named[higher] = np.minimum(*values), np.maximum(*values)
        return Pairs(first, second, PAIR_SCHEMA.stack(len(keys), named))


def _weighted_uses(task: Task, terms: UnitTerms) -> tuple[Array, Array, Array, Array]:
    """Return the sentence, column, channel and weight of each use of a term.

    A term weighs less if it is common at large, or runs through the story.
    """
    layout, words, n = task.layout, task.layout.words, len(task.cost)
    own, (vocabulary, index) = keys_of(words.term) | words.sentence.astype(np.uint64), layout.vocabulary
    is_unseen = words.has(Flag.CONTENT) & (task.comparison.old.uses(vocabulary) == 0)[index]
    figures, unseen = distinct(own[words.has(Flag.FIGURE)]), distinct(own[is_unseen])
    channels = (terms.words, terms.pairs, terms.characters, terms.names, figures, unseen)
    uses, channel = np.concatenate(channels), np.arange(len(channels)).repeat(list(map(len, channels)))
    column = (opens_run(keys_of(uses)) | opens_run(channel)).cumsum() - 1
    rarity = task.background.suited_to(layout).rarity(uses).clip(max=8)
    weight = (0.5 + rarity) / 4 * np.log((n + 20) / np.bincount(column)[column]) / np.log(n + 20)
    return units_of(uses), column, channel, weight
