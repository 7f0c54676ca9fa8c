"""Work that any process can do, on a batch of items, from a recipe alone."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from spacy.language import Language

from ..components.running import run_each
from ..doc.documents import Document, documents_of, texts_in
from ..doc.records import Record, summary_record
from ..doc.sections import section_records
from ..errors import InputError, TopicsegError
from ..novelty.counts import Counts
from ..util.batches import batches
from .outline import outline
from .pipelines import SEGMENTER, SIGNATURE, SUMMARIZER, Recipe, component, for_summaries
from .summarizing import summarize

Item = TypeVar("Item")
Result = TypeVar("Result")
BATCH_CHARACTERS = 200_000
_IN_FLIGHT = 64


def segment_documents(
    documents: Iterable[Any], recipe: Recipe, settings: dict[str, Any], with_views: bool = False
) -> list[Record]:
    """Return each document's `id` with its `topics` or, if it cannot be split, an `error`."""
    records: list[Record] = []
    for batch in batches(documents_of(documents, None), lambda each: len(each.text), BATCH_CHARACTERS):
        by_pipeline: dict[Language, dict[int, Document]] = defaultdict(dict)
        for row, document in enumerate(batch):
            by_pipeline[recipe.build([document.text], {SEGMENTER: settings})][row] = document
        results: dict[int, Record] = {}
        for nlp, own in by_pipeline.items():
            results.update(zip(own, _segmented(nlp, list(own.values()), with_views)))
        records += ({"id": document.id, **results[row]} for row, document in enumerate(batch))
    return records


def _segmented(nlp: Language, documents: list[Document], with_views: bool) -> list[Record]:
    try:
        docs, key = run_each(nlp, documents), component(nlp, SEGMENTER).spans_key
    except TopicsegError as error:
        if len(documents) == 1:
            return [{"error": str(error)}]
        return [record for document in documents for record in _segmented(nlp, [document], with_views)]
    if not with_views:
        return [{"topics": section_records(doc, key)} for doc in docs]
    from ..report import topic_views

    return [{"topics": section_records(doc, key), "views": topic_views(doc, key)} for doc in docs]


def outline_documents(documents: Iterable[Any], recipe: Recipe, settings: dict[str, Any]) -> list[Record]:
    """Return each document's outline or, if it cannot be made, its `id` and an `error`."""
    records = []
    for document in documents_of(documents, None):
        nlp = recipe.build([document.text], for_summaries({}) | {SEGMENTER: settings})
        try:
            records.append(outline(nlp, document))
        except TopicsegError as error:
            records.append({"id": document.id, "error": str(error)})
    return records


def summarize_stories(
    stories: Iterable[Mapping[str, Any]], recipe: Recipe, settings: dict[str, Any], options: dict[str, Any]
) -> list[Record]:
    """Summarize each story's `new` against its `old`. Its own `budget` and `query` come before `options`."""
    records = []
    for story in stories:
        nlp = recipe.build(texts_in(story.get("new")), for_summaries(settings))
        own = {name: story[name] for name in ("old", "budget", "query") if story.get(name) is not None}
        try:
            if story.get("new") is None:
                raise InputError("the story has no 'new'")
            doc = summarize(nlp, story["new"], **{**options, **own})
            result = summary_record(doc, component(nlp, SUMMARIZER).spans_key)
        except TopicsegError as error:
            result = {"error": str(error)}
        records.append({"id": story.get("id"), **result})
    return records


def count_documents(documents: Iterable[Any], recipe: Recipe) -> Counts:
    """The recipe must name its language: all batches of one collection need the same terms."""
    return component(recipe.build([], {SIGNATURE: {}}), SIGNATURE).count(documents)


def in_order(
    job: Callable[[Sequence[Item]], Result], work: Iterable[Sequence[Item]], pool: Executor
) -> Iterator[Result]:
    """Run a job on each batch. Only a few are read ahead, so memory stays flat."""
    running: deque[Future[Result]] = deque()
    for batch in work:
        running.append(pool.submit(job, batch))
        while running and (len(running) > _IN_FLIGHT or running[0].done()):
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
