"""The options that all commands share: how to read the inputs, and which pipeline to run."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import spacy
from spacy.language import Language

from ..api import load
from ..documents import Document
from ..errors import InputError, SettingError
from ..limits import MAX_LENGTH
from ..readers import FORMATS, files_of, read
from ..text.script import han_share
from .terminal import complain

FACTORIES = SEGMENTER, SIGNATURE, SUMMARIZER = (
    "paragraph_segmenter",
    "topic_signature",
    "ilp_update_summarizer",
)
_SAMPLE_SIZE = 20_000

Settings = dict[str, dict[str, Any]]
"""The components that a command needs, by factory, each with the settings given on the command line."""


@dataclass
class Session:
    lang: str | None
    model: str | None
    config: str | None
    overrides: dict[str, Any]
    encoding: str | None
    text_field: str
    format: str | None
    n_failures: int = 0
    _pipelines: dict[str, Language] = field(default_factory=dict)

    def fail(self, error: Exception) -> None:
        """Report one bad document. The command goes on, and ends with a non-zero status."""
        complain(error)
        self.n_failures += 1

    def read(self, paths: Iterable[str]) -> Iterator[Document]:
        return read(
            paths, encoding=self.encoding, text_field=self.text_field, format=self.format, on_error=self.fail
        )

    def read_old(self, paths: Sequence[str]) -> Iterator[Document] | None:
        """Any error ends the command: with a part of the old collection missing, old news looks new."""
        return (
            read(paths, encoding=self.encoding, text_field=self.text_field, format=self.format)
            if paths
            else None
        )

    def pipeline(self, texts: Sequence[str], settings: Settings) -> Language:
        """Return the pipeline that the options name or, failing that, the one for the texts' script."""
        name = self.model or self.config or self.lang or _language_of(texts)
        if name not in self._pipelines:
            try:
                loader = spacy.load if self.model else load
                nlp = loader(Path(name) if self.config else name, config=self.overrides)
                _fit_to_command(nlp, settings)
            except (ValueError, ImportError, KeyError, TypeError) as error:
                cause = str(error).split("{'nlp':")[0]  # spaCy appends the whole of a bad section.
                raise SettingError(f"pipeline {name}: {cause}") from None
            self._pipelines[name] = nlp
        return self._pipelines[name]


def _language_of(texts: Sequence[str]) -> str:
    sample = []
    for text in texts[:: len(texts) // 100 + 1]:
        step = max(200, len(text) * 200 // _SAMPLE_SIZE)
        sample += [text[start : start + 200] for start in range(0, len(text), step)]
    return "zh" if han_share(" ".join(sample)) >= 0.5 else "en"


def _fit_to_command(nlp: Language, settings: Settings) -> None:
    """Add the components that the command needs, apply their settings, and switch off our others."""
    names = {nlp.get_pipe_meta(name).factory: name for name in reversed(nlp.pipe_names)}
    for index, factory in enumerate(FACTORIES):
        given = {key: value for key, value in settings.get(factory, {}).items() if value is not None}
        if factory not in settings:
            if factory in names:
                nlp.disable_pipe(names[factory])
        elif factory not in names:
            later = [names[other] for other in FACTORIES[index + 1 :] if other in names]
            name = factory if factory not in nlp.component_names else f"{factory}_2"
            nlp.add_pipe(factory, name, config=given, before=later[0] if later else None)
        elif given:
            former: Any = nlp.get_pipe(names[factory])
            config = {**nlp.get_pipe_config(names[factory]), **given}
            del config["factory"]
            replacement: Any = nlp.replace_pipe(names[factory], factory, config=config)
            if "method" not in given:
                replacement.from_bytes(former.to_bytes())
    if not any(hasattr(pipe, "model") for _, pipe in nlp.pipeline):
        nlp.max_length = max(nlp.max_length, MAX_LENGTH)


def component(nlp: Language, factory: str) -> Any:
    return next(pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == factory)


def check_output(output: Path, inputs: Iterable[str]) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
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


_OPTIONS = {
    "lang": click.option("--lang", help="zh, en, mixed or any spaCy language. [default: by the script]"),
    "model": click.option("--model", help="A saved or installed spaCy pipeline."),
    "config": click.option(
        "--config", type=click.Path(exists=True, dir_okay=False), help="A spaCy .cfg file."
    ),
    "overrides": click.option(
        "--set",
        "overrides",
        multiple=True,
        metavar="KEY=VALUE",
        callback=_parse_overrides,
        help="A config override.",
    ),
    "encoding": click.option(
        "--encoding", callback=_check_encoding, help="The inputs' encoding. [default: detected]"
    ),
    "format": click.option(
        "--format", type=click.Choice(sorted(FORMATS)), help="[default: by the file's name]"
    ),
    "text_field": click.option(
        "--text-field", default="text", help="The field of a record that holds its text."
    ),
}


def with_session(command: Callable[..., None]) -> Callable[..., int]:
    """Give a command the shared options, as its first argument, and make it return an exit status."""

    @functools.wraps(command)
    def run(**options: Any) -> int:
        session = Session(**{name: options.pop(name) for name in _OPTIONS})
        if sum(bool(choice) for choice in (session.lang, session.model, session.config)) > 1:
            raise click.UsageError("give only one of --lang, --model and --config")
        command(session, **options)
        return 1 if session.n_failures else 0

    return functools.reduce(lambda function, option: option(function), reversed(_OPTIONS.values()), run)
