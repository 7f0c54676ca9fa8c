"""The options that all commands share: how to read the inputs, and which pipeline to run."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from ..doc.documents import Document
from ..errors import InputError
from ..readers import FORMATS, files_of, read
from ..workflows.pipelines import Recipe
from .options import together
from .terminal import complain


@dataclass
class Session:
    recipe: Recipe
    reading: dict[str, Any]
    """The keywords of `read`."""
    n_failures: int = 0

    def fail(self, error: object) -> None:
        """Report one bad document. The command goes on, and ends with a non-zero status."""
        complain(error)
        self.n_failures += 1

    def read(self, paths: Iterable[str]) -> Iterator[Document]:
        return read(paths, **self.reading, on_error=self.fail)

    def read_old(self, paths: Sequence[str]) -> Iterator[Document]:
        """Any error ends the command: with a part of the old collection missing, old news looks new."""
        return read(paths, **self.reading)


def check_output(output: Path | None, inputs: Iterable[str]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
    if output is None:
        return
    if not output.parent.is_dir():
        raise InputError(f"{output}: the folder {output.parent} does not exist")
    files = (Path(name) for path in inputs for name in files_of(path)) if output.exists() else ()
    if any(file.exists() and output.samefile(file) for file in files):
        raise InputError(f"{output} is an input; write to another file")


def _parse_overrides(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, Any]:
    overrides = {}
    for pair in pairs:
        key, equals, text = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE")
        try:
            overrides[key] = json.loads(text)
        except json.JSONDecodeError:
            overrides[key] = text
    return overrides


def _check_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise click.BadParameter(f"{name!r} is not a text encoding") from None
    return name


_OPTIONS = together(
    click.option("--lang", help="zh, en, mixed or any spaCy language. [default: by the script]"),
    click.option("--model", help="A saved or installed spaCy pipeline."),
    click.option("--config", type=click.Path(exists=True, dir_okay=False), help="A spaCy .cfg file."),
    click.option(
        "--set",
        "overrides",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_parse_overrides,
        help="A config override.",
    ),
    click.option("--encoding", callback=_check_encoding, help="The inputs' encoding. [default: detected]"),
    click.option("--format", type=click.Choice(sorted(FORMATS)), help="[default: by the file's name]"),
    click.option("--text-field", default="text", help="The field of a record that holds its text."),
)


def with_session(command: Callable[..., None]) -> Callable[..., int]:
    """Give a command the shared options, as its first argument, and make it return an exit status."""

    @functools.wraps(command)
    def run(**options: Any) -> int:
        recipe = Recipe(*(options.pop(name) for name in ("lang", "model", "config", "overrides")))
        if sum(bool(choice) for choice in (recipe.lang, recipe.model, recipe.config)) > 1:
            raise click.UsageError("give only one of --lang, --model and --config")
        session = Session(recipe, {name: options.pop(name) for name in ("encoding", "text_field", "format")})
        command(session, **options)
        return 1 if session.n_failures else 0

    return _OPTIONS(run)
