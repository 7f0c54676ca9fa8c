"""Labelled examples, for `fit` and `evaluate`. A bad record would skew either, so it ends the command."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..evaluation.labels import checked_labels, checked_references
from ..readers import read_records
from .session import Session


def records_with(session: Session, paths: Sequence[str], *required: str) -> list[tuple[str, dict[str, Any]]]:
    records = list(read_records(paths, encoding=session.reading["encoding"]))
    for place, record in records:
        if missing := [name for name in required if not record.get(name)]:
            raise InputError(f"{place}: the record has no {missing[0]!r}")
    if not records:
        raise InputError("the input has no records")
    return records


def segmented_documents(session: Session, paths: Sequence[str]) -> list[tuple[list[list[str]], str]]:
    """Return each document's segments, and what stands between its paragraphs."""
    from ..training.samples import Segmented

    return [
        (Segmented.checked(place, record["segments"]).segments, str(record.get("joiner", "\n\n")))
        for place, record in records_with(session, paths, "segments")
    ]


def summary_examples(session: Session, paths: Sequence[str]) -> list[dict[str, Any]]:
    """Return tasks with references, with labelled sentences, or with both."""
    examples = []
    for place, record in records_with(session, paths, "new"):
        if "developments" in record:
            checked_labels(place, record)
        if "developments" not in record or record.get("references"):
            record["references"] = checked_references(place, record)
        examples.append({**record, "id": place})
    return examples
