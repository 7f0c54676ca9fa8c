"""Where results live on a Doc, and the extensions that read them.

A default DocBin stores span groups with their `attrs`, but no extension values. So results go into
span groups, and every extension is a getter. This module is imported with spaCy's entry points, so it
must stay light.
"""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from ..errors import InputError

FORMAT_VERSION = 1
DEFAULT_ALPHA = 0.001
DOCUMENTS, PARAGRAPHS, TOPICS, SIGNATURE, SUMMARY = (
    "documents",
    "paragraphs",
    "topics",
    "signature",
    "summary",
)


def store(doc: Doc, key: str, spans: Iterable[Span], **attrs: Any) -> None:
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"version": FORMAT_VERSION, **attrs})


def stored(doc: Doc, key: str) -> dict[str, Any]:
    """Return what `store` was given besides the spans; nothing if that result is not on the Doc."""
    attrs = doc.spans[key].attrs if key in doc.spans else {}
    if attrs.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise InputError(f"doc.spans[{key!r}] has format {attrs['version']}: it needs a newer spacy-topicseg")
    return attrs


def _topic_value(span: Span, name: str) -> Any:
    attrs = stored(span.doc, span.label_ if span.label_ in span.doc.spans else TOPICS)
    if name not in attrs:
        return None
    row = bisect_left(attrs["starts"], span.start_char)
    is_topic = row < len(attrs["starts"]) and attrs["starts"][row] == span.start_char
    return attrs[name][row] if is_topic and attrs["ends"][row] == span.end_char else None


def topic_keywords(span: Span) -> list[str] | None:
    return _topic_value(span, "keywords")


def topic_confidence(span: Span) -> float | None:
    return _topic_value(span, "confidence")


def paragraph_similarity(doc: Doc) -> Any:
    from .segmenter import similarity_matrix

    return similarity_matrix(doc)


def topic_signature(doc: Doc) -> dict[str, float] | None:
    attrs = stored(doc, SIGNATURE)
    return {term["text"]: term["weight"] for term in attrs["terms"]} if "terms" in attrs else None


def novelty(text: Doc | Span) -> float | None:
    """Return eq. 6 of Zhang et al.: the summed weight of the distinct novel bigrams in the text."""
    span = text[:]
    attrs = stored(span.doc, SIGNATURE)
    if "bigrams" not in attrs:
        return None
    starts, ends, rows = (attrs["bigrams"][name] for name in ("starts", "ends", "terms"))
    uses = range(bisect_left(starts, span.start_char), bisect_left(starts, span.end_char))
    inside = {rows[use] for use in uses if ends[use] <= span.end_char}
    return float(sum(attrs["terms"][row]["weight"] for row in sorted(inside)))


def summary_sents(doc: Doc) -> list[Span] | None:
    return list(doc.spans[SUMMARY]) if "info" in stored(doc, SUMMARY) else None


def summary_text(doc: Doc) -> str | None:
    return stored(doc, SUMMARY).get("text")


def summary_info(doc: Doc) -> dict[str, Any] | None:
    return stored(doc, SUMMARY).get("info")


def register_extensions() -> None:
    """Set each extension, unless another package has taken its name."""
    for getter in (topic_keywords, topic_confidence, novelty):
        if not Span.has_extension(getter.__name__):
            Span.set_extension(getter.__name__, getter=getter)
    for doc_getter in (
        paragraph_similarity,
        topic_signature,
        novelty,
        summary_sents,
        summary_text,
        summary_info,
    ):
        if not Doc.has_extension(doc_getter.__name__):
            Doc.set_extension(doc_getter.__name__, getter=doc_getter)
