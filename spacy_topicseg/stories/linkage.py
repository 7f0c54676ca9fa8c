"""Average linkage over a sparse graph of neighbours, with no matrix of all pairs."""

import heapq
from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ..text.vectors import incidence, nearest_rows
from ..util.arrays import Array, classes, first_uses

_NEIGHBOURS, _COMMONEST, _WEAKEST = 24, 150, 0.15
_SETTLED, _FEW = 0.95, 8
_STRONGEST = 1.75
"""No product counts for much more, so a round-up does not join two unrelated reports that it is close to."""

Veto = Callable[[csr_array, Array, Array, Array], Array]
"""Takes rows, pairs of them and their products, and marks the pairs that do not belong together."""


def cluster(
    vectors: csr_array, sizes: Array | None = None, n_fixed: int = 0, veto: Veto | None = None
) -> Array:
    """Return `(rows,)`: the first row of each row's cluster.

    Clusters join while their mean product is over 1.

    A row may be the mean of `sizes` documents. No two of the first `n_fixed` rows are ever joined.
    """
    n = vectors.shape[0]
    label, sizes = np.arange(n), np.ones(n) if sizes is None else sizes
    if not n:
        return label
    # A round sees only near neighbours, and so underrates large clusters. The next one sees their means.
    firsts, asked = np.arange(n), np.arange(n_fixed, n)
    while True:
        first, second, product = nearest_rows(
            _shared_terms(vectors), _NEIGHBOURS, _WEAKEST, _COMMONEST, asked
        )
        # The first round has seen all the products between a few rows.
        product *= (len(firsts) == n) | (sizes[first] + sizes[second] > _FEW)
        if veto:
            product = _vetoed(veto, vectors, first, second, product)
        product = np.minimum(product, _STRONGEST + product / 100)
        kept, index = classes(_join(first, second, product, sizes, n_fixed))
        if len(kept) == len(firsts):
            return firsts[label]
        vectors, sizes = means_of(vectors, index, sizes), np.bincount(index, sizes)
        # Once few have joined, only those can have new neighbours.
        is_open = (kept >= n_fixed) & (len(kept) <= _SETTLED * len(firsts))
        label, firsts, asked = index[label], firsts[kept], np.flatnonzero((np.bincount(index) > 1) | is_open)


def _vetoed(veto: Veto, vectors: csr_array, first: Array, second: Array, product: Array) -> Array:
    """Set to 0 the products over 1 that are vetoed. A pair may be listed both ways, and is judged once."""
    strong = (product > 1).nonzero()[0]
    pair = classes((np.minimum(first, second) << 32 | np.maximum(first, second))[strong])[1]
    asked, result = strong[first_uses(pair)[0]], product.copy()
    result[strong[veto(vectors, first[asked], second[asked], product[asked])[pair]]] = 0
    return result


def _shared_terms(vectors: csr_array) -> csr_array:
    """Drop the terms of one row alone, which are most of them, and bear on no product."""
    is_shared = np.bincount(vectors.indices, minlength=vectors.shape[1]) > 1
    kept = is_shared[vectors.indices].nonzero()[0]
    columns = (is_shared.cumsum() - 1)[vectors.indices[kept]]
    shape = vectors.shape[0], np.count_nonzero(is_shared)
    return csr_array((vectors.data[kept], columns, kept.searchsorted(vectors.indptr)), shape)


def means_of(vectors: csr_array, index: Array, sizes: Array) -> csr_array:
    """Return the mean vector of each cluster. `index` numbers each row's cluster from 0."""
    shares = (sizes / np.bincount(index, sizes)[index]).astype(np.float32)
    return csr_array((shares, (index, np.arange(len(index))))) @ vectors


def _join(first: Array, second: Array, product: Array, sizes: Array, n_fixed: int) -> Array:
    size, parent, is_strong = sizes.tolist(), np.arange(len(sizes)), product > 1
    if not is_strong.any():
        return parent
    # A mean is over 1 only if one of its products is, so no cluster outgrows the rows that those connect.
    strong = incidence(first[is_strong], second[is_strong], (len(size), len(size)))
    component = connected_components(strong, directed=False)[1]
    first, second, product = (
        each[component[first] == component[second]] for each in (first, second, product)
    )
    sums: list[dict[int, float]] = [{} for _ in size]
    for a, b, value in zip(
        first.tolist(), second.tolist(), (product * sizes[first] * sizes[second]).tolist()
    ):
        sums[a][b] = sums[b][a] = value
    heap = [
        (-value / (size[a] * size[b]), a, b)
        for a, own in enumerate(sums)
        for b, value in own.items()
        if a < b
    ]
    heap = [each for each in heap if each[0] < -1]
    heapq.heapify(heap)
    while heap:
        promised, a, b = heapq.heappop(heap)
        if b not in sums[a] or b < n_fixed:
            continue
        if (mean := sums[a][b] / (size[a] * size[b])) < -promised:
            if mean > 1:
                heapq.heappush(heap, (-mean, a, b))
            continue
        parent[b], size[a] = a, size[a] + size[b]
        del sums[a][b], sums[b][a]
        for other, value in sums[b].items():
            del sums[other][b]
            sums[a][other] = sums[other][a] = sums[a].get(other, 0) + value
            if (mean := sums[a][other] / (size[a] * size[other])) > 1:
                heapq.heappush(heap, (-mean, min(a, other), max(a, other)))
        sums[b] = {}
    while not np.array_equal(parent, parent[parent]):
        parent = parent[parent]
    return parent
