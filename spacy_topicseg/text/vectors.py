"""Sparse term vectors of sentences, paragraphs or topics."""

import numpy as np
from scipy.sparse import csr_array

from ..util.arrays import Array, ranges, run_sizes, run_starts, strongest
from .layout import Flag, Layout

_BLOCK, _RUN = 1000, 16


def counted_cells(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """Return a matrix of how often each cell is listed. One sort is faster than SciPy's way."""
    cells = np.sort(rows.astype(np.int64) << 32 | columns)
    starts = run_starts(cells)
    counts, cells = run_sizes(starts, len(cells)).astype(float), cells[starts]
    return csr_array((counts, cells & 0xFFFFFFFF, cells.searchsorted(np.arange(shape[0] + 1) << 32)), shape)


def weighted_cells(rows: Array, columns: Array, values: Array, shape: tuple[int, int]) -> csr_array:
    """Return a matrix of these cells, each of which is listed once."""
    order = (rows << 32 | columns).argsort()
    return csr_array(
        (values[order], columns[order], rows[order].searchsorted(np.arange(shape[0] + 1))), shape
    )


def incidence(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """Return a matrix with a 1 in each listed cell, however often it is listed."""
    matrix = counted_cells(rows, columns, shape)
    matrix.data[:] = 1
    return matrix


def entries(matrix: csr_array) -> tuple[Array, Array, Array]:
    """Return the row, column and value of each stored cell."""
    return (
        np.arange(matrix.shape[0]).repeat(matrix.indptr[1:] - matrix.indptr[:-1]),
        matrix.indices,
        matrix.data,
    )


def term_counts(layout: Layout, groups: Array, min_count: int = 1) -> csr_array:
    """Count content terms, with a row for each group of sentences and a column for each term.

    `groups` gives each sentence's row. Terms used fewer than `min_count` times in all are left out.
    """
    terms, index = layout.vocabulary
    kept = layout.words.has(Flag.CONTENT)
    if min_count > 1:
        kept &= np.bincount(index, kept)[index] >= min_count
    shape = groups.max(initial=-1) + 1, len(terms)
    return counted_cells(groups[layout.words.sentence[kept]], index[kept], shape)


def unit_rows(matrix: csr_array) -> csr_array:
    """Scale rows to length 1, so that their products are cosines. Empty rows stay empty."""
    rows = entries(matrix)[0]
    data = matrix.data / np.sqrt(np.bincount(rows, matrix.data**2))[rows]
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def sentence_vectors(layout: Layout) -> csr_array:
    """Return each sentence's TF-IDF vector, of length 1."""
    counts = term_counts(layout, np.arange(len(layout.sentences)))
    counts.data *= np.log((1 + counts.shape[0]) / np.bincount(counts.indices)[counts.indices])
    return unit_rows(counts)


def nearest_rows(
    vectors: csr_array, most: int, least: float, commonest: int, asked: Array | None = None
) -> tuple[Array, Array, Array]:
    """Pair each row, or each `asked` one, with up to `most` others whose product with it is over `least`.

    A term that more than `commonest` rows hold joins only those that follow each other in a short run, which
    keeps time and memory linear. So a product may be too low, but copies of one text still find each other.
    """
    columns, parts = vectors.T.tocsr(), []
    sizes = np.diff(columns.indptr)
    if sizes.max(initial=0) > commonest:
        term, rank = ranges(np.zeros_like(sizes), sizes)
        starts = ((rank == 0) | ((sizes[term] > commonest) & (rank % _RUN == 0))).nonzero()[0]
        edges = np.append(starts, len(rank))
        columns = csr_array((columns.data, columns.indices, edges), (len(starts), vectors.shape[0]))
        vectors = columns.T.tocsr()
    asked = np.arange(vectors.shape[0]) if asked is None else asked
    for rows in (asked[first : first + _BLOCK] for first in range(0, max(1, len(asked)), _BLOCK)):
        products = (vectors[rows] if len(rows) < vectors.shape[0] else vectors) @ columns
        cell = (products.data > least).nonzero()[0]
        row = rows.repeat(run_sizes(cell.searchsorted(products.indptr[:-1]), len(cell)))
        other, product = products.indices[cell].astype(np.int64), products.data[cell]
        kept = (row != other).nonzero()[0]
        kept = kept[strongest(row[kept], product[kept], most)]
        parts.append((row[kept], other[kept], product[kept]))
    row, other, product = map(np.concatenate, zip(*parts))
    return row, other, product
