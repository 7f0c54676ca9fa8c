"""Where results live on a Doc.

A default DocBin stores span groups with their `attrs`, but no extension values. So results go into
span groups, and every extension is a getter. This module is imported with spaCy's entry points, so it
must stay light.
"""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import InputError
from .anchors import AnchoredSpans

FORMAT_VERSION = 2
DEFAULT_ALPHA = 0.001
DOCUMENTS, PARAGRAPHS, TOPICS, SIGNATURE, SUMMARY = (
    "documents",
    "paragraphs",
    "topics",
    "signature",
    "summary",
)


def store(doc: Doc, key: str, spans: Iterable[Span], **attrs: Any) -> None:
    doc.spans[key] = AnchoredSpans(doc, name=key, spans=spans, attrs={"version": FORMAT_VERSION, **attrs})


def stored(doc: Doc, key: str) -> dict[str, Any]:
    """Return what `store` was given besides the spans; nothing if that result is not on the Doc."""
    attrs = doc.spans[key].attrs if key in doc.spans else {}
    if attrs.get("version", FORMAT_VERSION) > FORMAT_VERSION:
        raise InputError(f"doc.spans[{key!r}] has format {attrs['version']}: it needs a newer spacy-topicseg")
    return attrs


def group(doc: Doc, key: str) -> Iterable[Span]:
    """Return a group's spans, if it is there. From now on it follows its text, also if it was loaded."""
    if key in doc.spans and not isinstance(doc.spans[key], AnchoredSpans):
        doc.spans[key] = AnchoredSpans.of(doc.spans[key])
    return doc.spans.get(key, ())
