"""`outline`."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from ..util.files import write_atomically
from ..workflows.jobs import outline_documents
from . import options
from .session import Session, check_output, with_session
from .terminal import show, show_json
from .workers import Workers


@click.command()
@options.inputs
@click.option(
    "--chapters/--markdown",
    default=None,
    help="Write lines such as '12:40 Title', or a nested list. [default: chapters for a recording]",
)
@options.method(options.SEGMENTER_METHODS)
@options.as_json
@options.html
@options.workers
@with_session
def outline(
    session: Session,
    inputs: Sequence[str],
    chapters: bool | None,
    as_json: bool,
    html: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Give each document's nested topics, with titles and summaries. INPUTS are files, folders or -."""
    from ..report import page
    from ..report.outline import chapter_lines, markdown_lines, outline_view

    if as_json and chapters is not None:
        raise click.UsageError("give only one of --json, --chapters and --markdown")
    check_output(html, inputs)
    job = partial(outline_documents, recipe=session.recipe, settings=settings)
    results = Workers(jobs, scheduler).map(job, session.read(inputs), lambda document: len(document.text))
    views, n_shown = [], 0
    for record in chain.from_iterable(results):
        if "error" in record:
            session.fail(f"{record['id']}: {record['error']}")
            continue
        view = outline_view(record)
        views += [view] if html else []
        lines = chapter_lines(view) if chapters is not False else []
        if as_json:
            show_json(record)
        elif chapters and not lines:
            session.fail(f"{record['id']}: it has no times, so it has no chapters")
        else:
            # Chapter lines are pasted as they are, so only a later document's get its name.
            name = [f"# {view['name']}"] if lines and (n_shown or len(inputs) > 1) else []
            for line in [""] * bool(n_shown) + name + (lines or list(markdown_lines(view))):
                show(line)
            n_shown += 1
    if html and views:
        write_atomically(html, page("outline", views).html.encode())
