"""Segment, count and summarize over Dask bags. Each worker builds the pipeline once.

The keywords `lang`, `model`, `config` and `overrides` name the pipeline, as on the command line.
"""

from typing import Any

from .errors import require
from .novelty.counts import Counts
from .workflows.jobs import count_documents, segment_documents, summarize_stories
from .workflows.pipelines import Recipe


def segment(documents: Any, settings: dict[str, Any] | None = None, **pipeline: Any) -> Any:
    """Return a bag of records with `id` and `topics`, or `id` and `error`."""
    return documents.map_partitions(_Job(segment_documents, Recipe(**pipeline), settings or {}))


def summarize(stories: Any, settings: dict[str, Any] | None = None, **pipeline: Any) -> Any:
    """Take mappings with `new` and, optionally, `id`, `old`, `budget` and `query`; return records."""
    return stories.map_partitions(_Job(summarize_stories, Recipe(**pipeline), settings or {}, {}))


def count(documents: Any, **pipeline: Any) -> Any:
    """Return a delayed old collection, for `add_old` or `summarize(old=...)` once it is computed."""
    recipe = Recipe(**pipeline)
    require(recipe.lang or recipe.model or recipe.config, "lang, model or config", "given", None)
    return documents.reduction(_Job(count_documents, recipe), _merge)


def _merge(parts: Any) -> Counts:
    return Counts.merge(list(parts))


class _Job:
    """Holds a job's arguments out of sight of Dask, which would take dataclasses and dicts apart."""

    def __init__(self, function: Any, *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def __call__(self, partition: Any) -> Any:
        return self.function(partition, *self.arguments)
