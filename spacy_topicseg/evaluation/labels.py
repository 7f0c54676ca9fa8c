"""Check labelled examples, for fitting and for scoring alike."""

from collections.abc import Mapping
from typing import Any

from ..errors import InputError


def checked_references(name: str, record: Mapping[str, Any]) -> list[str]:
    """Return the reference summaries of a task."""
    references = record.get("references")
    references = [references] if isinstance(references, str) else references
    is_list = isinstance(references, list | tuple) and all(isinstance(text, str) for text in references)
    if "new" not in record or not references or not is_list:
        raise InputError(f"example {name} needs 'new', a collection, and 'references', a list of texts")
    return list(references)
