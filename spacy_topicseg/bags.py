"""Segment, count and summarize over Dask bags. Each worker builds the pipeline once.

The keywords `lang`, `model`, `config` and `overrides` name the pipeline, as on the command line.
"""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from .doc.documents import Document, as_documents, check_unicode
from .errors import InputError, require
from .novelty.counts import Counts
from .workflows.jobs import count_documents, segment_documents, summarize_stories
from .workflows.pipelines import Recipe


def segment(documents: Any, settings: dict[str, Any] | None = None, **pipeline: Any) -> Any:
    """Return a bag of records with `id` and `topics`, or `id` and `error`.

    A document with no id gets its position or, among several partitions, one such as "3:17".
    """
    import dask.bag

    n = documents.npartitions
    prefixes = dask.bag.from_sequence([f"{number}:" * (n > 1) for number in range(n)], npartitions=n)
    return documents.map_partitions(_Job(_segment, Recipe(**pipeline), settings or {}), prefixes)


def summarize(stories: Any, settings: dict[str, Any] | None = None, **pipeline: Any) -> Any:
    """Take mappings with `new` and, optionally, `id`, `old`, `budget` and `query`; return records."""
    return stories.map_partitions(_Job(summarize_stories, Recipe(**pipeline), settings or {}, {}))


def count(documents: Any, **pipeline: Any) -> Any:
    """Return a delayed old collection, for `add_old` or `summarize(old=...)` once it is computed.

    A record that is no document is left out, with a warning.
    """
    recipe = Recipe(**pipeline)
    require(recipe.lang or recipe.model or recipe.config, "lang, model or config", "given", None)
    return documents.reduction(_Job(_count, recipe), _merge)


def _segment(partition: Any, prefixes: Any, recipe: Recipe, settings: dict[str, Any]) -> list[Any]:
    (prefix,), items = prefixes, list[Any]()
    for position, item in enumerate(partition):
        place = f"{prefix}{position}" if prefix else position
        try:
            items += as_documents(item, place)
        except InputError as error:
            id_ = item.get("id") if isinstance(item, Mapping) else None
            items.append({"id": place if id_ is None else id_, "error": str(error)})
    results = iter(
        segment_documents([each for each in items if isinstance(each, Document)], recipe, settings)
    )
    return [next(results) if isinstance(each, Document) else each for each in items]


def _count(partition: Any, recipe: Recipe) -> Counts:
    def documents() -> Iterator[Document]:
        for position, item in enumerate(partition):
            try:
                own = as_documents(item, position)
                for each in own:
                    check_unicode("text", each.content)
            except InputError as error:
                warnings.warn(f"left out of the old collection: {error}", stacklevel=1)
            else:
                yield from own

    return count_documents(documents(), recipe)


def _merge(parts: Any) -> Counts:
    return Counts.merge(list(parts))


class _Job:
    """Holds a job's arguments out of sight of Dask, which would take dataclasses and dicts apart."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __call__(self, *partitions: Any) -> Any:
        return self.function(*partitions, *self.arguments)
