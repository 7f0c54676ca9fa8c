"""Describe each unit of a document, and how it bears on the units before it.

A unit is a paragraph or, where paragraphs do not serve, a sentence.
"""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..text.background import Background
from ..text.bags import Bags
from ..text.headings import MARKED, PLAIN
from ..text.layout import Flag, Layout
from .links import N_CHANNELS, REACH, Links, find_links
from .lists import list_features

N_STATES = 16
"""A unit's state is how many units of its topic precede it; the last state stands for all larger ones."""
_WINDOWS = np.array([(1, 1), (2, 2), (4, 4), (10, 10), (1, 10), (10, 1)])
_VECTOR_WINDOWS = np.array([(1, 1), (2, 2), (4, 4), (10, 10), (1, 5), (5, 1), (25, 25)])
_DEPTH = 10
_KINDS_OF_WORD = (Flag.HAN, Flag.CONTENT, Flag.FIGURE)
_NEIGHBOURHOOD = 60
_BLOCK, _MARGIN = 2000, 100
_LINK = np.arange(REACH + 1)
# Whether a link of each length, from the unit so many steps after a gap, crosses it within each window.
_CROSSES = np.array(
    [
        [(step < after) & (step < _LINK) & (step + before >= _LINK) for before, after in _WINDOWS]
        for step in range(_DEPTH)
    ],
    dtype=np.float64,
).reshape(-1, REACH + 1)


class Features(NamedTuple):
    units: Array
    """By unit: the gap before it, and its own look."""
    cells: Array
    """By unit and state: its ties to the topic so far."""


def describe(layout: Layout, firsts: Array, background: Background, cues: Array) -> Features:
    """`firsts` is each unit's first sentence; `cues` scores each sentence as an opening and a close."""
    sentences, n = layout.sentences, len(firsts)
    unit = (firsts.searchsorted(np.arange(len(sentences)), side="right") - 1)[layout.words.sentence]
    size = np.bincount(unit, minlength=n).astype(np.float32)
    bags = Bags.of(layout, sentences.start[firsts]).without(_running_heads(layout, firsts))
    links = find_links(bags, background)
    vectors = background.meanings(bags)
    cohesion = np.column_stack([_overlaps(links), _in_blocks(_cosines, vectors)])
    headings = sentences.heading[firsts, None] == [PLAIN, MARKED]
    typical = np.column_stack([cohesion[:, 2 :: len(_WINDOWS)], np.log1p(size), headings])
    before = np.cumsum(size) - size
    mass = links.back.sum(axis=2) + 0.5
    lasts = np.append(firsts[1:], len(sentences)) - 1
    units = np.column_stack(
        [
            cohesion,
            _local_mean(typical),
            1 - (links.back[:, :, 0] + 0.5) / mass,
            links.ahead / mass,
            cues[firsts, 0::2],
            cues[lasts, 1::2],
            np.log1p(size),
            np.log1p(lasts - firsts),
            np.log1p(before.clip(max=1000)),
            np.log1p((size.sum() - before).clip(max=1000)),
            np.full(n, np.log(np.clip(size.sum(), 1000, 20_000))),
            *(np.bincount(unit, layout.words.has(flag), n) / (size + 0.1) for flag in _KINDS_OF_WORD),
            mass[:, [0, 1, 5]] / (size[:, None] + 4),
            sentences.opens_paragraph[firsts],
            headings,
            list_features(layout, firsts),
            np.full(n, not background.is_blank),
            np.ones(n),  # tells a unit from the padding around a document
        ]
    )
    return Features(units.astype(np.float32), _in_blocks(_cells, links.back, mass, vectors, before))


def _running_heads(layout: Layout, firsts: Array) -> Array:
    """Mark the headings that recur, such as "Summary". Their words would tie unrelated topics together."""
    units = layout.sentences.heading[firsts].nonzero()[0]
    texts = [layout.sentence_texts[sentence] for sentence in firsts[units].tolist()]
    recurs, counts = np.zeros(len(firsts), dtype=bool), Counter(texts)
    recurs[units] = [counts[text] > 1 for text in texts]
    return recurs


def _in_blocks(function: Callable[..., Array], *arrays: Array) -> Array:
    """Apply a function of nearby units to one block at a time, so that its scratch space stays small."""
    parts = []
    for first in range(0, len(arrays[0]), _BLOCK):
        lead = min(first, _MARGIN)
        block = (array[first - lead : first + _BLOCK + _MARGIN] for array in arrays)
        parts.append(function(*block)[lead : lead + _BLOCK])
    return np.concatenate(parts)


def _running(values: Array) -> Array:
    """Return sums such that `sums[b] - sums[a]` is the total of rows a to b."""
    sums = np.zeros((len(values) + 1, *values.shape[1:]))
    np.cumsum(values, axis=0, out=sums[1:])
    return sums


def _sides(sums: Array, windows: Array) -> tuple[Array, Array]:
    """Return the totals before and after each gap, by gap and window."""
    gap = np.arange(len(sums) - 1)[:, None]
    middle = sums[:-1, None]
    return middle - sums.take(gap - windows[:, 0], 0, mode="clip"), sums.take(
        gap + windows[:, 1], 0, mode="clip"
    ) - middle


def _local_mean(values: Array) -> Array:
    unit, sums = np.arange(len(values)), _running(values)
    first, end = np.maximum(unit - _NEIGHBOURHOOD, 0), np.minimum(unit + _NEIGHBOURHOOD, len(values))
    return (sums[end] - sums[first]) / (end - first)[:, None]


def _overlaps(links: Links) -> Array:
    """Return the weight of the terms on both sides of each gap, for each channel and window."""
    n = len(links.back)
    crossing = (links.back.reshape(-1, REACH + 1) @ _CROSSES.T).reshape(n, N_CHANNELS, _DEPTH, -1)
    shared = crossing[:, :, 0].copy()
    for step in range(1, min(n, _DEPTH)):
        shared[:-step] += crossing[step:, :, step]
    before, after = _sides(_running(links.back.sum(axis=2)), _WINDOWS)
    return np.sqrt(shared / np.sqrt((before + 0.5) * (after + 0.5)).transpose(0, 2, 1)).reshape(n, -1)


def _cosine(first: Array, second: Array) -> Array:
    return np.vecdot(first, second) / np.sqrt(np.vecdot(first, first) * np.vecdot(second, second) + 1e-2)


def _cosines(vectors: Array) -> Array:
    """Compare the meaning on both sides of each gap: as it is, and without what the neighbourhood shares."""
    common = _local_mean(vectors)
    own = vectors - common * (np.vecdot(vectors, common) / (np.vecdot(common, common) + 1e-6))[:, None]
    return np.column_stack([_cosine(*_sides(_running(each), _VECTOR_WINDOWS)) for each in (vectors, own)])


def _cells(links: Array, mass: Array, vectors: Array, words_before: Array) -> Array:
    n = len(mass)
    back = links[:, :, :N_STATES].transpose(0, 2, 1).copy()
    back[:, 0] = 0
    back[:, -1] += links[:, :, N_STATES:].sum(axis=2)
    seen = back.cumsum(axis=1)
    start = np.maximum(np.arange(n)[:, None] - np.arange(N_STATES), 0)
    sums = _running(vectors).astype(np.float32)
    direction = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-2)[:, None]
    to_opening = np.vecdot(direction[start], direction[:, None])
    to_opening[:, 0] = 0
    cells = np.empty((n, N_STATES, 2 * N_CHANNELS + 6), dtype=np.float32)
    cells[:, :, :N_CHANNELS] = np.sqrt(seen / mass[:, None])
    cells[:, :, N_CHANNELS:-6] = np.log1p(seen)
    cells[:, :, -6] = np.sqrt(back[:, :, 0] / mass[:, :1])
    cells[:, :, -5] = to_opening
    cells[:, :, -4] = np.maximum.accumulate(to_opening, axis=1)
    cells[:, :, -3] = _cosine(sums[:-1, None] - sums[start], vectors[:, None])
    cells[:, :, -2] = np.log1p(words_before[:, None] - words_before[start]) / 4
    cells[:, :, -1] = np.sqrt((seen[:, -1:, 0] - seen[:, :, 0]).clip(0) / mass[:, :1])
    return cells
