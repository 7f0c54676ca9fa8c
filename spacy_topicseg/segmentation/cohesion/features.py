"""Describe each unit, and how it bears on the units before it in its document.

A unit is a paragraph or, where paragraphs do not serve, a sentence.
"""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from ...text.background import Background
from ...text.headings import MARKED, PLAIN
from ...text.layout import Flag, Layout
from ...text.unit_terms import UnitTerms
from ...util.arrays import Array, columns, run_sizes, sums_before
from ...util.features import Schema, prefixed
from .context import context_features
from .links import CHANNELS, REACH, find_links
from .lists import LIST_FEATURES, list_features
from .windows import Windows, in_blocks, means, running, sides
from .wording import Vocabulary, wording

N_STATES = 16
"""A unit's state is how many units of its topic precede it; the last state stands for all larger ones."""
_WINDOWS = np.array([(1, 1), (2, 2), (4, 4), (10, 10), (1, 10), (10, 1)])
_VECTOR_WINDOWS = np.array([(1, 1), (2, 2), (4, 4), (10, 10), (1, 5), (5, 1), (25, 25)])
_DEPTH = 10
_NEIGHBOURHOOD = 60
_LINK = np.arange(REACH + 1)
# Whether a link of each length, from the unit so many steps after a gap, crosses it within each window.
_CROSSES = (
    np.array(
        [
            [(step < after) & (step < _LINK) & (step + before >= _LINK) for before, after in _WINDOWS]
            for step in range(_DEPTH)
        ],
        dtype=np.float64,
    )
    .transpose(0, 2, 1)
    .copy()
)

_COHESION = (
    *(f"overlap of {channel} {before}:{after}" for channel in CHANNELS for before, after in _WINDOWS),
    *(f"{kind} {before}:{after}" for kind in ("cosine", "local cosine") for before, after in _VECTOR_WINDOWS),
)
_SAMPLED = slice(2, None, len(_WINDOWS))
_HEADINGS = ("plain heading", "marked heading")
_TYPICAL = prefixed("typical", (*_COHESION[_SAMPLED], "words", *_HEADINGS))
_SEEN, _RECURRING = prefixed("seen", CHANNELS), prefixed("recurring", CHANNELS)
_OPENING, _CLOSING = ("opens topic", "opens section"), ("closes topic", "closes section")
_DENSE = ("words", "rare words", "names")
_DENSITY = prefixed("density of", _DENSE)
UNIT_SCHEMA = Schema(
    (
        *_COHESION,
        *_TYPICAL,
        *_SEEN,
        *_RECURRING,
        *_OPENING,
        *_CLOSING,
        *("words", "sentences", "words before", "words after", "document words"),
        *("Han share", "content share", "figure share"),
        *_DENSITY,
        "opens paragraph",
        *_HEADINGS,
        *LIST_FEATURES,
        "known language",
        "is unit",  # Always 1, so that a neighbour can be told from the edge of the document.
    ),
    unnamed_checksum=0xFFBA7354,
)
_SHARE_IN_TOPIC, _WEIGHT_IN_TOPIC = prefixed("share in topic of", CHANNELS), prefixed("in topic", CHANNELS)
CELL_SCHEMA = Schema(
    (
        *_SHARE_IN_TOPIC,
        *_WEIGHT_IN_TOPIC,
        *("share from opening", "cosine to opening", "best cosine to an opening", "cosine to topic"),
        *("topic words", "share from before topic"),
    ),
    unnamed_checksum=0x60A567D5,
)


class Features(NamedTuple):
    units: Array
    """`(units, UNIT_SCHEMA)`: the gap before each unit, and its own look. `CONTEXT_SCHEMA` may follow."""
    cells: Array
    """`(units, N_STATES, CELL_SCHEMA)`: its ties to the topic so far."""
    words: csr_array | None = None
    """`(units, columns)`: its common words."""


def describe(
    layout: Layout, firsts: Array, background: Background, cues: Array, vocabulary: Vocabulary | None = None
) -> Features:
    """`firsts` is each unit's first sentence; `cues` scores each sentence as an opening and a close.

    With a `vocabulary`, the wording and the wider context are described too.
    """
    sentences, n, document = layout.sentences, len(firsts), layout.document[firsts]
    windows, n_sentences = Windows.of(sentences.opens_document[firsts]), run_sizes(firsts, len(sentences))
    unit = np.arange(n).repeat(n_sentences)[layout.words.sentence]
    size = np.bincount(unit, minlength=n).astype(np.float32)
    unit_terms = UnitTerms.of(layout, sentences.start[firsts]).without(_running_heads(layout, firsts))
    links = find_links(unit_terms, background, windows)
    vectors, mass = background.meanings(unit_terms), links.back.sum(axis=2)
    cohesion = np.concatenate(
        [in_blocks(_overlaps, windows, links.back, mass), in_blocks(_cosines, windows, vectors)], axis=1
    )
    headings = sentences.heading[firsts, None] == [PLAIN, MARKED]
    typical = columns(cohesion[:, _SAMPLED], np.log1p(size), headings, dtype=np.float64)
    before, total = sums_before(size.astype(np.int64), document), np.bincount(document, size)[document]
    mass += 0.5

    def share(flag: int) -> Array:
        return np.bincount(unit, layout.words.has(flag), n) / (size + 0.1)

    units = UNIT_SCHEMA.stack(
        n,
        {
            _COHESION: cohesion,
            _TYPICAL: means(typical, *windows.around(_NEIGHBOURHOOD, _NEIGHBOURHOOD)),
            _SEEN: 1 - (links.back[:, :, 0] + 0.5) / mass,
            _RECURRING: links.ahead / mass,
            _OPENING: cues[firsts, 0::2],
            _CLOSING: cues[firsts + n_sentences - 1, 1::2],
            "words": np.log1p(size),
            "sentences": np.log(n_sentences),
            "words before": np.log1p(np.minimum(before, 1000)),
            "words after": np.log1p(np.minimum(total - before, 1000)),
            "document words": np.log(total.clip(1000, 20_000)),
            "Han share": share(Flag.HAN),
            "content share": share(Flag.CONTENT),
            "figure share": share(Flag.FIGURE),
            _DENSITY: mass[:, [CHANNELS.index(name) for name in _DENSE]] / (size[:, None] + 4),
            "opens paragraph": sentences.opens_paragraph[firsts],
            _HEADINGS: headings,
            LIST_FEATURES: list_features(layout, firsts, windows),
            "known language": not background.is_blank,
            "is unit": 1,
        },
    )
    cells = in_blocks(_cells, windows, links.back, mass, vectors, before)
    if vocabulary is None:
        return Features(units, cells)
    own = replace(
        background, terms=vocabulary.terms[: None if background.terms.size else 0], vectors=vocabulary.vectors
    )
    units = np.hstack(
        [units, context_features(layout, firsts, background, [vectors, own.meanings(unit_terms)])]
    )
    return Features(units, cells, wording(layout, firsts, vocabulary.common))


def _running_heads(layout: Layout, firsts: Array) -> Array:
    """Mark the headings that recur, such as "Summary". Their words would tie unrelated topics together."""
    units = layout.sentences.heading[firsts].nonzero()[0]
    texts = [
        (layout.document[sentence], layout.sentence_texts[sentence]) for sentence in firsts[units].tolist()
    ]
    recurs, counts = np.zeros(len(firsts), dtype=bool), Counter(texts)
    recurs[units] = [counts[text] > 1 for text in texts]
    return recurs


def _overlaps(windows: Windows, links: Array, mass: Array) -> Array:
    """Return the weight of the terms on both sides of each gap, for each channel and window."""
    n = len(links)
    crossing = (links.reshape(-1, REACH + 1).astype(np.float64) @ _CROSSES).reshape(_DEPTH, n, -1)
    shared = crossing[0]
    for step in range(1, min(n, _DEPTH)):
        shared[:-step] += crossing[step, step:]
    before, after = sides(running(mass), *windows.around(*_WINDOWS.T))
    return np.sqrt(shared / np.sqrt((before + 0.5) * (after + 0.5)).transpose(0, 2, 1).reshape(n, -1))


def _cosine(first: Array, second: Array) -> Array:
    return np.vecdot(first, second) / np.sqrt(np.vecdot(first, first) * np.vecdot(second, second) + 1e-2)


def _cosines(windows: Windows, vectors: Array) -> Array:
    """Compare the meaning on both sides of each gap: as it is, and without what the neighbourhood shares."""
    common = means(vectors, *windows.around(_NEIGHBOURHOOD, _NEIGHBOURHOOD))
    own = vectors - common * (np.vecdot(vectors, common) / (np.vecdot(common, common) + 1e-6))[:, None]
    extents = windows.around(*_VECTOR_WINDOWS.T)
    return np.concatenate([_cosine(*sides(running(each), *extents)) for each in (vectors, own)], axis=1)


def _cells(windows: Windows, links: Array, mass: Array, vectors: Array, words_before: Array) -> Array:
    """Compute by feature, state and unit, in this order, so that each step runs along the longest axis."""
    n, mass = len(mass), mass.T[:, None]
    back = links[:, :, :N_STATES].transpose(1, 2, 0).copy()
    back[:, 0] = 0
    back[:, -1] += links[:, :, N_STATES:].sum(axis=2).T
    seen = back.cumsum(axis=1)
    start = windows.around(np.arange(N_STATES), 0)[0].T
    is_inside = np.arange(N_STATES)[:, None] <= windows.behind
    # Each unit's product with the one so many steps back. All the cosines follow from these.
    padded = np.concatenate([np.zeros((N_STATES - 1, vectors.shape[1]), vectors.dtype), vectors])
    products = np.vecdot(sliding_window_view(padded, n, axis=0)[::-1].transpose(0, 2, 1), vectors) * is_inside
    square = products[0].copy()
    length = np.sqrt(square + 1e-2)
    to_opening = np.take_along_axis(products, np.arange(n) - start, 0) / (length * length[start])
    to_opening[0] = products[0] = 0
    to_topic = products.cumsum(axis=0)
    # A topic's squared length grows by its latest unit's square, and twice that unit's product with the rest.
    topic_square = np.zeros_like(to_topic)
    growth = 2 * to_topic + square
    goes_on = windows.behind[1:] > 0
    for state in range(1, N_STATES):
        np.add(topic_square[state - 1, :-1], growth[state - 1, :-1], topic_square[state, 1:], where=goes_on)
    named = {
        **dict(zip(_SHARE_IN_TOPIC, np.sqrt(seen / mass))),
        **dict(zip(_WEIGHT_IN_TOPIC, np.log1p(seen))),
        "share from opening": np.sqrt(back[0] / mass[0]),
        "cosine to opening": to_opening,
        "best cosine to an opening": np.maximum.accumulate(to_opening, axis=0),
        "cosine to topic": to_topic / np.sqrt(np.maximum(topic_square, 0) * square + 1e-2),
        "topic words": np.log1p((words_before - words_before[start]).astype(np.float32)) / 4,
        "share from before topic": np.sqrt(np.maximum(seen[0, -1] - seen[0], 0) / mass[0]),
    }
    return np.array([named[name] for name in CELL_SCHEMA.names], dtype=np.float32).T
