"""`timeline`."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from ..doc.documents import texts_in
from ..doc.records import summary_record
from ..util.files import write_atomically
from ..workflows.pipelines import SUMMARIZER, component, for_summaries
from . import options
from .session import Session, check_output, with_session
from .terminal import note, show_json
from .update import show_summary
from .workers import with_progress


@click.command()
@options.inputs
@click.option("--period", type=click.Choice(["day", "week", "month"]), default="day", show_default=True)
@click.option("--state", type=options.FILE, help="A file that remembers what was read, from run to run.")
@options.old
@options.summary
@options.as_json
@options.html
@with_session
def timeline(
    session: Session,
    inputs: Sequence[str],
    period: str,
    state: Path | None,
    old: Sequence[str],
    as_json: bool,
    html: Path | None,
    **settings: Any,
) -> None:
    """Give one update a period from dated documents, each against everything before it."""
    from ..report import page, update_view
    from ..workflows.timeline import Memory, language_of_state, lock_of, updates

    check_output(html, [*inputs, *old, *([str(state)] if state else [])])
    check_output(state, [])
    length = {name: settings.pop(name) for name in ("budget", "unit")}
    # The state file may lie in the folder that is followed.
    documents = list(session.read(session.files(inputs, but=state)))
    views, n_periods = [], 0
    with lock_of(state) if state else nullcontext():  # Another run waits, and so reports nothing twice.
        # One story has one script, so a text in the other is a mistake, which the state then reports.
        stored = language_of_state(state) if state else None
        recipe = session.recipe.for_texts(texts_in(documents), None if stored in ("en", "zh") else stored)
        nlp = recipe.build([], for_summaries(settings))
        memory = Memory(nlp, state, session.read_old(old) if old else None)
        for date, doc in with_progress(
            updates(nlp, documents, period, memory, session.fail, **length), "periods"
        ):
            record = {"date": date.isoformat(), **summary_record(doc, component(nlp, SUMMARIZER).spans_key)}
            show_json(record) if as_json else show_summary(record, record["date"])
            views += [update_view(doc, record["date"])] if html else []
            n_periods += 1
        if html and (views or not html.exists()):
            write_atomically(html, page("update", views).html.encode())
        # Nothing counts as read until it has left this process.
        sys.stdout.flush()
        memory.save()
    if not n_periods and not session.n_failures:
        note("Nothing is new.")
