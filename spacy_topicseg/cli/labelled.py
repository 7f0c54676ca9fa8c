"""Labelled examples, for `fit` and `evaluate`. A bad record would skew either, so it ends the command."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..readers import read_records
from .session import Session

if TYPE_CHECKING:
    from ..training.samples import Segmented


def _records(session: Session, paths: Sequence[str], *required: str) -> list[tuple[str, dict[str, Any]]]:
    records = list(read_records(paths, encoding=session.encoding))
    for place, record in records:
        if missing := [name for name in required if not record.get(name)]:
            raise InputError(f"{place}: the record has no {missing[0]!r}")
    if not records:
        raise InputError("the input has no records")
    return records


def segmented_documents(session: Session, paths: Sequence[str]) -> list["Segmented"]:
    from ..training.samples import Segmented

    return [
        Segmented.checked(place, record["segments"]) for place, record in _records(session, paths, "segments")
    ]


def summary_examples(session: Session, paths: Sequence[str]) -> list[dict[str, Any]]:
    return [{**record, "id": place} for place, record in _records(session, paths, "new", "references")]


def texts_in(value: Any) -> list[str]:
    """Return the texts in nested lists of strings and documents, to tell their language by."""
    return list(_walk(value))


def _walk(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from _walk(value.get("text"))
    elif isinstance(value, list):
        for item in value:
            yield from _walk(item)
