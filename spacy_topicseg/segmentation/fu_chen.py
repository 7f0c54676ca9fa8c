"""Fu and Chen (2005): topics from the similarity of consecutive paragraphs."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ..errors import require
from ..text.layout import Layout
from ..text.vectors import term_counts, unit_rows
from ..util.arrays import Array
from .method import Cuts


def paragraph_vectors(layout: Layout, paragraph: Array, min_count: int) -> csr_array:
    """Return raw counts, without stop words and rare words, scaled to length 1."""
    return unit_rows(term_counts(layout, paragraph, min_count))


@dataclass(frozen=True)
class FuChen:
    """The paper's rule. Its three thresholds are epsilon 1, 2 and 3, in this order."""

    max_mean_before: float
    max_to_candidate: float
    min_mean_after: float
    min_count: int

    def __post_init__(self) -> None:
        for name in ("max_mean_before", "max_to_candidate", "min_mean_after"):
            require(0 <= getattr(self, name) <= 1, name, "from 0 to 1", getattr(self, name))
        require(self.min_count >= 1, "min_count", "at least 1", self.min_count)

    def __call__(self, layout: Layout, places: Array, granularity: str) -> Cuts:
        vectors = paragraph_vectors(layout, np.cumsum(places) - 1, self.min_count)
        boundaries, mean_before = self.split(vectors)
        chosen = np.zeros(vectors.shape[0], dtype=bool)
        chosen[boundaries] = True
        return Cuts(places.nonzero()[0], np.clip(1 - mean_before, 0, 1), chosen)

    def split(self, vectors: csr_array) -> tuple[list[int], Array]:
        """Return the paragraphs that open a later topic, and each one's mean from condition 1.

        A mean of cosines is one product with a sum of unit vectors, so no matrix is built.
        """
        edges = vectors.indptr.tolist()
        rows = [(vectors.indices[a:b], vectors.data[a:b]) for a, b in zip(edges, edges[1:])]
        scratch = np.zeros(vectors.shape[1])

        def mean_similarity(k: int, first: int, end: int) -> float:
            if first >= end:
                return 0.0
            scratch[rows[k][0]] = rows[k][1]
            others = slice(edges[first], edges[end])
            total = scratch[vectors.indices[others]] @ vectors.data[others]
            scratch[rows[k][0]] = 0
            return total / (end - first)

        # Step 4. `since` sums the paragraphs from the last candidate on.
        candidates, mean_before, since = [0], np.zeros(len(rows)), np.zeros(vectors.shape[1])
        for k, (terms, weights) in enumerate(rows):
            last = candidates[-1]
            mean_before[k] = since[terms] @ weights / max(1, k - last)
            if (
                k - last > 1
                and mean_before[k] < self.max_mean_before
                and mean_similarity(k, last, last + 1) < self.max_to_candidate
            ):
                candidates.append(k)
                since[vectors.indices[edges[last] : edges[k]]] = 0
            since[terms] += weights

        # Step 5, then step 6 for a candidate that may be a heading.
        boundaries = [
            k
            for k, end in zip(candidates[1:], [*candidates[2:], len(rows)])
            if any(mean_similarity(j, j + 1, end) > self.min_mean_after for j in (k, k + 1))
        ]
        return boundaries, mean_before
