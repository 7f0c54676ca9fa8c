"""The public functions. spaCy imports them for every pipeline, so each imports what it needs."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from .doc.documents import Collection
    from .novelty.counts import Old
    from .report import Page
    from .workflows.timeline import Update


def summarize(
    nlp: Language,
    new: "Collection",
    *,
    old: "Collection | Old | None" = None,
    budget: float | None = None,
    unit: str | None = None,
    query: str | None = None,
) -> Doc:
    """Return the new collection as one Doc, with its summary.

    Each keyword stands in for the pipeline's own value in this call, and leaves `nlp` unchanged.
    """
    from .workflows.summarizing import summarize

    return summarize(nlp, new, old=old, budget=budget, unit=unit, query=query)


def compare(nlp: Language, new: "Collection", *, old: "Collection") -> dict[str, list[Any]]:
    """Return the sentences `changed`, `added` and `dropped`, with `new_phrases` and `dropped_phrases`."""
    from .workflows.comparing import compare

    return compare(nlp, new, old=old)


def group(nlp: Language, documents: "Collection") -> list[list[str | int | None]]:
    """Return the ids of each story's documents, the largest story first. Every document is in one."""
    from .workflows.grouping import group

    return group(nlp, documents)


def digest(
    nlp: Language,
    new: "Collection",
    old: "Collection | None" = None,
    *,
    state: str | Path | None = None,
    **options: Any,
) -> list[Doc]:
    """Return a summarized Doc for each story, the weightiest first; `doc._.story` describes it.

    With a `state` file, what an earlier call has reported counts as read. `options` are those of `summarize`.
    """
    from .workflows.digest import digest

    return digest(nlp, new, old, state, **options)


def chunks(
    nlp: Language,
    documents: "Collection",
    max_length: int = 500,
    length: Callable[[str], int] = len,
    overlap: int = 0,
) -> Iterator[dict[str, Any]]:
    """Yield each document's chunks as plain records. `max_length` and `overlap` are measured by `length`."""
    from .segmentation.chunking import Chunker
    from .workflows.chunks import chunks

    return chunks(nlp, documents, Chunker(max_length, length, overlap))


def outline(nlp: Language, documents: "Collection") -> list[dict[str, Any]]:
    """Return a record for each document, with its `id`, its `title` and its nested `topics`."""
    from .workflows.outline import outlines

    return list(outlines(nlp, documents))


def read(paths: Iterable[str | Path] | str | Path, **options: Any) -> "Collection":
    """Stream the documents of files and folders. docs/files.md lists the options."""
    from . import readers

    return readers.read(paths, **options)


def timeline(
    nlp: Language,
    documents: "Collection",
    *,
    period: str = "day",
    state: str | Path | None = None,
    **options: Any,
) -> Iterator["Update"]:
    """Yield an update for each day, week or month, against everything before it.

    With a `state` file, documents that an earlier run has reported count as read, and are not reported
    again. The file is written once the last update has been taken. `options` are those of `summarize`.
    """
    from .workflows.timeline import Memory, updates

    memory = Memory(nlp, state, options.pop("old", None))
    yield from updates(nlp, documents, period, memory, **options)
    memory.save()


def render(
    result: "Doc | Iterable[Doc] | Iterable[Update] | Iterable[dict] | dict", view: str | None = None
) -> "Page":
    """Return a page that shows in Jupyter. `view` is "topics" or "update"; other results need none."""
    from .report import render

    return render(result, view)
