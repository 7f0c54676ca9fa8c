"""Topic signatures (Zhang et al. 2018, eq. 4 to 6): the n-grams that a new collection favours."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..text.layout import Layout
from ..util.arrays import Array, classes, first_uses
from .counts import Counts, Old


def cutoff(alpha: float) -> float:
    """Return the chi-square value, with one degree of freedom, that chance exceeds at rate `alpha`."""
    return NormalDist().inv_cdf(alpha / 2) ** 2


def signed_g2(old: Array, old_total: float, new: Array, new_total: float) -> Array:
    """Return G² of each term's 2x2 table of counts; negative where its rate is higher in old."""
    old, new = old.astype(float), new.astype(float)
    rate = (old + new) / max(1, old_total + new_total)
    observed = np.array([old, old_total - old, new, new_total - new])
    expected = np.array([old_total * rate, old_total * (1 - rate), new_total * rate, new_total * (1 - rate)])
    is_empty = observed == 0
    half = (observed * np.log((observed + is_empty) / (expected + is_empty))).sum(axis=0)
    return 2 * np.abs(half) * np.sign(new * old_total - old * new_total)


class Uses(NamedTuple):
    """Where a layout uses novel n-grams of one length."""

    word: Array  # the first word of each use
    term: Array  # each use's row in the two arrays below
    first_word: Array
    weight: Array


class Signature(NamedTuple):
    """The novel n-grams of one text, from the weightiest down, and each use of its novel bigrams."""

    first_word: Array
    size: Array
    weight: Array
    bigram_word: Array
    bigram_term: Array  # each use's row in the first three arrays


@dataclass(frozen=True)
class Comparison:
    """A new collection against an old one."""

    old: Old
    new: Counts
    alpha: float

    def g2(self, keys: Array, n: int) -> Array:
        """With nothing read, the old collection is taken to be as large, and to share no term."""
        new_total = int(self.new.totals[n])
        return signed_g2(
            self.old.uses(keys), int(self.old.totals[n]) or new_total, self.new.uses(keys), new_total
        )

    def novel(self, layout: Layout, n: int, floor: float | None = None) -> Uses:
        """Find the n-grams, other than bare stop words, whose G² is over the cut-off or `floor`."""
        grams = layout.ngrams[n]
        floor = cutoff(self.alpha) if floor is None else floor
        kept = grams.has_content.nonzero()[0]
        keys, rows = classes(grams.key[kept])
        weight = self.g2(keys, n)
        is_novel = weight > floor
        is_used = is_novel[rows]
        word, term = grams.word[kept[is_used]], (is_novel.cumsum() - 1)[rows[is_used]]
        return Uses(word, term, word[first_uses(term)[0]], weight[is_novel])

    def signatures(self, layout: Layout, edges: Array) -> Iterator[Signature]:
        """Yield the signature of each text between the character offsets `edges`."""
        uses = [self.novel(layout, n) for n in (1, 2, 3)]
        word, term = (np.concatenate([use[column] for use in uses]) for column in (0, 1))
        weight = np.concatenate([use.weight[use.term] for use in uses])
        size = np.arange(1, 4).repeat([len(use.word) for use in uses])
        text = edges.searchsorted(layout.words.start[word], side="right") - 1
        row = classes(text << 34 | size << 32 | term)[1]
        firsts = first_uses(row)[0]
        order = np.lexsort((size[firsts], word[firsts], -weight[firsts], text[firsts]))
        firsts, bigrams, texts = firsts[order], (size == 2).nonzero()[0], np.arange(len(edges))
        rank = order.argsort()[row]
        rows, spans = (pairwise(text[each].searchsorted(texts).tolist()) for each in (firsts, bigrams))
        for (first, end), (a, b) in zip(rows, spans):
            own, used = firsts[first:end], bigrams[a:b]
            yield Signature(word[own], size[own], weight[own], word[used], rank[used] - first)
