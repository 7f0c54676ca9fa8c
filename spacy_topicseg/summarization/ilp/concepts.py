"""Weighted n-grams, and the sentences that hold them."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from ...text.layout import Flag, Layout
from ...util.arrays import Array

_N_SHOWN = 8


@dataclass(frozen=True)
class Concepts:
    cover: csr_array
    """A row for each sentence of the layout, and a column for each concept."""
    weight: Array
    first_word: Array
    size: Array
    """The number of words in each."""

    def scaled(self, factors: Array | float) -> "Concepts":
        return replace(self, weight=self.weight * factors)

    def explain(self, layout: Layout, sentences: Array) -> dict[int, dict[str, float]]:
        """Return the weightiest concepts of each sentence, as written, other than bare stop words."""
        result = {}
        for sentence in sentences.tolist():
            own = self.cover.indices[self.cover.indptr[sentence] : self.cover.indptr[sentence + 1]]
            flags = (
                layout.words.flags[self.first_word[own]]
                | layout.words.flags[self.first_word[own] + self.size[own] - 1]
            )
            own = own[flags & Flag.CONTENT > 0]
            best = own[np.argsort(-self.weight[own], kind="stable")[:_N_SHOWN]]
            result[sentence] = {
                layout.phrase(self.first_word[j], self.size[j]): float(self.weight[j]) for j in best
            }
        return result
