"""Open each file that paths stand for, and hand it to the reader of its format."""

import gzip
import io
import os
import sys
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from spacy.vocab import Vocab

from ..doc.documents import Document, check_unicode
from ..errors import InputError, require, throw
from ..text.dates import ORDERS
from .dating import with_clear_dates
from .folders import STDIN, files_of
from .formats import FORMATS, format_of, read_as
from .source import Options, Source, check_length
from .structured import json_lines, json_values

Item = TypeVar("Item")
_warn = partial(warnings.warn, stacklevel=2)


def read(
    paths: Iterable[str | Path] | str | Path,
    vocab: Vocab | None = None,
    *,
    format: str | None = None,
    on_error: Callable[[InputError], None] = throw,
    on_skip: Callable[[str], None] = _warn,
    **keywords: Any,
) -> Iterator[Document]:
    """Yield the documents of files, folders and `-`. If `on_error` returns, reading goes on.

    `on_skip` is told of what is left unread with no error, such as a folder's pictures or a scanned page.
    The other keywords are the fields of `Options`.
    """
    options = Options(**keywords)
    order, year = options.date_order, options.year
    require(format is None or format in FORMATS, "format", f"one of {', '.join(FORMATS)}", format)
    require(order is None or order in ORDERS, "date_order", f"one of {', '.join(ORDERS)}", order)
    require(year is None or (isinstance(year, int) and 1000 <= year <= 9999), "year", "such as 2024", year)

    def documents(source: Source) -> Iterator[Document]:
        for document in with_clear_dates(read_as(format or format_of(source), source), order, year):
            try:
                if isinstance(document.content, str):
                    check_unicode("text", check_length(document.content))
            except InputError as error:
                place = str(document.id)
                place = place if place.startswith(source.name) else f"{source.name}: document {place}"
                source.on_error(InputError(f"{place}: {error}"))
            else:
                yield document

    return _each_file(paths, documents, Vocab() if vocab is None else vocab, options, on_error, on_skip)


def read_records(
    paths: Iterable[str | Path],
    *,
    encoding: str | None = None,
    on_error: Callable[[InputError], None] = throw,
    on_skip: Callable[[str], None] = _warn,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the objects in JSON and JSON Lines files, each after its file and line."""

    def objects(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
        for place, value in (json_values if source.suffix == ".json" else json_lines)(source):
            if isinstance(value, dict):
                yield place, value
            else:
                on_error(InputError(f"{place}: a record must be an object, not {type(value).__name__}"))

    return _each_file(paths, objects, Vocab(), Options(encoding), on_error, on_skip)


def _each_file(
    paths: Iterable[str | Path] | str | Path,
    reader: Callable[[Source], Iterator[Item]],
    vocab: Vocab,
    options: Options,
    on_error: Callable[[InputError], None],
    on_skip: Callable[[str], None],
) -> Iterator[Item]:
    for path in [paths] if isinstance(paths, str | Path) else paths:
        skipped: list[str] = []
        if not (files := files_of(path, skipped.append)):
            others = "".join(line.removeprefix(str(path)).replace(":", ";", 1) for line in skipped)
            on_error(InputError(f"{path}: the folder has no documents{others}"))
        elif skipped:
            on_skip(*skipped)
        for file in files:
            name = os.fsencode(file).decode(errors="backslashreplace")
            try:
                with ExitStack() as stack:
                    yield from reader(Source(name, _open(file, stack), vocab, options, on_error, on_skip))
            except (OSError, InputError, EOFError, zlib.error, RecursionError) as error:
                cause = _cause(error)
                on_error(InputError(cause if cause.startswith(f"{name}:") else f"{name}: {cause}"))


def _cause(error: Exception) -> str:
    if isinstance(error, gzip.BadGzipFile | EOFError | zlib.error):
        return f"the gzip data is damaged ({error})"
    if isinstance(error, RecursionError):
        return "its parts are nested too deeply"
    return str(getattr(error, "strerror", "") or error)


def _open(name: str, stack: ExitStack) -> io.BufferedReader:
    if name == STDIN and sys.stdin is None:
        raise InputError("standard input is closed")
    stream: Any = sys.stdin.buffer if name == STDIN else stack.enter_context(Path(name).open("rb"))  # noqa: SIM115
    return io.BufferedReader(gzip.GzipFile(fileobj=stream)) if stream.peek(2)[:2] == b"\x1f\x8b" else stream  # type: ignore[type-var]
