"""Find the files that paths stand for, and hand each to the reader of its format."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path

from spacy.vocab import Vocab

from ..documents import Document
from ..errors import InputError
from .records import read_doc_bin, read_json_lines
from .source import Source

STDIN = "-"


def read_text(source: Source) -> Iterator[Document]:
    yield Document(source.text(), source.name)


_READERS = {
    ".txt": read_text,
    ".text": read_text,
    ".md": read_text,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".spacy": read_doc_bin,
}


def files_of(path: str | Path) -> list[str]:
    """Return a file itself, or the files of known formats under a folder, without hidden ones."""
    if path == STDIN or not Path(path).is_dir():
        return [str(path)]
    return [
        str(file)
        for file in sorted(Path(path).rglob("*"))
        if file.suffix.lower() in _READERS
        and not file.is_dir()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]


def _raise(error: InputError) -> None:
    raise error


def read(
    paths: Iterable[str | Path],
    vocab: Vocab | None = None,
    *,
    encoding: str | None = None,
    text_field: str = "text",
    on_error: Callable[[InputError], None] = _raise,
) -> Iterator[Document]:
    """Yield the documents of files, folders and `-`, as a collection.

    A file of an unknown format is read as text. If `on_error` returns, reading goes on.
    """
    vocab = Vocab() if vocab is None else vocab
    for path in paths:
        names = files_of(path)
        if not names:
            on_error(InputError(f"{path}: the folder has no {', '.join(_READERS)} file"))
        for name in names:
            reader = _READERS.get(Path(name).suffix.lower(), read_text)
            try:
                with nullcontext(sys.stdin.buffer) if name == STDIN else Path(name).open("rb") as stream:
                    yield from reader(Source(name, stream, vocab, encoding, text_field, on_error))
            except (OSError, InputError) as error:
                cause = str(getattr(error, "strerror", None) or error)
                on_error(InputError(cause if cause.startswith(f"{name}:") else f"{name}: {cause}"))
