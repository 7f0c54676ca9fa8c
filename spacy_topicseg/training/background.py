"""Fit the background: how rare each term is, and a vector for each common one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.linalg import svds
from scipy.special import softmax
from thinc.api import CategoricalCrossentropy, LayerNorm, chain

from ..segmentation.cohesion.layers import Inputs, embed_words, field
from ..text.background import RARITY_BITS, Background, encode_rarity, slots
from ..text.layout import Layout
from ..text.unit_terms import UnitTerms, keys_of
from ..util.arrays import Array, distinct, opens_run
from .optimize import adam

VECTOR_WIDTH = 64
_MIN_ARTICLES, _MIN_ARTICLES_FOR_VECTOR = 3, 6
_MAX_VECTORS = 40_000
_PASSAGE_WORDS = 40
_BATCH, _EPOCHS, _RATE, _SHARPNESS, _DROPOUT = 1000, 2, 0.005, 10, 0.3


def fit_background(articles: Sequence[Layout], given: Mapping[int, Array] | None = None) -> Background:
    """Count the articles and learn vectors from them, for Chinese apart from the other language.

    `given` vectors, by term, are the starting point for the other language.
    """
    groups: dict[bool, list[tuple[Layout, UnitTerms]]] = {True: [], False: []}
    for layout in articles:
        if len(layout.words):
            groups[layout.is_chinese].append((layout, passages_of(layout)))
    share = np.zeros(2**RARITY_BITS)
    for group in groups.values():
        count = np.zeros(2**RARITY_BITS)
        for layout, unit_terms in group:
            count[
                slots(
                    np.concatenate([layout.words.term, unit_terms.characters, unit_terms.pairs]), RARITY_BITS
                )
            ] += 1
        share = np.maximum(share, count * (count >= _MIN_ARTICLES) / max(1, len(group)))
    counted = Background(encode_rarity(share), np.zeros(0, np.uint64), np.zeros((0, VECTOR_WIDTH), np.int8))
    return with_vectors(counted, {key: [each for _, each in group] for key, group in groups.items()}, given)


def with_vectors(
    counted: Background,
    articles: Mapping[bool, Sequence[UnitTerms]],
    given: Mapping[int, Array] | None,
    width: int = VECTOR_WIDTH,
    *,
    are_local: bool = False,
) -> Background:
    """Learn vectors from articles' passages, keyed by whether they are Chinese.

    The vectors tell one article from another or, if they `are_local`, one part of an article from another.
    """
    table = _vectors(counted, articles[True], None, width, are_local)
    table.update(_vectors(counted, articles[False], given, width, are_local))
    terms = np.array(sorted(table), dtype=np.uint64)
    matrix = np.array([table[term] for term in terms.tolist()]).reshape(-1, width)
    # Coarse steps compress well, and sums over a paragraph hide them.
    return replace(counted, terms=terms, vectors=(4 * np.round(matrix * 32)).clip(-124, 124).astype(np.int8))


def passages_of(layout: Layout) -> UnitTerms:
    """Group sentences into passages of about a short paragraph."""
    before = layout.words.sentence.searchsorted(np.arange(len(layout.sentences)))
    return UnitTerms.of(layout, layout.sentences.start[opens_run(before // _PASSAGE_WORDS)])


def _vectors(
    counted: Background,
    articles: Sequence[UnitTerms],
    given: Mapping[int, Array] | None,
    width: int,
    are_local: bool,
) -> dict[int, Array]:
    """Return vectors by key; none if there is too little text to learn from."""
    if sum(unit_terms.n_units for unit_terms in articles) < 2 * width:
        return {}
    if given:
        terms, first = np.unique(keys_of(np.array(list(given), dtype=np.uint64)), return_index=True)
    else:
        keys = [
            distinct(keys_of(np.append(unit_terms.words, unit_terms.characters))) for unit_terms in articles
        ]
        terms, document_frequency = np.unique(np.concatenate(keys), return_counts=True)
        n_kept = min(_MAX_VECTORS, int((document_frequency >= _MIN_ARTICLES_FOR_VECTOR).sum()))
        terms = np.sort(terms[np.argsort(-document_frequency, kind="stable")[:n_kept]])
    if len(terms) < 2 * width:
        return {}
    with_terms = replace(counted, terms=terms)
    passages = vstack([with_terms.weighted(unit_terms) for unit_terms in articles], format="csr")
    start = np.array(list(given.values()))[first] if given else _latent_directions(passages, width)
    start = (start / (np.linalg.norm(start, axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    article = np.repeat(np.arange(len(articles)), [unit_terms.n_units for unit_terms in articles])
    pairs = list((_neighbours if are_local else _of_one_article)(article, np.random.default_rng(0)))
    return dict(zip(terms.tolist(), _train_contrastively(start, passages, pairs)))


def _latent_directions(passages: csr_array, width: int) -> Array:
    """Latent semantic analysis, without the strongest direction, which only tells how common a term is."""
    scaled = csr_array(
        passages / (np.sqrt(passages.multiply(passages).sum(axis=1))[:, None] + 1), dtype=np.float32
    )
    _, values, directions = svds(scaled, width + 1, v0=np.ones(min(scaled.shape), dtype=np.float32))
    return directions[values.argsort()[:-1]].T


def _of_one_article(article: Array, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Yield batches of passages from anywhere, each with another of its article."""
    first = article.searchsorted(article)
    size = article.searchsorted(article, side="right") - first
    rows = (size > 1).nonzero()[0]
    for _ in range(_EPOCHS * bool(len(rows))):
        for own in np.array_split(rng.permutation(rows), len(rows) // _BATCH + 1):
            yield own, first[own] + (own - first[own] + rng.integers(1, size[own])) % size[own]


def _neighbours(article: Array, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Yield batches of passages, each with one soon after it. Some rivals are from its own article."""
    rows = np.arange(len(article) - 2)
    others = rows + rng.integers(1, 3, len(rows))
    rows = rows[article[rows] == article[others]]
    runs = [run[first::5] for run in np.array_split(rows, len(rows) // 200 + 1) for first in range(5)]
    for drawn in np.array_split(rng.permutation(len(runs)), len(rows) // _BATCH + 1):
        own = np.concatenate([runs[index] for index in drawn])
        yield own, others[own]


def _train_contrastively(vectors: Array, passages: csr_array, pairs: Sequence[tuple[Array, Array]]) -> Array:
    """Move the vectors so that the two passages of a pair pick each other out of their batch."""
    rng, table, width = np.random.default_rng(0), embed_words(), vectors.shape[1]
    table.set_param("E", np.ascontiguousarray(vectors))
    model = chain(table, field("units"), LayerNorm(width).initialize())  # It gives rows the length √width.
    optimizer, loss = adam(_RATE, 0, len(pairs)), CategoricalCrossentropy(normalize=False)
    for own, other in pairs:
        batch = passages[np.append(own, other)].astype(np.float32)
        batch.data *= rng.random(batch.nnz) > _DROPOUT
        nothing = np.zeros((2 * len(own), 0), np.float32)
        directions, backprop = model.begin_update(Inputs(nothing, nothing, batch, nothing))
        (left, right), truth = np.split(directions, 2), np.eye(len(own), dtype=np.float32)
        odds = _SHARPNESS / width * left @ right.T
        error = loss.get_grad(softmax(odds, 0), truth) + loss.get_grad(softmax(odds, 1), truth)
        backprop(np.concatenate([error @ right, error.T @ left]))
        table.finish_update(optimizer)
        optimizer.step_schedules()
    return table.get_param("E")
