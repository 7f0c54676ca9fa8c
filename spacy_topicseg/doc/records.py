"""Results as plain records: what `--json` writes, and what workers send back."""

from typing import Any

from spacy.tokens import Doc

from .analysis import analyze
from .extensions import novelty, novelty_status
from .results import SUMMARY, TOPICS, stored

Record = dict[str, Any]


def topic_records(doc: Doc, key: str = TOPICS) -> list[Record]:
    attrs, text = stored(doc, key), analyze(doc).layout.text
    return [
        {"start": start, "end": end, "text": text[start:end], "keywords": keywords, "confidence": confidence}
        for start, end, keywords, confidence in zip(
            *(attrs[name] for name in ("starts", "ends", "keywords", "confidence"))
        )
    ]


def summary_record(doc: Doc, key: str = SUMMARY) -> Record:
    attrs = stored(doc, key)
    sentences = [
        {"text": span.text, **details, "novelty": novelty(span), "novelty_status": novelty_status(span)}
        for span, details in zip(doc.spans[key], attrs["info"]["sentences"])
    ]
    return {"summary": attrs["text"], **attrs["info"], "sentences": sentences}
