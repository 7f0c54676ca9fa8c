"""The Doc and Span extensions. Each is a getter over stored results.

This module is imported with spaCy's entry points, so it must stay light.
"""

from bisect import bisect_left, bisect_right
from typing import Any

from spacy.tokens import Doc, Span

from .results import DOCUMENTS, SIGNATURE, SUMMARY, TOPICS, group, stored


def _topic_value(span: Span, name: str) -> Any:
    key = span.label_ if span.label_ in span.doc.spans else TOPICS
    attrs = stored(span.doc, key)
    if name not in attrs:
        return None
    row = bisect_left(attrs["starts"], span.start_char)
    if row == len(attrs["starts"]):
        return None
    # A token that was merged later may have widened the topic.
    topic = span.doc.char_span(attrs["starts"][row], attrs["ends"][row], alignment_mode="expand")
    return attrs[name][row] if topic and (topic.start, topic.end) == (span.start, span.end) else None


def topic_keywords(span: Span) -> list[str] | None:
    return _topic_value(span, "keywords")


def topic_confidence(span: Span) -> float | None:
    return _topic_value(span, "confidence")


def paragraph_similarity(doc: Doc) -> Any:
    from .similarity import similarity_matrix

    return similarity_matrix(doc)


def topic_signature(doc: Doc) -> dict[str, float] | None:
    attrs = stored(doc, SIGNATURE)
    return {term["text"]: term["weight"] for term in attrs["terms"]} if "terms" in attrs else None


def novel_phrases(doc: Doc) -> dict[str, float] | None:
    attrs = stored(doc, SIGNATURE)
    return {phrase["text"]: phrase["weight"] for phrase in attrs["phrases"]} if "phrases" in attrs else None


def _judged(span: Span, key: str) -> list[tuple[int, float, str]] | None:
    """Return the shared length, the novelty and the status of each sentence that a span overlaps."""
    if (sentences := stored(span.doc, key).get("sentences")) is None:
        return None
    starts, ends, first, last = sentences["starts"], sentences["ends"], span.start_char, span.end_char
    return [
        (min(ends[row], last) - max(starts[row], first), sentences["novelty"][row], sentences["status"][row])
        for row in range(bisect_right(ends, first), bisect_left(starts, last) if first < last else 0)
    ]


def novelty(text: Doc | Span, key: str = SIGNATURE) -> float | None:
    if (rows := _judged(text[:], key)) is None:
        return None
    return round(sum(size * value for size, value, _ in rows) / max(1, sum(size for size, _, _ in rows)), 6)


def novelty_status(span: Span, key: str = SIGNATURE) -> str | None:
    if (rows := _judged(span, key)) is None:
        return None
    statuses = {status for _, _, status in rows}
    return "known" if statuses == {"known"} else "changed" if "changed" in statuses else "new"


def signature_weight(text: Doc | Span) -> float | None:
    """Return eq. 6 of Zhang et al.: the summed weight of the distinct novel bigrams in the text."""
    span = text[:]
    attrs = stored(span.doc, SIGNATURE)
    if "bigrams" not in attrs:
        return None
    starts, ends, rows = (attrs["bigrams"][name] for name in ("starts", "ends", "terms"))
    uses = range(bisect_left(starts, span.start_char), bisect_left(starts, span.end_char))
    inside = {rows[use] for use in uses if ends[use] <= span.end_char}
    return float(sum(attrs["terms"][row]["weight"] for row in sorted(inside)))


def story(doc: Doc) -> dict[str, Any] | None:
    return stored(doc, DOCUMENTS).get("story")


def summary_sents(doc: Doc) -> list[Span] | None:
    return list(group(doc, SUMMARY)) if "info" in stored(doc, SUMMARY) else None


def summary_text(doc: Doc) -> str | None:
    return stored(doc, SUMMARY).get("text")


def summary_info(doc: Doc) -> dict[str, Any] | None:
    return stored(doc, SUMMARY).get("info")


def register_extensions() -> None:
    """Set each extension, unless another package has taken its name."""
    for getter in (topic_keywords, topic_confidence, novelty, novelty_status, signature_weight):
        if not Span.has_extension(getter.__name__):
            Span.set_extension(getter.__name__, getter=getter)
    for doc_getter in (
        paragraph_similarity,
        topic_signature,
        novel_phrases,
        novelty,
        signature_weight,
        story,
        summary_sents,
        summary_text,
        summary_info,
    ):
        if not Doc.has_extension(doc_getter.__name__):
            Doc.set_extension(doc_getter.__name__, getter=doc_getter)
