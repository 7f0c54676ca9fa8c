"""Fit the two linear models over words: the chunker, and the one that finds lost line breaks."""

import random
from collections.abc import Collection
from pathlib import Path

import numpy as np
import spacy
from corpora import records
from labelled import labelled_tasks
from news import LANGUAGES, articles_by_story, layout_of, offsets_of, part_of_story
from scipy.sparse import csr_array
from spacy.tokens import Token

from spacy_topicseg.text.chunker import chunker_slots
from spacy_topicseg.text.seams import seam_candidates
from spacy_topicseg.training.cues import fit_cues
from spacy_topicseg.util.arrays import Array
from spacy_topicseg.util.linear import BITS, LinearModel

_CHARACTERS = {"en": 2_400_000, "zh": 1_100_000}
_OTHER_KINDS = {"en": ("en-wiki-paragraphs",), "zh": ("zh-gov-reports", "zh-sections")}
_NO_SUBJECT = ("DATE", "TIME", "CARDINAL", "ORDINAL", "MONEY", "PERCENT", "QUANTITY")
_AUXILIARIES = ("am", "is", "are", "has", "have", "'s", "'re", "'m", "'ve", "’s", "’re", "’m", "’ve")


def _roles(token: Token) -> tuple[bool, bool]:
    if token.ent_type_ in _NO_SUBJECT or token.tag_ == "NT":
        return False, False
    is_head = token.pos_ in ("NOUN", "PROPN")
    is_modifier = token.dep_ in ("amod", "compound", "compound:nn") and token.head.i > token.i
    return is_head or is_modifier or (token.ent_iob_ == "I" and token.pos_ != "PART"), is_head


def _tags(token: Token) -> tuple[bool, ...]:
    is_present = token.tag_ in ("VBP", "VBZ")
    is_auxiliary = token.tag_ == "MD" or (is_present and token.lower_ in _AUXILIARIES)
    return *_roles(token), token.tag_ == "VBD", is_present and not is_auxiliary, is_auxiliary


def fit_chunker(folder: Path) -> LinearModel:
    """Distil spaCy's small English and Chinese pipelines, which must be installed."""
    rng, tables, labels = random.Random(0), [], []
    for lang in LANGUAGES:
        pool = [text[:1500] for own in articles_by_story(folder, lang).values() for text in own[:60]]
        for name in _OTHER_KINDS[lang]:
            segments = [segment for each in records(folder, name) for segment in each["segments"]]
            pool += [
                "\n".join(each)[:1500] for each in rng.sample(segments, min(len(segments), len(pool) // 6))
            ]
        rng.shuffle(pool)
        texts = pool[: np.cumsum(list(map(len, pool))).searchsorted(_CHARACTERS[lang])]
        for text, doc in zip(texts, spacy.load(f"{lang}_core_web_sm", exclude=["lemmatizer"]).pipe(texts)):
            if len((layout := layout_of(lang, text)).words) and doc.text == text:
                token = doc.to_array("IDX").astype(int).searchsorted(layout.words.end - 1, "right") - 1
                tables.append(chunker_slots(layout).T)
                labels.append(np.array(list(map(_tags, doc)), dtype=np.float32)[token])
    return _fitted(tables, labels, 1.5)


def fit_seams(folder: Path, parts: Collection[int]) -> LinearModel:
    """Learn from the fronts of sentences that are labelled junk, and from articles with one glued on."""
    tables, labels = [], []
    for task in (each for each in labelled_tasks(folder) if part_of_story(each["story"]) in parts):
        layout = layout_of(task["lang"], task["new"])
        word, slots = seam_candidates(layout)
        offsets, start = offsets_of(layout, task["new"]), layout.words.start[word]
        junk = np.array([(offsets[index] + a, offsets[index] + b) for index, a, b in task["junk"]]).reshape(
            -1, 2
        )
        # A headline may have seams of its own, which have no label.
        is_sure = ~((junk[:, :1] <= start) & (start < junk[:, 1:])).any(axis=0)
        tables.append(slots.T[is_sure])
        labels.append(np.isin(start - 1, junk[:, 1])[is_sure, None])
    rng, headlines = random.Random(0), [each["old"] for each in records(folder, "en-pairs-headlines")]
    articles = [
        each["paragraphs"] for each in records(folder, "articles-en-bbc") if len(each["paragraphs"]) > 2
    ]
    fronts = [
        rng.choice(["", rng.choice(headlines), own[-1].split(". ")[0][:150].rstrip(".")]) for own in articles
    ]
    texts = [f"{front} {' '.join(own)[:1500]}".lstrip() for front, own in zip(fronts, articles)]
    layout = layout_of("en", texts)
    word, slots = seam_candidates(layout)
    glued = layout.sentences.start[layout.document_edges[:-1]] + [len(front.lstrip()) + 1 for front in fronts]
    return _fitted([*tables, slots.T], [*labels, np.isin(layout.words.start[word], glued)[:, None]], 0.7)


def _fitted(tables: list[Array], labels: list[Array], penalty: float) -> LinearModel:
    table, wanted = np.concatenate(tables), np.concatenate(labels, dtype=np.float32)
    edges = np.arange(len(table) + 1) * table.shape[1]
    features = csr_array((np.ones(table.size, np.float32), table.ravel(), edges), (len(table), 2**BITS))
    start = np.zeros((2**BITS, wanted.shape[1]))
    return LinearModel.of(fit_cues(features, wanted, np.ones(wanted.shape, dtype=bool), start, penalty))
