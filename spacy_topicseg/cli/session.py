"""The options that all commands share: how to read the inputs, and which pipeline to run."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import click

from ..doc.documents import Document
from ..errors import InputError
from ..readers import FORMATS, Options, files_of, read
from ..text.dates import ORDERS, parse_date
from ..workflows.pipelines import Recipe
from .options import together
from .terminal import complain, note

_SPACY_LIMIT = 1_000_000
_READING = ("format", *(field.name for field in fields(Options)))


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
        return self._short_enough(read(paths, **self.reading, on_error=self.fail, on_skip=warn))

    def read_dated(self, paths: Iterable[str]) -> list[Document]:
        """Read documents that are to be put in order. An unclear date is reported, and then left out."""
        documents = list(self.read(paths))
        if len({each.date for each in documents} - {None}) < 2:
            return documents
        for row, document in enumerate(documents):
            try:
                if document.date:
                    parse_date(document.date)
            except InputError as error:
                self.fail(f"document {document.id}: {error}")
                documents[row] = replace(document, date=None)
        return documents

    def read_old(self, paths: Sequence[str]) -> Iterator[Document]:
        """A path that gives nothing but errors ends the command, since all its old news would look new."""
        for path in paths:
            errors: list[InputError] = []
            is_read = False
            for document in self._short_enough(
                read(path, **self.reading, on_error=errors.append, on_skip=warn)
            ):
                is_read = True
                yield document
            if errors and not is_read:
                raise errors[0]
            for error in errors:
                self.fail(error)

    def files(self, paths: Iterable[str], but: Path | None = None) -> list[str]:
        """Return the files that paths stand for, and tell of those that are passed over."""
        return [name for path in paths for name in files_of(path, warn, but)]

    def _short_enough(self, documents: Iterable[Document]) -> Iterator[Document]:
        """A pipeline with trained components takes less than the readers do."""
        for document in documents:
            size = len(document.content) if isinstance(document.content, str) else 0
            may_be_over = size > _SPACY_LIMIT and (self.recipe.model or self.recipe.config)
            if may_be_over and size > (limit := self.recipe.build([], {}).max_length):
                self.fail(
                    f"document {document.id} has {size:,} characters; the pipeline's limit is {limit:,}"
                )
            else:
                yield document


def warn(message: str) -> None:
    note(f"topicseg: warning: {message}")


def _check_old(arguments: Sequence[str], inputs: Sequence[str]) -> None:
    """After `--old old/*.txt`, the shell leaves all files but the first to be taken as new."""
    for row, word in enumerate(arguments):
        rest = [word[6:], *arguments[row + 1 :]] if word.startswith("--old=") else arguments[row + 1 :]
        if word.partition("=")[0] != "--old" or len(rest) < 2 or len(inputs) < 2 or rest[1] not in inputs:
            continue
        old, following = map(Path, rest[:2])
        is_alike = (old.parent, old.suffix) == (following.parent, following.suffix) and not old.is_dir()
        if is_alike or rest[1] != inputs[0]:
            raise click.UsageError(
                f"--old takes one path, so {following} would count as new: give a folder, repeat --old, "
                "or put the new files first"
            )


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
    *(
        click.option(f"--{part}-field", help=f"The field or column that holds a record's {part}.")
        for part in ("text", "title", "date", "id")
    ),
    click.option(
        "--date-order", type=click.Choice(ORDERS), help="How to read 01/05/24. [default: by its column]"
    ),
    click.option("--year", type=click.IntRange(1000, 9999), help="The year of dates that have none."),
    click.option(
        "--user-dict",
        type=click.Path(exists=True, dir_okay=False, resolve_path=True),
        help="Chinese words to keep whole, one a line.",
    ),
)


def with_session(command: Callable[..., None]) -> Callable[..., int]:
    """Give a command the shared options, as its first argument, and make it return an exit status."""

    @functools.wraps(command)
    def run(**options: Any) -> int:
        recipe = Recipe(*(options.pop(name) for name in ("lang", "model", "config", "overrides")))
        if sum(bool(choice) for choice in (recipe.lang, recipe.model, recipe.config)) > 1:
            raise click.UsageError("give only one of --lang, --model and --config")
        if user_dict := options.pop("user_dict"):
            if recipe.model:
                raise click.UsageError("--user-dict does not go with --model, which has its own words")
            recipe.overrides["initialize.tokenizer.user_dict"] = user_dict
        _check_old(click.get_current_context().obj or (), options.get("new") or options.get("inputs") or ())
        session = Session(recipe, {name: options.pop(name) for name in _READING})
        command(session, **options)
        return 1 if session.n_failures else 0

    return _OPTIONS(run)
