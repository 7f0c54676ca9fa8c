"""Find the files that paths stand for, and hand each to the reader of its format."""

import gzip
import importlib
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from spacy.vocab import Vocab

from ..doc.documents import Document
from ..errors import InputError, require, throw
from ..text.dates import date_in_name
from . import structured
from .source import Source

STDIN = "-"
FORMATS = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm", ".xhtml"),
    "docx": (".docx",),
    "pdf": (".pdf",),
    "srt": (".srt",),
    "vtt": (".vtt",),
    "jsonl": (".jsonl", ".ndjson"),
    "json": (".json",),
    "csv": (".csv", ".tsv"),
    "docbin": (".spacy",),
    "sgml": (".sgml", ".sgm", ".xml"),
}
_FORMAT_OF = {suffix: name for name, suffixes in FORMATS.items() for suffix in suffixes}
_UNSUPPORTED = (".doc", ".rtf", ".odt", ".epub", ".xls", ".xlsx", ".pptx")
_RECORDS = {"jsonl": structured.json_lines, "json": structured.json_values, "csv": structured.csv_rows}
_MODULES = {
    "markdown": "markdown",
    "html": "web",
    "docx": "word",
    "pdf": "pdf",
    "sgml": "sgml",
    "srt": "subtitles",
    "vtt": "subtitles",
}
# Standard input and the TAC files have no ending to go by.
_OPENINGS = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*(?:(?P<jsonl>\{\s*")|(?P<html><!doctype html|<html)'
    rb"|(?P<sgml><doc[ >])|(?P<pdf>%pdf-))",
    re.I,
)
Item = TypeVar("Item")


def _suffix(name: str | Path) -> str:
    return Path(str(name).lower().removesuffix(".gz")).suffix


def files_of(path: str | Path) -> list[str]:
    """Return a file itself, or the documents under a folder: no hidden file, picture, script or the like."""
    if path == STDIN or not Path(path).is_dir():
        return [str(path)]
    return [
        str(file)
        for file in sorted(Path(path).rglob("*"))
        if (_suffix(file) in (*_FORMAT_OF, *_UNSUPPORTED) or not _suffix(file).strip(".0123456789"))
        and (file.is_file() or not file.exists())
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]


def read(
    paths: Iterable[str | Path] | str | Path,
    vocab: Vocab | None = None,
    *,
    encoding: str | None = None,
    text_field: str = "text",
    format: str | None = None,
    on_error: Callable[[InputError], None] = throw,
) -> Iterator[Document]:
    """Yield the documents of files, folders and `-`. If `on_error` returns, reading goes on."""
    require(format is None or format in FORMATS, "format", f"one of {', '.join(FORMATS)}", format)

    def dated(source: Source) -> Iterator[Document]:
        date = date_in_name(source.name)
        return (each if each.date or not date else replace(each, date=date) for each in documents(source))

    def documents(source: Source) -> Iterator[Document]:
        kind = format or _format_of(source)
        if kind in _RECORDS:
            return structured.documents_from(_RECORDS[kind](source), source)
        if kind in _MODULES:
            return getattr(importlib.import_module(f"{__package__}.{_MODULES[kind]}"), f"read_{kind}")(source)
        return structured.read_doc_bin(source) if kind == "docbin" else iter([source.document(source.text())])

    return _each_file(paths, dated, Vocab() if vocab is None else vocab, encoding, text_field, on_error)


def read_records(
    paths: Iterable[str | Path],
    *,
    encoding: str | None = None,
    on_error: Callable[[InputError], None] = throw,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the objects in JSON and JSON Lines files, each after its file and line."""

    def objects(source: Source) -> Iterator[tuple[str, dict[str, Any]]]:
        for place, value in _RECORDS["json" if _suffix(source.name) == ".json" else "jsonl"](source):
            if isinstance(value, dict):
                yield place, value
            else:
                on_error(InputError(f"{place}: a record must be an object, not {type(value).__name__}"))

    return _each_file(paths, objects, Vocab(), encoding, "text", on_error)


def _format_of(source: Source) -> str:
    suffix = _suffix(source.name)
    if suffix in _UNSUPPORTED:
        raise InputError(f"{suffix} files cannot be read: save it as .docx, .txt or .csv")
    if _FORMAT_OF.get(suffix) == "jsonl" and source.stream.peek(1).lstrip()[:1] == b"[":
        return "json"
    opening = None if suffix in _FORMAT_OF else _OPENINGS.match(source.stream.peek(100))
    return _FORMAT_OF.get(suffix) or (opening and opening.lastgroup) or "text"


def _each_file(
    paths: Iterable[str | Path] | str | Path,
    reader: Callable[[Source], Iterator[Item]],
    vocab: Vocab,
    encoding: str | None,
    text_field: str,
    on_error: Callable[[InputError], None],
) -> Iterator[Item]:
    for path in [paths] if isinstance(paths, str | Path) else paths:
        names = files_of(path)
        if not names:
            on_error(InputError(f"{path}: the folder has no documents"))
        for name in names:
            try:
                with ExitStack() as stack:
                    yield from reader(Source(name, _open(name, stack), vocab, encoding, text_field, on_error))
            except (OSError, InputError, EOFError, zlib.error) as error:
                is_gzip = isinstance(error, gzip.BadGzipFile | EOFError | zlib.error)
                cause = (
                    f"the gzip data is damaged ({error})"
                    if is_gzip
                    else str(getattr(error, "strerror", "") or error)
                )
                on_error(InputError(cause if cause.startswith(f"{name}:") else f"{name}: {cause}"))


def _open(name: str, stack: ExitStack) -> io.BufferedReader:
    stream: Any = sys.stdin.buffer if name == STDIN else stack.enter_context(Path(name).open("rb"))  # noqa: SIM115
    return io.BufferedReader(gzip.GzipFile(fileobj=stream)) if stream.peek(2)[:2] == b"\x1f\x8b" else stream  # type: ignore[type-var]
