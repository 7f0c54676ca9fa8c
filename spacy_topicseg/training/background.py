"""Fit the background: how rare each term is, and a vector for each common one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, vstack
from scipy.sparse.linalg import svds

from ..text.background import RARITY_BITS, Background, encode_rarity, slots
from ..text.layout import Layout
from ..text.unit_terms import UnitTerms, keys_of
from ..util.arrays import Array, distinct, opens_run

VECTOR_WIDTH = 64
_MIN_ARTICLES, _MIN_ARTICLES_FOR_VECTOR = 3, 6
_MAX_VECTORS = 40_000
_PASSAGE_WORDS = 40
_BATCH, _EPOCHS, _RATE, _SHARPNESS, _DROPOUT = 1000, 2, 0.15, 10, 0.3


def fit_background(articles: Sequence[Layout], given: Mapping[int, Array] | None = None) -> Background:
    """Count the articles and learn vectors from them, for Chinese apart from the other language.

    `given` vectors, by term, are the starting point for the other language.
    """
    groups: dict[bool, list[tuple[Layout, UnitTerms]]] = {True: [], False: []}
    for layout in articles:
        if len(layout.words):
            groups[layout.is_chinese].append((layout, _passages(layout)))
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
    table = _vectors(counted, [unit_terms for _, unit_terms in groups[True]], None)
    table.update(_vectors(counted, [unit_terms for _, unit_terms in groups[False]], given))
    terms = np.array(sorted(table), dtype=np.uint64)
    matrix = np.array([table[term] for term in terms.tolist()]).reshape(-1, VECTOR_WIDTH)
    # Coarse steps compress well, and sums over a paragraph hide them.
    return replace(counted, terms=terms, vectors=(4 * np.round(matrix * 32)).clip(-124, 124).astype(np.int8))


def _passages(layout: Layout) -> UnitTerms:
    """Group sentences into passages of about a short paragraph."""
    before = layout.words.sentence.searchsorted(np.arange(len(layout.sentences)))
    return UnitTerms.of(layout, layout.sentences.start[opens_run(before // _PASSAGE_WORDS)])


def _vectors(
    counted: Background, articles: list[UnitTerms], given: Mapping[int, Array] | None
) -> dict[int, Array]:
    """Return vectors by key; none if there is too little text to learn from."""
    if sum(unit_terms.n_units for unit_terms in articles) < 2 * VECTOR_WIDTH:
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
    if len(terms) < 2 * VECTOR_WIDTH:
        return {}
    with_terms = replace(counted, terms=terms)
    passages = vstack([with_terms.weighted(unit_terms) for unit_terms in articles], format="csr")
    start = np.array(list(given.values()))[first] if given else _latent_directions(passages)
    start = (start / (np.linalg.norm(start, axis=1, keepdims=True) + 1e-9)).astype(np.float32)
    article = np.repeat(np.arange(len(articles)), [unit_terms.n_units for unit_terms in articles])
    return dict(zip(terms.tolist(), _train_contrastively(start, passages, article)))


def _latent_directions(passages: csr_array) -> Array:
    """Latent semantic analysis, without the strongest direction, which only tells how common a term is."""
    scaled = csr_array(
        passages / (np.sqrt(passages.multiply(passages).sum(axis=1))[:, None] + 1), dtype=np.float32
    )
    _, values, directions = svds(scaled, VECTOR_WIDTH + 1, v0=np.ones(min(scaled.shape), dtype=np.float32))
    return directions[values.argsort()[:-1]].T


def _train_contrastively(vectors: Array, passages: csr_array, article: Array) -> Array:
    """Move the vectors so that two passages of one article pick each other out of a batch of others."""
    rng = np.random.default_rng(0)
    first = article.searchsorted(article)
    size = article.searchsorted(article, side="right") - first
    rows, squares = (size > 1).nonzero()[0], np.zeros(len(vectors), dtype=np.float32)
    for _ in range(_EPOCHS * bool(len(rows))):
        for own in np.array_split(rng.permutation(rows), len(rows) // _BATCH + 1):
            other = first[own] + (own - first[own] + rng.integers(1, size[own])) % size[own]
            batch = passages[np.append(own, other)]
            batch.data *= rng.random(batch.nnz) > _DROPOUT
            sums = batch @ vectors
            length = np.linalg.norm(sums, axis=1, keepdims=True) + 1
            direction = sums / length
            left, right = np.split(direction, 2)
            odds = np.exp(_SHARPNESS * left @ right.T)
            error = odds / odds.sum(0) + odds / odds.sum(1)[:, None] - 2 * np.eye(len(own), dtype=np.float32)
            pull = np.concatenate([error @ right, error.T @ left])
            gradient = batch.T @ ((pull - direction * np.vecdot(pull, direction)[:, None]) / length)
            squares += np.vecdot(gradient, gradient)
            vectors -= _RATE * gradient / np.sqrt(squares + np.median(squares[squares > 0]))[:, None]
    return vectors
