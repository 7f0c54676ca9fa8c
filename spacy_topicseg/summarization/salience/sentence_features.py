"""Describe each sentence by its place, its similarity with the rest, its novelty and its date."""

import numpy as np

from ...text.days import day_mentions
from ...text.layout import Flag
from ...text.vectors import entries
from ...util.arrays import Array, classes, sums_before
from ...util.features import Columns, Schema, prefixed
from ..density import density_peaks, length_scores
from ..task import Task
from .terms import LEAD_WORDS, Terms

_DELTA = 0.15
KINDS_OF_WORD = {"content": Flag.CONTENT, "name": Flag.CAPITAL | Flag.NAME, "figure": Flag.FIGURE}
CONTEXT = ("documents", "one document", "collection words", "has old", "Han share")
_PLACE = (
    *("rank", "is first", "is second", "earliness", "offset", "relative offset", "offset in topic"),
    *("offset in paragraph", "words", "document words", "is heading", "in first document"),
    *("typical document", "day", "relative day"),
)
_WORDING = (
    *("names its day", "names the day before", "centrality", "lead centrality", "document centrality"),
    *prefixed("relative", ("centrality", "lead centrality", "representativeness")),
    *("diversity", "length score"),
    *prefixed("word", ("uses", "documents", "earliness", "novelty", "positive novelty", "old share")),
    *prefixed("word", ("unseen", "in title", "rarity")),
    *prefixed("pair", ("documents", "earliness", "seen", "novelty")),
    *prefixed("share of", (*KINDS_OF_WORD, "phrases")),
    *("has quote", "has question", "cue"),
)
PLAIN_FEATURES = tuple(name for name in (*CONTEXT, *_PLACE, *_WORDING) if name != "cue")
"""The columns that need no fitted table."""
_DOCUMENT_MEANS = prefixed("document mean of", _WORDING)
SENTENCE_SCHEMA = Schema((*CONTEXT, *_PLACE, *_WORDING, *_DOCUMENT_MEANS), unnamed_checksum=0xF05D518E)


def _centralities(task: Task, weights: list[Array]) -> list[Array]:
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


def sentence_features(task: Task, terms: Terms) -> tuple[Columns, dict[str, Array]]:
    """Return the columns that need no fitted table, and the scores that explain a choice."""
    layout, words, document = task.layout, task.layout.words, task.layout.document
    sentences, n, n_documents = layout.sentences, len(layout.sentences), int(document[-1]) + 1
    rank, offset, size = sums_before(sentences.heading == 0, document), task.offset, task.size
    document_size = np.bincount(document, size)[document]
    is_lead = np.exp(-offset / LEAD_WORDS)
    representativeness, diversity = density_peaks(task.vectors, _DELTA)
    similarity = _centralities(task, [1 / np.sqrt(document_size + 1), is_lead])
    is_content = words.has(Flag.CONTENT)
    word, pair, word_sentence = terms.of_word[is_content], terms.of_pair, words.sentence[is_content]
    n_content = np.bincount(word_sentence, minlength=n) + 1
    per_word = {
        "word uses": np.log1p(terms.uses[word]),
        "word documents": terms.document_frequency[word] / n_documents,
        "word earliness": terms.lead_share[word],
        "word novelty": terms.novelty[word],
        "word positive novelty": terms.novelty[word].clip(0),
        "word old share": terms.old_share[word],
        "word unseen": terms.old_share[word] == 0,
        "word in title": terms.in_title[word],
        "word rarity": terms.rarity[word],
    }
    per_pair = {
        "pair documents": terms.document_frequency[pair] / n_documents,
        "pair earliness": terms.lead_share[pair],
        "pair seen": terms.old_share[pair] > 0,
        "pair novelty": terms.novelty[pair],
    }
    pair_sentence = words.sentence[layout.ngrams[2].word]
    day = np.nan_to_num((task.times - np.sort(task.times)[0]) / np.timedelta64(1, "D"))[document].clip(max=30)
    typical = np.bincount(document, similarity[1] * is_lead) / np.bincount(document, is_lead)
    relative = {
        "centrality": similarity[0],
        "lead centrality": similarity[1],
        "representativeness": representativeness,
    }
    kinds = {name: words.has(flag) for name, flag in KINDS_OF_WORD.items()} | {"phrases": words.opens_phrase}
    texts = layout.sentence_texts
    columns: Columns = {
        **context(task),
        "rank": np.log1p(rank),
        "is first": rank == 0,
        "is second": rank == 1,
        "earliness": is_lead,
        "offset": np.log1p(offset),
        "relative offset": offset / (document_size + 1),
        "offset in topic": np.log1p(sums_before(size, task.topic)),
        "offset in paragraph": np.log1p(sums_before(size, layout.paragraph)),
        "words": np.log1p(size),
        "document words": np.log1p(document_size),
        "is heading": sentences.heading > 0,
        "in first document": document == 0,
        "typical document": typical[document] / (typical.max() + 1e-9),
        "day": np.log1p(day),
        "relative day": day / (day.max() + 0.5),
        **dict(zip(("names its day", "names the day before"), day_mentions(layout, task.times))),
        "centrality": similarity[0],
        "lead centrality": similarity[1],
        "document centrality": similarity[2],
        **{f"relative {name}": score / (score.max() + 1e-9) for name, score in relative.items()},
        "diversity": diversity,
        "length score": length_scores(layout),
        **{name: np.bincount(word_sentence, value, n) / n_content for name, value in per_word.items()},
        **{name: np.bincount(pair_sentence, value, n) / (size + 1) for name, value in per_pair.items()},
        **{f"share of {name}": layout.per_sentence(mask) / (size + 1) for name, mask in kinds.items()},
        "has quote": np.array(['"' in text or "“" in text for text in texts]),
        "has question": np.array(["?" in text or "？" in text for text in texts]),
    }
    scores = {"centrality": similarity[0], "representativeness": representativeness, "diversity": diversity}
    return columns, scores


def sentence_table(task: Task, columns: Columns, cue: Array) -> Array:
    """Return `(sentences, SENTENCE_SCHEMA)`. A document's means tell a report from a comment."""
    columns, edges = {**columns, "cue": cue - cue.mean()}, task.layout.document_edges
    wording = np.array([columns[name] for name in _WORDING], dtype=np.float32).T
    means = np.add.reduceat(wording, edges[:-1]) / (edges[1:] - edges[:-1])[:, None]
    return SENTENCE_SCHEMA.stack(len(cue), {**columns, _DOCUMENT_MEANS: means[task.layout.document]})


def context(task: Task) -> Columns:
    """Describe the task as a whole."""
    words, n_documents = task.layout.words, task.layout.document[-1] + 1
    return {
        "documents": np.log(min(n_documents, 12)),
        "one document": n_documents == 1,
        "collection words": np.log(np.clip(len(words), 200, 12_000)),
        "has old": task.comparison.old.n_documents > 0,
        "Han share": words.has(Flag.HAN).mean(),
    }
