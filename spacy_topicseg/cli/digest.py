"""`digest`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..doc.documents import Document, texts_in
from ..doc.records import Record, summary_record
from ..doc.results import DOCUMENTS, stored
from ..errors import InputError
from ..summarization.task import left_out
from ..text.lexicon import short_key
from ..util.files import write_atomically
from ..workflows.pipelines import SUMMARIZER, Recipe, component, for_summaries
from ..workflows.summarizing import reported_counts
from . import options
from .session import Session, check_output, with_session
from .terminal import note, show, show_json
from .update import show_summary
from .workers import Workers

if TYPE_CHECKING:
    from ..workflows.story_store import StoryStore

_MAX_JOBS, _STORIES_A_JOB = 4, 30
_STORY_COST = 20_000
"""What any summary takes, in the characters that would take as long."""


@click.command()
@options.inputs
@click.option("--state", type=options.FILE, help="A file that remembers what was read, from run to run.")
@options.old
@click.option("--top", type=click.IntRange(1), help="Tell only this many stories; the others stay unread.")
@options.summary
@options.as_json
@options.html
@options.workers
@with_session
def digest(
    session: Session,
    inputs: Sequence[str],
    state: Path | None,
    old: Sequence[str],
    top: int | None,
    as_json: bool,
    html: Path | None,
    **settings: Any,
) -> None:
    """Group documents into stories, and tell what is new in each."""
    from ..workflows.digest import already_read, keep_language, mark_read, stories_of
    from ..workflows.story_store import opened

    check_output(html, [*inputs, *old, *([str(state)] if state else [])])
    check_output(state, [])
    workers = Workers(settings.pop("jobs"), settings.pop("scheduler"))
    length = {name: settings.pop(name) for name in ("budget", "unit")}
    files = [
        name
        for name in session.files(inputs, but=state)
        if not (state and name.endswith(f"{state.name}-journal"))
    ]
    with opened(state) as store:
        by_file = _unread_files(session, files, store)
        documents = session.with_clear_dates([each for _, own in by_file for each in own])
        recipe = session.recipe.for_texts(texts_in(documents), store.lang if store else None)
        nlp = recipe.build([], for_summaries(settings))
        if store and state and documents:
            keep_language(store, state, nlp)
        stories = stories_of(nlp, documents, session.read_old(old), store)
        told = [story for story in stories if story.new][:top]
        # A story in the other script gets that language's budget, unless the pipeline was chosen.
        own_recipe = recipe if recipe.lang not in ("en", "zh") else session.recipe
        job = partial(_tell, recipe=own_recipe, settings=settings, length=length, with_counts=bool(store))
        work = ((replace(story, related=[]), *already_read(story, store)) for story in told)
        results = workers.by_default(min(_MAX_JOBS, len(told) // _STORIES_A_JOB)).map(
            job, work, lambda each: _STORY_COST + sum(len(own.text) for own in each[0].new)
        )
        records, reported = [], set()
        for story, result in zip(told, chain.from_iterable(results), strict=True):
            if "error" in result:
                session.fail(result["error"])
                continue
            counts = result.pop("counts")
            records.append(result)
            if store and counts:
                mark_read(nlp, store, story, counts)
                reported.add(story.id)
        records.sort(key=lambda each: -each["weight"])
        _show(records, as_json, html, sum(bool(story.new) for story in stories) - len(told), session)
        sys.stdout.flush()  # The store keeps nothing until the output has left this process.
        if store:
            unread: set[str | int | None] = set()
            for story in (story for story in stories if story.id not in reported):
                mark_read(nlp, store, story, None)
                unread.update(each.id for each in story.new)
            store.mark_files(
                stamp for stamp, own in by_file if stamp and unread.isdisjoint(each.id for each in own)
            )


def _unread_files(
    session: Session, files: Sequence[str], store: "StoryStore | None"
) -> list[tuple[int | None, list[Document]]]:
    """Return each file's documents, with a stamp by which to skip it next time if it had no errors."""
    read, result = store.read_files() if store else set(), []
    for name in files:
        stamp, n_failures = _stamp(name) if store else None, session.n_failures
        if stamp not in read:
            documents = list(session.read([name]))
            result.append((stamp if session.n_failures == n_failures else None, documents))
    return result


def _stamp(name: str) -> int | None:
    try:
        stat = os.stat(name)  # noqa: PTH116  # It is twice as fast as Path's.
    except OSError:
        return None
    has_content = stat.st_size and name != "-"
    return (
        short_key(f"{name!a} {stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}") if has_content else None
    )


def _tell(
    work: Sequence[Any], recipe: Recipe, settings: dict[str, Any], length: dict[str, Any], with_counts: bool
) -> list[Record]:
    from ..workflows.digest import tell

    results: list[Record] = []
    for story, *read in work:
        nlp = recipe.build(texts_in(story.new), for_summaries(settings))
        try:
            doc = tell(nlp, story, *read, **length)
        except InputError as error:
            results.append({"error": str(error)})
            continue
        record = {
            **stored(doc, DOCUMENTS)["story"],
            **summary_record(doc, component(nlp, SUMMARIZER).spans_key),
        }
        results.append({**record, "counts": reported_counts(nlp, doc) if with_counts else None})
    return results


def _show(records: list[Record], as_json: bool, html: Path | None, n_untold: int, session: Session) -> None:
    if html and (records or not html.exists()):
        from ..report import digest_page

        write_atomically(html, digest_page(records).html.encode())
    shown = [each for each in records if as_json or each["note"] or each["reason"] != "nothing is new"]
    for number, record in enumerate(shown):
        if as_json:
            show_json(record)
            continue
        if number:
            show("")
        n = len(record["documents"])
        show_summary(
            record, f"{record['title']}  ({n} document{'s' * (n > 1)}{', follow-up' * record['is_followed']})"
        )
    if n_quiet := len(records) - len(shown):
        note(f"Nothing is new in {n_quiet} {'story' if n_quiet == 1 else 'stories'}.")
    for line in left_out(n_untold, "more story", "more stories"):
        note(f"{line}.")
    if not records and not session.n_failures:
        note("Nothing is new.")
