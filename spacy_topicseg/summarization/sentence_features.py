"""Describe each sentence by its place, its kinship with the rest, its novelty and its date."""

import numpy as np

from ..arrays import Array, classes, columns, distinct, find, sums_before
from ..text.layout import Flag
from ..text.vectors import entries
from .density import density_peaks, length_scores
from .task import Task
from .terms import LEAD_WORDS, Terms

N_PLACE_FEATURES = 20
"""The first columns tell of the task and the sentence's place in it; the others, of its words."""
_DELTA = 0.15
KINDS_OF_WORD = (Flag.CONTENT, Flag.CAPITAL | Flag.NAME, Flag.FIGURE)


def _kinship(task: Task, weights: list[Array]) -> list[Array]:
    """Return each sentence's cosine with weighted sums of sentences: the whole's, and its own document's."""
    vectors, document = task.vectors, task.layout.document
    centres = vectors.T @ np.column_stack(weights)
    to_whole = vectors @ (centres / (np.linalg.norm(centres, axis=0) + 1e-9))
    rows = entries(vectors)[0]
    _, cell = classes(document[rows] * vectors.shape[1] + vectors.indices)
    own = np.bincount(cell, vectors.data)[cell]
    length = np.sqrt(np.bincount(document[rows], own * vectors.data, document[-1] + 1)) + 1e-9
    to_own = np.bincount(rows, (own - vectors.data) * vectors.data, len(document)) / length[document]
    return [*to_whole.T, to_own]


def _mentions(task: Task, keys: Array) -> Array:
    """Tell whether each sentence holds one of the terms in its document's row of `keys`."""
    layout, (terms, index) = task.layout, task.layout.vocabulary
    word = find(distinct(keys.ravel()), terms)[1][index].nonzero()[0]
    sentence = layout.words.sentence[word]
    is_own = (keys[layout.document[sentence]] == layout.words.term[word, None]).any(axis=1)
    return np.bincount(sentence[is_own], minlength=len(layout.sentences)) > 0


def sentence_features(task: Task, terms: Terms) -> tuple[Array, dict[str, Array]]:
    """Return a row for each sentence, and those columns that explain a choice, by name."""
    layout, words, document = task.layout, task.layout.words, task.layout.document
    sentences, n, n_documents = layout.sentences, len(layout.sentences), int(document[-1]) + 1
    rank, offset, size = sums_before(sentences.heading == 0, document), task.offset, task.size
    document_size = np.bincount(document, size)[document]
    is_lead = np.exp(-offset / LEAD_WORDS)
    representativeness, diversity = density_peaks(task.vectors, _DELTA)
    kinship = _kinship(task, [1 / np.sqrt(document_size + 1), is_lead])
    is_content = words.has(Flag.CONTENT)
    word, pair, word_sentence = terms.of_word[is_content], terms.of_pair, words.sentence[is_content]
    n_content = np.bincount(word_sentence, minlength=n) + 1
    per_word = [
        np.log1p(terms.uses[word]),
        terms.holders[word] / n_documents,
        terms.lead_share[word],
        terms.novelty[word],
        terms.novelty[word].clip(0),
        terms.old_share[word],
        terms.old_share[word] == 0,
        terms.in_title[word],
        terms.rarity[word],
    ]
    per_pair = [
        terms.holders[pair] / n_documents,
        terms.lead_share[pair],
        terms.old_share[pair] > 0,
        terms.novelty[pair],
    ]
    pair_sentence = words.sentence[layout.ngrams[2].word]
    day = np.nan_to_num((task.times - np.sort(task.times)[0]) / np.timedelta64(1, "D"))[document].clip(max=30)
    typical = np.bincount(document, kinship[1] * is_lead) / np.bincount(document, is_lead)
    relative = [*kinship[:2], representativeness]
    texts = layout.sentence_texts
    parts = [
        np.broadcast_to(context(task), (n, 5)),
        np.log1p(rank),
        rank == 0,
        rank == 1,
        is_lead,
        np.log1p(offset),
        offset / (document_size + 1),
        np.log1p(sums_before(size, task.topic)),
        np.log1p(sums_before(size, layout.paragraph)),
        np.log1p(size),
        np.log1p(document_size),
        sentences.heading > 0,
        document == 0,
        typical[document] / (typical.max() + 1e-9),
        np.log1p(day),
        day / (day.max() + 0.5),
        *(_mentions(task, keys) for keys in task.day_terms),
        *kinship,
        *(score / (score.max() + 1e-9) for score in relative),
        diversity,
        length_scores(layout),
        *(np.bincount(word_sentence, value, n) / n_content for value in per_word),
        *(np.bincount(pair_sentence, value, n) / (size + 1) for value in per_pair),
        *(layout.per_sentence(words.has(flag)) / (size + 1) for flag in KINDS_OF_WORD),
        layout.per_sentence(words.opens_phrase) / (size + 1),
        np.array([('"' in text or "“" in text, "?" in text or "？" in text) for text in texts]),
    ]
    scores = {"centrality": kinship[0], "representativeness": representativeness, "diversity": diversity}
    return columns(*parts), scores


def document_means(task: Task, rows: Array) -> Array:
    """Give each sentence its document's means, which tell a report from a comment or a side story."""
    edges = task.layout.document_edges
    return (np.add.reduceat(rows, edges[:-1]) / (edges[1:] - edges[:-1])[:, None])[task.layout.document]


def context(task: Task) -> Array:
    """Describe the task as a whole."""
    words, n_documents = task.layout.words, task.layout.document[-1] + 1
    return np.array(
        [
            np.log(min(n_documents, 12)),
            n_documents == 1,
            np.log(np.clip(len(words), 200, 12_000)),
            task.comparison.old.n_documents > 0,
            words.has(Flag.HAN).mean(),
        ]
    )
