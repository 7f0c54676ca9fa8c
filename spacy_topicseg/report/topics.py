"""What the page of topics shows."""

from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..doc.analysis import analyze
from ..doc.members import members_of
from ..doc.results import TOPICS
from ..doc.sections import section_records
from ..text.blocks import CODE, MARKUP, TABLE, between, without_markup
from ..text.layout import Layout
from ..text.vectors import term_counts, unit_rows
from ..util.arrays import Array, find
from .outline import place_of
from .views import View, needs, paragraphs_in

_MAX_CELLS = 80


def topic_views(doc: Doc, key: str = TOPICS) -> list[View]:
    """Return a view of each member document."""
    needs(doc, key, "paragraph_segmenter")
    analysis, topics, views = analyze(doc), section_records(doc, key), []
    starts = np.array([topic["start"] for topic in topics])
    for source, layout in zip(members_of(doc, analysis), analysis.layout.documents()):
        own = topics[slice(*starts.searchsorted([layout.sentences.start[0], layout.sentences.end[-1]]))]
        for topic in own:
            topic["place"] = place_of(topic, layout.is_chinese)
            parts = paragraphs_in(layout, topic["start"], topic["end"])
            topic["paragraphs"] = [_paragraph(layout, *part) for part in parts]
        heat = _heat_map(layout, np.array([topic["start"] for topic in own]))
        views.append(
            {"name": source.title or source.id, "topics": own, **heat, "is_chinese": layout.is_chinese}
        )
    return views


def _paragraph(layout: Layout, start: int, end: int, is_heading: bool) -> tuple[str, str]:
    """Return a paragraph's text and its kind. Code and tables keep their lines, and a turn its speaker."""
    block = next((each for each in between(layout.blocks, start, end) if each.kind != MARKUP), None)
    if block and block.kind in (CODE, TABLE):
        return without_markup(layout.text, layout.markup, start, end).strip("\r\n"), "verbatim"
    text = layout.readable(start, end).lstrip("# ")
    return (
        f"{block.speaker}: {text}" if block and block.speaker else text,
        "heading" if is_heading else "prose",
    )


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
