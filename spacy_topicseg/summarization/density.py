"""Density peaks (Zhang et al. 2018, eq. 7 to 10): how typical, distinct and compact a sentence is."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from ..text.layout import Flag, Layout
from ..text.vectors import entries
from ..util.arrays import Array, run_starts

MAX_REFERENCES = 2000
"""Past this many sentences, each is compared with an even sample, so that the cost stays linear."""
_BLOCK = 2000


def density_peaks(vectors: csr_array, delta: float) -> tuple[Array, Array]:
    """Return the representativeness (eq. 7) and diversity (eq. 9) of each unit vector."""
    n = vectors.shape[0]
    references = np.linspace(0, n - 1, min(n, MAX_REFERENCES)).astype(int)
    columns = (vectors[references] if n > len(references) else vectors).T.tocsr()

    def pairs() -> Iterator[tuple[Array, Array, Array]]:
        for first in range(0, n, _BLOCK):
            i, j, similarity = entries((vectors[first : first + _BLOCK] if n > _BLOCK else vectors) @ columns)
            yield first + i, references[j], similarity

    blocks = list(pairs()) if n <= _BLOCK else None
    neighbours = np.zeros(n)
    for i, j, similarity in blocks or pairs():
        neighbours += np.bincount(i[(similarity > delta) & (i != j)], minlength=n)
    # Ties go to the earlier sentence, so that a copy has a denser twin and scores 0.
    rank = np.argsort(-neighbours, kind="stable").argsort()
    nearest, densest = np.zeros(n), (rank == 0).nonzero()[0]
    for i, j, similarity in blocks or pairs():
        starts = run_starts(i)
        nearest[i[starts]] = np.maximum.reduceat(similarity * (rank[j] < rank[i]), starts)
        # The densest sentence takes its lowest similarity, which is 0 unless every one is stored.
        own = similarity[(i == densest) & (j != densest)]
        if len(own) and len(own) == np.count_nonzero(references != densest):
            nearest[densest] = own.min()
    return neighbours / max(1, len(references)), (1 - nearest).clip(0, 1)


def length_scores(layout: Layout) -> Array:
    """Return eq. 10, from each sentence's content words and all its words."""
    effective = layout.per_sentence(layout.words.has(Flag.CONTENT))
    real = np.maximum(1, layout.per_sentence(np.ones(len(layout.words))))
    return effective / effective.max(initial=1) * np.log(real.max(initial=1) / real)
