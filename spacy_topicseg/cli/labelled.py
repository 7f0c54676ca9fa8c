"""Labelled examples, for `fit` and `evaluate`. A bad record would skew either, so it ends the command."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..readers import read_records
from .session import Session

if TYPE_CHECKING:
    from ..training.samples import Segmented


def records_with(session: Session, paths: Sequence[str], *required: str) -> list[tuple[str, dict[str, Any]]]:
    records = list(read_records(paths, encoding=session.reading["encoding"]))
    for place, record in records:
        if missing := [name for name in required if not record.get(name)]:
            raise InputError(f"{place}: the record has no {missing[0]!r}")
    if not records:
        raise InputError("the input has no records")
    return records


def segmented_documents(session: Session, paths: Sequence[str]) -> list["Segmented"]:
    from ..training.samples import Segmented

    return [
        Segmented.checked(place, record["segments"])
        for place, record in records_with(session, paths, "segments")
    ]


def summary_examples(session: Session, paths: Sequence[str]) -> list[dict[str, Any]]:
    examples = []
    for place, record in records_with(session, paths, "new", "references"):
        references = (
            record["references"] if isinstance(record["references"], list) else [record["references"]]
        )
        if not all(isinstance(text, str) for text in references):
            raise InputError(f"{place}: 'references' must be a list of texts")
        examples.append({**record, "id": place, "references": references})
    return examples
