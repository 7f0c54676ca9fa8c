"""What the page of an update shows."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..doc.analysis import analyze
from ..doc.members import members_of
from ..doc.records import summary_record
from ..doc.results import SIGNATURE, SUMMARY, stored
from ..text.layout import Flag
from ..util.arrays import run_starts
from .views import View, needs, paragraphs_in

_KNOWN, _NOVEL, _CHOSEN = 1, 2, 4


def update_view(doc: Doc, date: str | None = None) -> View:
    needs(doc, SUMMARY, "ilp_update_summarizer")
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
        parts = paragraphs_in(member, member.sentences.start[0], member.sentences.end[-1])
        paragraphs = [(list(pieces(a, b)), is_heading) for a, b, is_heading in parts]
        sources.append(
            {"id": source.id, "title": source.title, "date": source.date, "paragraphs": paragraphs}
        )
    return {**record, "date": date, "sources": sources, "is_chinese": layout.is_chinese}
