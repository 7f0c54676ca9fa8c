"""`segment`."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import click

from ..doc.records import Record
from ..lang.script import one_line
from ..util.files import write_atomically
from ..workflows.jobs import segment_documents
from . import options
from .session import Session, check_output, with_session
from .terminal import preview, show, show_json
from .workers import Workers


@click.command()
@options.inputs
@options.granularity
@click.option("--n-topics", type=int, help="An exact number of topics for each document.")
@click.option("--max-length", type=int, help="The most characters in a topic.")
@options.method(options.SEGMENTER_METHODS)
@options.as_json
@options.html
@options.workers
@with_session
def segment(
    session: Session,
    inputs: Sequence[str],
    as_json: bool,
    html: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **settings: Any,
) -> None:
    """Split each document into topics. INPUTS are files, folders or -."""
    check_output(html, inputs)
    job = partial(segment_documents, recipe=session.recipe, settings=settings, with_views=html is not None)
    results = Workers(jobs, scheduler).map(job, session.read(inputs), lambda document: len(document.text))
    views = []
    for record in chain.from_iterable(results):
        if "error" in record:
            session.fail(f"{record['id']}: {record['error']}")
            continue
        views += record.pop("views", [])
        (show_json if as_json else _show_topics)(record)
    if html and views:
        from ..report import page

        write_atomically(html, page("topics", views).html.encode())


def _show_topics(record: Record) -> None:
    topics = record["topics"]
    show(f"{record['id']}: {len(topics)} topic{'s' * (len(topics) != 1)}")
    for number, topic in enumerate(topics, 1):
        place = f"characters {topic['start']}-{topic['end']}, confidence {topic['confidence']:.2f}"
        show(f"{number:3}. {', '.join(topic['keywords'])}  ({place})", indent=5)
        show(f"     {preview(one_line(topic['text'][:400]), 140)}", indent=5)
