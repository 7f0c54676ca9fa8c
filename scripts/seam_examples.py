"""Examples for the model that finds lost line breaks.

`seam_labels.jsonl.gz` is model-labelled, and holds no text: a news article is a hash, and each of its listed
sentences has a start, an end and the offset at which its report begins, or null if it has none. The
sentences that are not listed were rated as sound by earlier fits, and are taken to be so.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import records
from labelled import name_of
from news import LANGUAGES, articles_by_story, layout_of, offsets_of, story_of

from spacy_topicseg.text.layout import Layout
from spacy_topicseg.text.seams import SURE, seam_candidates
from spacy_topicseg.training.cues import fit_linear
from spacy_topicseg.util.arrays import Array
from spacy_topicseg.util.linear import LinearModel

_CLEAN = {
    "articles-en-bbc": 700,
    **{f"en-sections-{name}": 100 for name in ("wikipedia", "textbooks", "manuals", "papers-acl")},
    **{"en-sections-talks": 30, "en-sections-meetings": 10, "zh-meetings-topics": 10},
    **{"zh-sections": 60, "zh-sections-articles": 100, "zh-sections-laws": 30},
}
_AT_ONCE = 12


class Seamed(NamedTuple):
    kind: str
    story: str
    slots: Array
    """`(candidates, features)`"""
    sentence: Array
    """`(candidates,)`"""
    offset: Array
    """`(candidates,)`: in its sentence."""
    fronts: Array
    """`(sentences,)`: the length of what is glued to its front; -1 if it holds no report."""

    @classmethod
    def of(cls, kind: str, story: str, layout: Layout, fronts: Array) -> "Seamed":
        offsets, slots = seam_candidates(layout)
        row = layout.sentences.start.searchsorted(offsets) - 1
        return cls(kind, story, slots.T.astype(np.int32), row, offsets - layout.sentences.start[row], fronts)

    def fronts_found(self, model: LinearModel) -> Array:
        is_seam, found = model(self.slots.T)[0] > SURE, np.zeros_like(self.fronts)
        np.maximum.at(found, self.sentence[is_seam], self.offset[is_seam])
        return found


def crawled_articles(folder: Path, lang: str) -> dict[str, list[str]]:
    singles = records(folder, "en-single") if lang == "en" else []
    return articles_by_story(folder, lang) | {
        story_of(each["id"]): [each["new"][0]["text"]] for each in singles
    }


def seam_examples(folder: Path) -> Iterator[Seamed]:
    """Yield crawled news with its labels, and clean text of many kinds."""
    labels = {each["text"]: each["sentences"] for each in records(Path(__file__).parent, "seam_labels")}
    for lang in LANGUAGES:
        for story, texts in crawled_articles(folder, lang).items():
            for own in (texts[first : first + _AT_ONCE] for first in range(0, len(texts), _AT_ONCE)):
                layout = layout_of(lang, own)
                fronts = {
                    (offset + start, offset + end): -1 if report is None else report - start
                    for text, offset in zip(own, offsets_of(layout, [{"text": each} for each in own]))
                    for start, end, report in labels.get(name_of(text), ())
                }
                extents = zip(layout.sentences.start, layout.sentences.end)
                yield Seamed.of(lang, story, layout, np.array([fronts.get(each, 0) for each in extents]))
    rng = random.Random(0)
    for name, n in _CLEAN.items():
        for record in rng.sample(records(folder, name), n):
            paragraphs = record.get("paragraphs") or [text for each in record["segments"] for text in each]
            layout = layout_of(record.get("lang", "en"), "\n\n".join(paragraphs)[:8000])
            yield Seamed.of("clean", record["id"], layout, np.zeros(len(layout.sentences), dtype=np.int64))


def fit_seams(examples: list[Seamed]) -> LinearModel:
    """A front may have seams of its own, which have no label."""
    tables, labels = [], []
    for each in examples:
        front = each.fronts[each.sentence]
        is_sure = (front >= 0) & (each.offset >= front)
        tables.append(each.slots[is_sure])
        labels.append((each.offset == front)[is_sure, None])
    return fit_linear(tables, labels, 0.5)
