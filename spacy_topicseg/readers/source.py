"""One input, and the ways to turn its bytes into text."""

import importlib
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

import charset_normalizer
from spacy.vocab import Vocab

from ..doc.documents import Document
from ..errors import InputError
from ..text.blocks import Block, in_order
from ..text.transcripts import with_turns
from ..util.limits import MAX_BYTES, MAX_LENGTH

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp950", "cp1252"]
_STREAM_FROM = 8 * 2**20
_LONGEST_LINE = 6 * MAX_LENGTH  # JSON may spend six characters on one


@dataclass(frozen=True)
class Source:
    name: str
    stream: io.BufferedReader
    vocab: Vocab
    encoding: str | None
    text_field: str
    on_error: Callable[[InputError], None]
    """Takes the error of one broken record, so that the others can still be read."""

    def skip(self, what: str) -> None:
        self.on_error(InputError(f"{self.name}: {what}"))

    def data(self) -> bytes:
        data = self.stream.read(MAX_BYTES + 1)
        check_size(len(data))
        return data

    def text(self) -> str:
        """Return the text with its line endings as they are, so that offsets hold."""
        return self._decode(self.data())

    def lines(self) -> Iterator[str]:
        """Yield lines with their endings. A large file is streamed, as UTF-8 unless an encoding is given."""
        head = self.stream.read(_STREAM_FROM)
        if len(head) < _STREAM_FROM:
            yield from io.StringIO(self._decode(head), newline="")
            return
        encoding = self.encoding or "utf-8"
        text = io.TextIOWrapper(io.BufferedReader(_Rejoined(head, self.stream)), encoding, newline="")
        try:
            while line := text.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise InputError(
                        f"it has a line of over {_LONGEST_LINE:,} characters, which is the limit"
                    )
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(f"it is not {encoding} text: name its encoding with --encoding") from None

    def _decode(self, data: bytes) -> str:
        if self.encoding:
            try:
                text = data.decode(self.encoding)
            except UnicodeError as error:
                raise InputError(f"it is not {self.encoding} text ({error})") from None
        else:
            # No other text is valid UTF-8 by chance, so that reading wins however odd it looks.
            matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100)
            text = str(
                min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default="\0")
            )
        if "\0" in text:
            raise InputError("it is binary, or text in an unusual encoding: name that with --encoding")
        return text.removeprefix("\ufeff")

    def document(self, text: str, blocks: Iterable[Block] = (), **details: Any) -> Document:
        """Return the file as one document. `details` are its `title`, `date` and `link`."""
        document = Document.from_record({"text": text, **details}, self.name)
        return replace(document, blocks=with_turns(text, in_order(blocks)))


class _Rejoined(io.RawIOBase):
    """A stream with the part that was read from it put back."""

    def __init__(self, head: bytes, rest: io.BufferedReader) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


def check_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise InputError(f"it holds over {MAX_BYTES // 2**20} MiB, which is the limit")


def check_unpacked_size(data: bytes) -> None:
    """Refuse a ZIP archive that holds too much."""
    check_size(sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()))


def needs(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(f"reading it needs an extra: pip install 'spacy-topicseg[{extra}]'") from None
