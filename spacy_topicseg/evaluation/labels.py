"""Check labelled examples, for fitting and for scoring alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import InputError

Place = tuple[int, int, int]
"""A document's index in the new collection, and a range of its characters."""
FAULTS = ("junk", "known", "off_topic")


class Development(NamedTuple):
    weight: float
    places: list[Place]


class Labels(NamedTuple):
    sentences: list[Place]
    developments: list[Development]
    marked: dict[str, list[Place]]
    """By each of `FAULTS`, and "dependent"."""


def checked_references(name: str, record: Mapping[str, Any]) -> list[str]:
    """Return the reference summaries of a task."""
    references = record.get("references")
    references = [references] if isinstance(references, str) else references
    is_list = isinstance(references, list | tuple) and all(isinstance(text, str) for text in references)
    if "new" not in record or not references or not is_list:
        raise InputError(f"example {name} needs 'new', a collection, and 'references', a list of texts")
    return list(references)


def checked_labels(name: str, record: Mapping[str, Any]) -> Labels:
    """Return the labels of a task in the reading format."""

    def places(rows: Any) -> list[Place]:
        found = [(int(document), int(start), int(end)) for document, start, end in rows or ()]
        if not all(0 <= document < len(record["new"]) and 0 <= start < end for document, start, end in found):
            raise ValueError
        return found

    try:
        developments = [
            Development(float(each.get("weight", 1)), places(each["places"]))
            for each in record["developments"]
        ]
        marked = {kind: places(record.get(kind)) for kind in (*FAULTS, "dependent")}
        sentences = places(record.get("sentences")) or sorted(
            {p for own in (*marked.values(), *(d.places for d in developments)) for p in own}
        )
        if not developments or min(each.weight for each in developments) <= 0:
            raise ValueError
    except (KeyError, TypeError, ValueError, AttributeError):
        raise InputError(
            f"example {name} needs 'new', a list, and 'developments', each with 'weight' and 'places'; "
            "a place is [index in new, start, end]"
        ) from None
    return Labels(sentences, developments, marked)
