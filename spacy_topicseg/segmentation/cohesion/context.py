"""Describe each gap at the scale of its whole document. Sections need this, since they grow with it.

All the comparisons are sums over boxes of one matrix, which holds the product of every two units.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from ...text.background import MAX_RARITY, Background
from ...text.layout import Flag, Layout
from ...text.vectors import counted_cells, entries
from ...util.arrays import Array, classes, run_sizes
from ...util.features import Schema, prefixed

_BLOCK, _MARGIN = 700, 150
"""A document of more units than a block and its margins is read a block at a time."""
_KERNELS = ("terms", "centred terms", "centred meaning", "centred local meaning")
_WORDS, _PARTS = (40, 100, 250, 600, 1500), (20, 10, 5)
_WIDTHS = (*(f"{n} words" for n in _WORDS), *(f"1/{n}" for n in _PARTS))
_NEAR = [0, 2, 6]  # The widths at which a unit is compared with its surroundings.
_COUNTS, _SHARPNESS = (3, 6, 12), 20
_ACROSS = tuple(f"{kernel} across {width}" for kernel in _KERNELS for width in _WIDTHS)
_SIDES = tuple(f"{side} {_WIDTHS[width]}" for side in ("before", "after") for width in _NEAR)
_DEPTHS = tuple(f"{kernel} depth at 1/{n}" for kernel in _KERNELS[1:] for n in _PARTS)
_TIES = tuple(f"{kernel} of unit {side}" for kernel in _KERNELS[::3] for side in _SIDES)
_LEAD_TIES = prefixed("terms of first sentence", _SIDES)
_SPLITS = tuple(f"{kernel} split in {n}" for kernel in _KERNELS[1:] for n in _COUNTS)
_USES = ("first uses", "last uses", "first uses in first sentence", "main terms in first sentence")
_TO_ENDS = ("terms of opening", "terms of close", "meaning of opening", "meaning of close")
_LOCAL = (
    *(*_ACROSS, *prefixed("standard", _ACROSS), *_DEPTHS, *_TIES, *_LEAD_TIES),
    *(*_SPLITS, *prefixed("log", _SPLITS), *_USES, *_TO_ENDS, "relative words"),
)
_MEANING = tuple(f"meaning {n}" for n in range(64))
CONTEXT_SCHEMA = Schema(
    (
        *_LOCAL,
        *_MEANING,
        *("position", "share before", "share after", "units before", "units after", "document units"),
        *("all words", "words in first sentence", "words in last sentence"),
    )
)


def context_features(layout: Layout, firsts: Array, background: Background, meanings: list[Array]) -> Array:
    """Return `(units, CONTEXT_SCHEMA)`. `meanings` has two `(units, width)`: by the background, and local."""
    words, n = layout.words, len(firsts)
    n_sentences = run_sizes(firsts, len(layout.sentences))
    unit = np.arange(n).repeat(n_sentences)[words.sentence]
    size, length = (
        np.bincount(unit, minlength=n) + 1,
        np.bincount(words.sentence, minlength=n_sentences.sum()),
    )
    word_edges, is_lead = unit.searchsorted(np.arange(n + 1)), words.sentence == firsts[unit]
    is_content = words.has(Flag.CONTENT)
    edges = np.append(layout.sentences.opens_document[firsts].nonzero()[0], n)
    blocks = []
    for start, stop in pairwise(edges.tolist()):
        step = _BLOCK if stop - start > _BLOCK + 2 * _MARGIN else stop - start
        for own in range(start, stop, step):
            first, end = max(start, min(own, stop - step) - _MARGIN), min(stop, own + step + _MARGIN)
            rows = word_edges[first] + is_content[word_edges[first] : word_edges[end]].nonzero()[0]
            terms = _weighted(unit[rows] - first, words.term[rows], is_lead[rows], end - first, background)
            block = _describe(
                *terms, [each[first:end].astype(np.float64) for each in meanings], size[first:end]
            )
            blocks.append(block[own - first : own - first + step])
    counts, before = np.diff(edges), size.cumsum() - size
    opening, n_units = edges[:-1].repeat(counts), counts.repeat(counts)
    total, before = np.add.reduceat(size, edges[:-1]).repeat(counts), before - before[opening]
    # Chinese vectors use the same axes for other things, and have too little text to learn them from.
    is_han = 4 * np.bincount(unit, words.has(Flag.HAN), n) > size
    vectors = meanings[-1]
    direction = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1)[:, None] * ~is_han[:, None]
    return CONTEXT_SCHEMA.stack(
        n,
        {
            _LOCAL: np.concatenate(blocks),
            _MEANING: direction[:, -len(_MEANING) :],
            "position": before / total,
            "share before": np.log(before / total + 0.01),
            "share after": np.log(1.01 - before / total),
            "units before": np.log1p(np.minimum(np.arange(n) - opening, 100)),
            "units after": np.log(np.minimum(opening + n_units - np.arange(n), 100)),
            "document units": np.log(np.minimum(n_units, 1000)),
            "all words": np.log(total.clip(100, 20_000)),
            "words in first sentence": np.log1p(length[firsts]),
            "words in last sentence": np.log1p(length[firsts + n_sentences - 1]),
        },
    )


def _weighted(
    unit: Array, term: Array, is_lead: Array, n: int, background: Background
) -> tuple[csr_array, csr_array]:
    """Return `(units, terms)` TF-IDF rows, for the units and for their first sentences."""
    keys, column = classes(term)
    whole, leads = (
        counted_cells(unit[kept], column[kept], (n, len(keys))) for kept in (slice(None), is_lead)
    )
    spread = np.bincount(whole.indices, minlength=len(keys))
    weight = np.log1p(n / spread) * np.sqrt(np.minimum(background.rarity(keys), 7) / MAX_RARITY)
    weight *= np.where(spread > 1, 1, 0.5)
    for matrix in (whole, leads):
        matrix.data = np.sqrt(matrix.data) * weight[matrix.indices]
    return whole, leads


def _describe(terms: csr_array, leads: csr_array, meanings: list[Array], size: Array) -> Array:
    """Return `(units, _LOCAL)` for one stretch of a document. `size` is each unit's words."""
    n, gap, mass = len(size), np.arange(len(size))[:, None], np.sqrt(size)
    scale = np.sqrt(size / (np.bincount(entries(terms)[0], terms.data**2, n) + 4))
    scaled = csr_array(
        (terms.data * scale.repeat(np.diff(terms.indptr)), terms.indices, terms.indptr), terms.shape
    )
    by_term = scaled.T.tocsr()
    at = np.append(0, size.cumsum())
    widths = np.array([*_WORDS, *(at[-1] / parts for parts in _PARTS)])
    first = (at.searchsorted(at[:-1, None] - widths, side="right") - 1).clip(0)
    end = at.searchsorted(at[:-1, None] + widths).clip(max=n)
    near_first, near_end = first[:, _NEAR], np.append(end[1:, _NEAR], [[n] * len(_NEAR)], axis=0)
    across, ties, splits, lead_ties, to_ends = [], [], [], [], []
    sides, nearness = ((near_first, gap), (gap + 1, near_end)), _nearness(at)
    for index, (sums, squares) in enumerate(_kernels((scaled @ by_term).toarray(), meanings, size)):
        left, right, both = _box(sums, first, gap), _box(sums, gap, end), _box(sums, first, end)
        across.append((both - left - right) / 2 / np.sqrt((left + 2) * (right + 2)))
        if index % 3 == 0:
            lengths = [np.sqrt(_box(sums, *side) + 2) for side in sides]
            ties += [
                _products(sums, gap, *side) / (length * np.sqrt(squares + 1)[:, None])
                for side, length in zip(sides, lengths)
            ]
            to_ends += [
                _products(sums, gap[:, 0], unit, unit + 1) / (mass * mass[unit]) for unit in (0, n - 1)
            ]
        if index == 0:
            rows, own = np.zeros((n, n + 1)), np.sqrt(np.bincount(entries(leads)[0], leads.data**2, n) + 4)
            (leads @ by_term).toarray().cumsum(axis=1, out=rows[:, 1:])
            lead_ties = [
                (rows[gap, b] - rows[gap, a]) / (length * own[:, None])
                for (a, b), length in zip(sides, lengths)
            ]
        else:
            splits.append(_split_probabilities(sums, squares, nearness))
    cosines, split = np.concatenate(across, axis=1), np.concatenate(splits, axis=1)
    cosines[0] = cosines[1:].mean(axis=0) if n > 1 else 0
    standard = (cosines - cosines.mean(axis=0)) / (cosines.std(axis=0) + 0.01)
    wide = np.stack(np.split(standard, len(_KERNELS), axis=1)[1:], axis=1)[..., len(_WORDS) :]
    lows = [_lowest_near(wide[..., column], n // (2 * parts) + 1) for column, parts in enumerate(_PARTS)]
    depths = np.sqrt(wide - np.stack(lows, axis=2)).reshape(n, -1)
    local = (cosines, standard, depths, *ties, *lead_ties, np.sqrt(split), np.log(split + 1e-4))
    return np.column_stack([*local, *_uses(terms, leads, mass), *to_ends, np.log(size / size.mean())])


def _lowest_near(rows: Array, reach: int) -> Array:
    """Return each column's minimum within so many rows. SciPy's filter is slow to import."""
    padded = np.concatenate([rows[[0] * reach], rows, rows[[-1] * reach]]).T.copy()
    return sliding_window_view(padded, 2 * reach + 1, axis=1).min(axis=2).T


def _kernels(products: Array, meanings: list[Array], size: Array) -> Iterator[tuple[Array, Array]]:
    """Yield each of `_KERNELS` as its running sums along both axes, and its diagonal.

    `products` is the first. The others, or their differences from it, are summed by their few factors.
    """
    n, share = len(size), size / size.sum()
    sums = np.zeros((n + 1, n + 1))
    to_mean = products.cumsum(axis=1, out=sums[1:, 1:])[:, -1].copy()
    yield sums.cumsum(axis=0, out=sums), products.diagonal()
    shift = np.column_stack([share, to_mean - share * to_mean.sum() / 2])
    factors = _running(shift)
    yield sums - factors @ factors[:, ::-1].T.copy(), products.diagonal() - 2 * shift.prod(axis=1)
    for vectors in meanings:
        vectors *= np.sqrt(size / (np.vecdot(vectors, vectors) + 1))[:, None]
        vectors -= np.outer(share, vectors.sum(axis=0))
        factors = _running(vectors)
        yield factors @ factors.T.copy(), np.vecdot(vectors, vectors)


def _running(rows: Array) -> Array:
    return np.concatenate([0 * rows[:1], rows.cumsum(axis=0)])


def _box(sums: Array, first: Array, end: Array) -> Array:
    """Return the squared length of the sum of the units from `first` up to `end`."""
    return np.maximum(sums[end, end] + sums[first, first] - 2 * sums[first, end], 0)


def _products(sums: Array, unit: Array, first: Array | int, end: Array | int) -> Array:
    """Return each unit's product with the sum of the units from `first` up to `end`."""
    return sums[unit + 1, end] - sums[unit, end] - sums[unit + 1, first] + sums[unit, first]


def _nearness(at: Array) -> Array:
    """Return the inverse of the words, and a few more, from each gap to each later one; 0 for the others."""
    words = at - at[:, None]
    return (words > 0) / (np.abs(words) + 20)


def _split_probabilities(sums: Array, squares: Array, nearness: Array) -> Array:
    """Return `(units, _COUNTS)`: how likely each gap is to be cut, in a split into so many segments.

    A split is the likelier the more of the units' scatter its segments explain (kernel change points).
    """
    own = sums.diagonal()
    before = np.append(0, squares.cumsum())
    odds = sums * -2
    odds += own - before
    odds += (own + before)[:, None]
    odds *= nearness
    odds *= _SHARPNESS / (odds.max() + 1e-3)
    np.exp(np.maximum(odds, -_SHARPNESS, out=odds), out=odds)
    odds *= nearness > 0
    forwards, backwards = [odds[0]], [odds[:, -1]]
    for _ in range(max(_COUNTS) - 2):
        forwards.append(forwards[-1] @ odds)
        backwards.append(odds @ backwards[-1])
    cuts = np.array([sum(forwards[i] * backwards[n - 2 - i] for i in range(n - 1)) for n in _COUNTS]).T[:-1]
    return cuts / (cuts.sum(axis=0) + 1e-300) * (np.array(_COUNTS) - 1)


def _uses(terms: csr_array, leads: csr_array, mass: Array) -> list[Array]:
    """Weigh the recurring terms that each unit is the first, and the last, to use."""
    n, (unit, term, _), (lead, lead_term, _) = len(mass), entries(terms), entries(leads)
    spread = np.bincount(term, minlength=terms.shape[1])
    first, last, weight = np.full(len(spread), n), np.zeros(len(spread), dtype=np.int64), np.log(spread)
    np.minimum.at(first, term, unit)
    np.maximum.at(last, term, unit)
    return [
        *(np.sqrt(np.bincount(edge, weight, n) / (mass + 2)) for edge in (first, last)),
        np.sqrt(np.bincount(lead, weight[lead_term] * (first[lead_term] == lead), n)),
        np.bincount(lead, (spread[lead_term] / spread.max(initial=1)) ** 2, n),
    ]
