"""`compare`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ..doc.records import Record
from ..lang.script import one_line
from ..text.blocks import has_rows
from ..text.headings import without_bullet
from ..util.files import write_atomically
from . import options
from .session import Session, check_output, with_session
from .terminal import note, show, show_json
from .update import read_new

_N_PHRASES = 20


@click.command()
@click.argument("new", nargs=-1, required=True)
@options.old
@click.option("--top", type=click.IntRange(1), help="Show only this many of each kind.")
@options.as_json
@options.html
@with_session
def compare(
    session: Session,
    new: Sequence[str],
    old: Sequence[str],
    top: int | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Show what the NEW version changes, adds and drops."""
    from ..workflows import comparing

    if not old:
        raise click.UsageError("give the earlier version with --old")
    check_output(html, [*new, *old])
    documents, recipe = read_new(session, new)
    result = comparing.compare(recipe.build([], {}), documents, old=session.read_old(old))
    if html:
        from ..report import render

        write_atomically(html, render(result, None).html.encode())
    if as_json:
        return show_json({key: rows[:top] for key, rows in result.items()})
    for key in ("new_titles", "dropped_titles", "new_phrases", "dropped_phrases"):
        rows = result.get(key, [])[: top or (_N_PHRASES if key.endswith("phrases") else None)]
        if texts := [one_line(each["text"]) for each in rows]:
            show(f"{key.replace('_', ' ').capitalize()}: {' · '.join(texts)}", indent=2)
    for key, sign in (("changed", "+"), ("added", "+"), ("dropped", "-")):
        if result[key]:
            show("")
            show(f"{key.capitalize()} ({len(result[key])})")
        for number, sentence in enumerate(result[key][:top]):
            if "old" in sentence:
                if number:
                    show("")
                _show("-", sentence["old"], sentence, ("[-", "-]"))
            _show(sign, sentence, sentence.get("old"), ("{+", "+}"), f"  [{sentence['document']}]")
    if not any(result.values()):
        note("Nothing has changed.")


def _show(
    sign: str, sentence: Record, other: Record | None, marks: tuple[str, str], source: str = ""
) -> None:
    """Mark the differing words as `git diff --word-diff` does. A table keeps its rows."""
    from ..report.comparison import pieces

    own = pieces(sentence, other) if other else [sentence["text"]]
    text = "".join(piece.join(marks) if index % 2 else piece for index, piece in enumerate(own))
    if sentence["heading"]:
        text = f"{sentence['heading']} > {without_bullet(text)}"
    for line in (
        (text.rstrip() + source).splitlines() if has_rows(sentence["text"]) else [one_line(text) + source]
    ):
        show(f"{sign} {line}", indent=2)
