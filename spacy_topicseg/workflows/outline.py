"""Outline documents: nested topics, each with a title, a place and a short summary."""

from collections.abc import Iterator
from itertools import groupby, pairwise

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..components.summarizer import UpdateSummarizer
from ..doc.analysis import analyze
from ..doc.documents import Collection, Document, documents_of
from ..doc.records import Record
from ..doc.sections import Places
from ..lang.script import is_closed, join_sentences
from ..segmentation.keywords import Keyness
from ..segmentation.outline import Node, nested_topics
from ..segmentation.titles import key_phrases
from ..text.background import Background
from ..text.blocks import PROSE, Block, between, shifted
from ..text.headings import without_bullet
from ..text.layout import Layout
from .chunks import segmenter_of, with_speakers

_BUDGETS = {False: (35, "words"), True: (70, "characters")}  # by whether the text is Chinese
_TITLE_WORDS = 6


def outlines(nlp: Language, documents: Collection) -> Iterator[Record]:
    return (outline(nlp, document) for document in documents_of(documents, nlp.vocab))


def outline(nlp: Language, document: Document) -> Record:
    segmenter, doc = segmenter_of(nlp), preprocessor(nlp).joined([with_speakers(document)])
    layout = analyze(doc).layout
    result: Record = {"id": document.id, "title": document.title}
    if not len(layout.sentences):
        return result | {"topics": []}
    root, places = nested_topics(segmenter.as_fitted(layout, nlp), segmenter.method), Places(layout)
    labels = _labels(layout, root, segmenter.background)
    is_body = layout.sentences.is_prose & (layout.sentences.heading == 0)

    def record(node: Node) -> Record:
        start, end = int(layout.sentences.start[node.first]), int(layout.sentences.end[node.end - 1])
        phrase, keywords = labels[id(node)]
        opening = " ".join(layout.readable(start, min(end, start + 60)).split()[:_TITLE_WORDS])
        # A heading helps the choice, unless it could be chosen itself: a question, or a clause's title.
        first = node.first + bool(node.heading and is_closed(layout.plain_texts[node.first]))
        has_body = is_body[first : node.end].any()
        return {
            "title": node.heading or (phrase.islower() and phrase.capitalize()) or phrase or opening,
            "start": start,
            "end": end,
            **places.source(start, end),
            "keywords": keywords,
            "summary": _summary(nlp, layout, int(layout.sentences.start[first]), end) if has_body else "",
            "topics": list(map(record, node.children)),
        }

    return result | {"topics": list(map(record, root.children))}


def _labels(layout: Layout, root: Node, background: Background) -> dict[int, tuple[str, list[str]]]:
    """Return each node's key phrase and keywords, which tell it from the others of its depth.

    No two nodes have one phrase, if a keyword will serve.
    """
    labels: dict[int, tuple[str, list[str]]] = {}
    taken: set[str] = set()
    offsets = np.append(layout.sentences.start, len(layout.text))
    for _, level in groupby(sorted(root.walk(), key=lambda each: each[0])[1:], lambda each: each[0]):
        nodes = [node for _, node in level]
        rows = sorted({0, *(edge for node in nodes for edge in (node.first, node.end))} - {root.end})
        keyness = Keyness.of(layout, offsets[rows], np.array([0, len(layout.text)]), background)
        found = dict(zip(rows, zip(key_phrases(keyness), keyness.keywords())))
        for node in nodes:
            phrase, keywords = found[node.first]
            phrase = next((each for each in (phrase, *keywords) if each.lower() not in taken), phrase)
            labels[id(node)] = phrase, keywords
            taken.add(phrase.lower())
    return labels


def _summary(nlp: Language, layout: Layout, start: int, end: int) -> str:
    """Summarize a range, whatever the pipeline has read before. Take one sentence if none fits the budget."""
    summarizer = next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, UpdateSummarizer)), None)
    if summarizer is None:
        return ""
    blocks = between(layout.blocks, start, end) if layout.blocks else _paragraphs(layout, start, end)
    part = Document(layout.text[start:end], blocks=shifted(blocks, -start))
    # It is one topic, and all of it is new, so no other component runs.
    doc = preprocessor(nlp).joined([part])
    for budget, unit in (_BUDGETS[layout.is_chinese], (1, "sentences")):
        if spans := summarizer(doc, budget=budget, unit=unit).spans[summarizer.spans_key]:
            return join_sentences(
                without_bullet(layout.readable(start + each.start_char, start + each.end_char))
                for each in spans
            )
    return ""


def _paragraphs(layout: Layout, start: int, end: int) -> list[Block]:
    """An excerpt alone may be too short to show that its lines are hard-wrapped."""
    sentences, (first, last) = layout.sentences, layout.sentences.start.searchsorted([start, end])
    rows = [first, *(first + 1 + sentences.opens_paragraph[first + 1 : last].nonzero()[0]), last]
    return [Block(int(sentences.start[a]), int(sentences.end[b - 1]), PROSE) for a, b in pairwise(rows)]
