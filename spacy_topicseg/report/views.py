"""What the templates show, as plain values read from a Doc."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..doc.analysis import analyze
from ..doc.members import members_of
from ..doc.records import summary_record, topic_records
from ..doc.results import SIGNATURE, SUMMARY, TOPICS, stored
from ..errors import SettingError
from ..lang.script import one_line
from ..text.layout import Flag, Layout
from ..text.vectors import term_counts, unit_rows
from ..util.arrays import Array, find, run_starts

View = dict[str, Any]
_MAX_CELLS = 80
_KNOWN, _NOVEL, _CHOSEN = 1, 2, 4


def _needs(doc: Doc, key: str, factory: str) -> None:
    if not stored(doc, key):
        raise SettingError(f"this view needs a Doc that {factory} has processed")


def _paragraphs(layout: Layout, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """Yield the part of each paragraph within a range, and whether it is a heading."""
    sentences = layout.sentences
    first, last = sentences.end.searchsorted(start, side="right"), sentences.start.searchsorted(end)
    edges = [*(first + run_starts(layout.paragraph[first:last])).tolist(), last]
    for a, b in pairwise(edges):
        yield max(start, sentences.start[a]), min(end, sentences.end[b - 1]), bool(sentences.heading[a])


def topic_views(doc: Doc, key: str = TOPICS) -> list[View]:
    """Return a view of each member document."""
    _needs(doc, key, "paragraph_segmenter")
    analysis, topics, views = analyze(doc), topic_records(doc, key), []
    starts = np.array([topic["start"] for topic in topics])
    for source, layout in zip(members_of(doc, analysis), analysis.layout.documents()):
        own = topics[slice(*starts.searchsorted([layout.sentences.start[0], layout.sentences.end[-1]]))]
        for topic in own:
            parts = _paragraphs(layout, topic["start"], topic["end"])
            topic["paragraphs"] = [
                (one_line(layout.text[a:b]).lstrip("# "), is_heading) for a, b, is_heading in parts
            ]
        heat = _heat_map(layout, np.array([topic["start"] for topic in own]))
        views.append(
            {"name": source.title or source.id, "topics": own, **heat, "is_chinese": layout.is_chinese}
        )
    return views


def _heat_map(layout: Layout, topic_starts: Array) -> View:
    """Give the cosines of paragraphs or, in a long document, their means over runs of paragraphs."""
    unit = np.cumsum(layout.sentences.opens_paragraph | find(topic_starts, layout.sentences.start)[1]) - 1
    n = int(unit[-1]) + 1
    size = min(n, _MAX_CELLS)
    cell = np.arange(n) * size // n
    vectors = unit_rows(term_counts(layout, unit))
    sums = type(vectors)((1 / np.bincount(cell)[cell], (cell, np.arange(n)))) @ vectors
    matrix = (sums @ sums.T).toarray()
    darkest = np.quantile(matrix[~np.eye(size, dtype=bool)], 0.98) if size > 1 else 1
    shade = (matrix / max(darkest, 0.05)).clip(0, 1)
    rows, columns = (shade >= 0.03).nonzero()
    sentence = layout.sentences.end.searchsorted(topic_starts, side="right")
    edges = np.append(unit[sentence], n) * size / n
    return {
        "size": size,
        "run": -(-n // size),
        "cells": list(
            zip(
                columns.tolist(),
                rows.tolist(),
                shade[rows, columns].round(2).tolist(),
                matrix[rows, columns].round(2).tolist(),
            )
        ),
        "boxes": [(round(a, 2), round(b - a, 2)) for a, b in pairwise(edges.tolist())],
    }


def update_view(doc: Doc, date: str | None = None) -> View:
    _needs(doc, SUMMARY, "ilp_update_summarizer")
    analysis, record = analyze(doc), summary_record(doc)
    layout, words = analysis.layout, analysis.layout.words
    marks = np.zeros(len(layout.text), dtype=np.uint8)
    # The words of the novel terms, wherever they are used.
    is_novel = np.zeros(len(words), dtype=bool)
    for span in doc.spans.get(SIGNATURE, ()):
        is_novel[slice(*words.start.searchsorted([span.start_char, span.end_char]))] = True
    is_novel = np.isin(words.term, words.term[is_novel & words.has(Flag.CONTENT)])
    for start, end in zip(words.start[is_novel].tolist(), words.end[is_novel].tolist()):
        marks[start:end] = _NOVEL
    for start, end in stored(doc, SUMMARY)["known"]:
        marks[start:end] = _KNOWN
    anchors = {span.start_char: number for number, span in enumerate(doc.spans[SUMMARY], 1)}
    for span in doc.spans[SUMMARY]:
        marks[span.start_char : span.end_char] |= _CHOSEN

    def pieces(start: int, end: int) -> Iterator[View]:
        for a, b in pairwise([*(start + run_starts(marks[start:end])).tolist(), end]):
            kinds = [
                name
                for bit, name in ((_KNOWN, "known"), (_NOVEL, "novel"), (_CHOSEN, "chosen"))
                if marks[a] & bit
            ]
            yield {"text": layout.text[a:b], "kinds": " ".join(kinds), "anchor": anchors.get(a)}

    sources = []
    for source, member in zip(members_of(doc, analysis), analysis.layout.documents()):
        parts = _paragraphs(member, member.sentences.start[0], member.sentences.end[-1])
        paragraphs = [(list(pieces(a, b)), is_heading) for a, b, is_heading in parts]
        sources.append(
            {"id": source.id, "title": source.title, "date": source.date, "paragraphs": paragraphs}
        )
    return {**record, "date": date, "sources": sources, "is_chinese": layout.is_chinese}
