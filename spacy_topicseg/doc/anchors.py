"""Span groups that keep to their text. spaCy leaves a plain one at stale tokens after retokenizing."""

import struct
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup

_STORED_SPAN = struct.Struct(">QQQllll")
"""A span as a DocBin holds it. A stale one may lie past the Doc's end, so it can be read in no other way."""


class AnchoredSpans(SpanGroup):
    """Finds its spans again, by their characters, whenever the Doc's number of tokens has changed."""

    def __init__(self, doc: Doc, **keywords: Any) -> None:
        super().__init__(doc, **keywords)
        self._n_tokens = len(doc)

    @classmethod
    def of(cls, group: SpanGroup) -> "AnchoredSpans":
        """Return a plain group, stale or not, as an anchored one."""
        return cls(group.doc, name=group.name, attrs=group.attrs, spans=_found_again(group))

    def _follow(self) -> None:
        if self._n_tokens != len(self.doc):
            self._n_tokens = len(self.doc)
            realign(self)

    def __getitem__(self, index: int) -> Span:
        self._follow()
        return super().__getitem__(index)

    def to_bytes(self) -> bytes:
        self._follow()
        return super().to_bytes()

    def copy(self, doc: Doc | None = None) -> SpanGroup:  # type: ignore[override]
        plain = super().copy(doc)  # type: ignore[call-arg]
        return AnchoredSpans(plain.doc, name=plain.name, attrs=plain.attrs, spans=list(plain))


def realign(group: SpanGroup) -> None:
    """Move any group's spans to the tokens that now hold their characters."""
    for index, span in enumerate(_found_again(group)):
        group[index] = span  # type: ignore[index]


def _found_again(group: SpanGroup) -> list[Span]:
    doc, spans = group.doc, []
    starts = doc.to_array("IDX").astype(int)
    for row in srsly.msgpack_loads(SpanGroup.to_bytes(group))["spans"]:
        id_, kb_id, label, _, _, start, end = _STORED_SPAN.unpack(row)
        last = int(starts.searchsorted(end))
        first = int(starts.searchsorted(start, side="right")) - 1 if start < end else last
        spans.append(Span(doc, first, last, label, kb_id=kb_id, span_id=id_))
    return spans
