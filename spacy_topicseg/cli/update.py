"""`signature` and `summarize`."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click
from spacy.language import Language

from ..components.running import run
from ..doc.documents import Document, texts_in
from ..doc.records import Record, summary_record
from ..doc.results import stored
from ..novelty.counts import Counts, GrowingCounts
from ..readers import read_records
from ..text.headings import without_bullet
from ..util.files import write_atomically
from ..workflows import summarizing
from ..workflows.jobs import count_documents, summarize_stories
from ..workflows.pipelines import SIGNATURE, SUMMARIZER, Recipe, component, for_summaries
from . import options
from .session import Session, check_output, with_session
from .terminal import note, show, show_json
from .workers import Workers, with_progress

_N_SHOWN = 20


def _count_old(
    session: Session, paths: Sequence[str], nlp: Language, recipe: Recipe, workers: Workers
) -> Counts | None:
    if not paths:
        return None
    if not workers.are_others:
        return component(nlp, SIGNATURE).count(with_progress(session.read_old(paths)))
    job = partial(count_documents, recipe=recipe)
    return GrowingCounts(
        workers.map(job, session.read_old(paths), lambda document: len(document.text))
    ).total()


def read_new(session: Session, paths: Sequence[str]) -> tuple[list[Document], Recipe]:
    documents = session.with_clear_dates(list(session.read(paths)))
    if session.n_failures and not documents:
        raise click.exceptions.Exit(1)
    return documents, session.recipe.for_texts(texts_in(documents))


@click.command()
@click.argument("new", nargs=-1, required=True)
@options.old
@click.option("--alpha", type=float, help="The terms' significance level. [default: 0.001]")
@click.option("--terms", "as_terms", is_flag=True, help="List the n-grams that pass it, with their G².")
@click.option("--top", type=click.IntRange(1), help=f"Show this many. [default: {_N_SHOWN} phrases]")
@click.option("-o", "--output", type=options.FILE, help="Save the scored DocBin.")
@options.as_json
@options.workers
@with_session
def signature(
    session: Session,
    new: Sequence[str],
    old: Sequence[str],
    alpha: float | None,
    as_terms: bool,
    top: int | None,
    output: Path | None,
    as_json: bool,
    **workers: Any,
) -> None:
    """List the phrases that mark the NEW documents off from the old ones."""
    check_output(output, [*new, *old])
    documents, recipe = read_new(session, new)
    nlp = recipe.build([], {SIGNATURE: {"alpha": alpha}})
    scorer, counts = component(nlp, SIGNATURE), _count_old(session, old, nlp, recipe, Workers(**workers))
    if output:
        write_atomically(output, scorer.annotate_collection(documents, old=counts).to_bytes())
    attrs = stored(run(nlp, documents, counts), scorer.spans_key)
    if as_json:
        return show_json({"phrases": attrs["phrases"][:top], "terms": attrs["terms"][:top]})
    for row in attrs["terms"][:top] if as_terms else attrs["phrases"][: top or _N_SHOWN]:
        show(f"{row['weight']:8.1f}  {row['text']}")
    if as_terms and not attrs["terms"]:
        note(f"No term is novel at alpha {scorer.alpha}. A short text needs a higher --alpha.")
    elif not as_terms and not attrs["phrases"]:
        note("No phrase is new.")


@click.command()
@click.argument("new", nargs=-1, required=True)
@options.old
@options.summary
@click.option(
    "--stories", is_flag=True, help='NEW is JSON Lines of separate stories, each with "new" and "old".'
)
@options.as_json
@options.html
@options.workers
@with_session
def summarize(
    session: Session,
    new: Sequence[str],
    old: Sequence[str],
    stories: bool,
    as_json: bool,
    html: Path | None,
    **settings: Any,
) -> None:
    """Tell what the NEW documents say that the old ones do not."""
    workers = Workers(settings.pop("jobs"), settings.pop("scheduler"))
    length = {name: settings.pop(name) for name in ("budget", "unit")}
    if stories:
        if old or html:
            raise click.UsageError("--stories goes with neither --old nor --html")
        job = partial(summarize_stories, recipe=session.recipe, settings=settings, options=length)
        return _summarize_stories(session, new, job, workers, as_json)
    check_output(html, [*new, *old])
    documents, recipe = read_new(session, new)
    nlp = recipe.build([], for_summaries(settings))
    doc = summarizing.summarize(nlp, documents, old=_count_old(session, old, nlp, recipe, workers), **length)
    record = summary_record(doc, component(nlp, SUMMARIZER).spans_key)
    if html:
        from ..report import render

        write_atomically(html, render(doc, "update").html.encode())
    if as_json or record["sentences"]:
        (show_json if as_json else show_summary)(record)
    else:
        note(f"No summary: {'; '.join(filter(None, [record['reason'], record.get('note')]))}.")


def _summarize_stories(
    session: Session, paths: Sequence[str], job: Any, workers: Workers, as_json: bool
) -> None:
    records = read_records(paths, encoding=session.reading["encoding"], on_error=session.fail)
    stories = ({"id": place, **story} for place, story in records)
    results = workers.map(
        job, stories, lambda story: sum(map(len, texts_in([story.get("new"), story.get("old")])))
    )
    for record in chain.from_iterable(results):
        if "error" in record:
            session.fail(f"{record['id']}: {record['error']}")
        elif as_json:
            show_json(record)
        else:
            show_summary(record, str(record["id"]))


def show_summary(record: Record, title: str | None = None) -> None:
    if title:
        show(title)
    for sentence in record["sentences"]:
        mark = " (changed)" * (sentence["novelty_status"] == "changed")
        show(f"- {without_bullet(sentence['plain'])}{mark}  [{sentence['document']}]", indent=2)
    if not record["sentences"]:
        show(f"  No summary: {record['reason']}.")
    if record.get("note"):
        show(f"  Note: {record['note']}.", indent=2)
