"""What the page of an update shows."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from spacy.tokens import Doc

from ..doc.analysis import analyze
from ..doc.members import members_of
from ..doc.records import summary_record
from ..doc.results import SIGNATURE, SUMMARY, stored
from ..util.arrays import run_starts
from .views import View, needs, paragraphs_in

_KINDS = ("known", "novel", "chosen", "changed")
_KNOWN, _NOVEL, _CHOSEN, _CHANGED = 1, 2, 4, 8
_N_PHRASES = 12


def update_view(doc: Doc, date: str | None = None) -> View:
    needs(doc, SUMMARY, "ilp_update_summarizer")
    analysis, record = analyze(doc), summary_record(doc)
    layout, signature = analysis.layout, stored(doc, SIGNATURE)
    marks, judged, uses = (
        np.zeros(len(layout.text), dtype=np.uint8),
        signature.get("sentences"),
        signature.get("phrase_uses"),
    )
    for start, end in zip(uses["starts"], uses["ends"]) if uses else ():
        marks[start:end] = _NOVEL
    for start, end, status in zip(judged["starts"], judged["ends"], judged["status"]) if judged else ():
        marks[start:end] = (
            _KNOWN if status == "known" else marks[start:end] | _CHANGED * (status == "changed")
        )
    for start, end in stored(doc, SUMMARY).get("known", ()):  # where results of format 1 keep them
        marks[start:end] = _KNOWN
    anchors = {span.start_char: number for number, span in enumerate(doc.spans[SUMMARY], 1)}
    for span in doc.spans[SUMMARY]:
        marks[span.start_char : span.end_char] |= _CHOSEN

    def pieces(start: int, end: int) -> Iterator[View]:
        for a, b in pairwise([*(start + run_starts(marks[start:end])).tolist(), end]):
            kinds = [name for bit, name in enumerate(_KINDS) if marks[a] >> bit & 1]
            yield {"text": layout.text[a:b], "kinds": " ".join(kinds), "anchor": anchors.get(a)}

    sources = []
    for source, member in zip(members_of(doc, analysis), analysis.layout.documents()):
        parts = paragraphs_in(member, member.sentences.start[0], member.sentences.end[-1])
        paragraphs = [(list(pieces(a, b)), is_heading) for a, b, is_heading in parts]
        sources.append(
            {
                "id": source.id,
                "title": source.title,
                "date": source.date,
                "link": source.link,
                "paragraphs": paragraphs,
            }
        )
    phrases = [phrase["text"] for phrase in signature.get("phrases", [])[:_N_PHRASES]]
    return {**record, "phrases": phrases, "date": date, "sources": sources, "is_chinese": layout.is_chinese}
