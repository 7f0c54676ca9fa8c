"""Fit the chunker, a linear model over words."""

import random
from pathlib import Path

import numpy as np
import spacy
from corpora import records
from news import LANGUAGES, articles_by_story, layout_of
from spacy.tokens import Token

from spacy_topicseg.text.chunker import chunker_slots
from spacy_topicseg.training.cues import fit_linear
from spacy_topicseg.util.linear import LinearModel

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
    return fit_linear(tables, labels, 1.5)
