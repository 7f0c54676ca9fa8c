"""One input, and the ways to turn its bytes into text."""

import codecs
import importlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

import charset_normalizer
from spacy.vocab import Vocab

from ..doc.documents import Document
from ..errors import InputError
from ..text.blocks import Block, in_order
from ..text.transcripts import with_turns
from ..util.limits import MAX_BYTES, MAX_LENGTH
from .dating import best_date

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp950", "cp1252"]
# As in browsers, these labels stand for the larger encodings that grew from them.
_LARGER = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_TYPICAL = re.compile("[\u00a0-\u00ff\u0410-\u044f\u2010-\u2027\u3000-\u9fff\uff01-\uff5e]")
_UNDECODED = re.compile("[\udc80-\udcff]{1,3}")
_STREAM_FROM = 8 * 2**20
_LONGEST_LINE = 6 * MAX_LENGTH  # JSON may spend six characters on one


@dataclass(frozen=True)
class Options:
    """The keywords of `read`. With None, the file decides."""

    encoding: str | None = None
    text_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    id_field: str | None = None
    date_order: str | None = None
    year: int | None = None


@dataclass(frozen=True)
class Source:
    name: str
    stream: io.BufferedReader
    vocab: Vocab
    options: Options
    on_error: Callable[[InputError], None]
    """Takes the error of one broken record, so that the others can still be read."""
    on_skip: Callable[[str], None]

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    def skip(self, what: str) -> None:
        """Tell of a part that cannot be read, in a file that can."""
        self.on_skip(f"{self.name}: {what}")

    def data(self) -> bytes:
        data = self.stream.read(MAX_BYTES + 1)
        check_size(len(data))
        return data

    def text(self) -> str:
        """Return the text with its line endings as they are, so that offsets hold."""
        return check_length(self.decode(self.data()))

    def marked_up_text(self) -> str:
        """Return the text of HTML or XML, which may declare its encoding."""
        data = self.data()
        return self.decode(data, charset_normalizer.utils.any_specified_encoding(data))

    def decode(self, data: bytes, declared: str | None = None) -> str:
        text, n_broken = _UNDECODED.subn("\ufffd", self._decode(data, declared))
        if n_broken:
            self.skip(f"damaged characters are read as \ufffd: {n_broken}")
        return text

    def lines(self) -> Iterator[str]:
        """Yield lines with their endings. A large file is streamed, as UTF-8 unless an encoding is given.

        A damaged character becomes a lone surrogate, for which its record alone is refused.
        """
        head = self.stream.read(_STREAM_FROM)
        if len(head) < _STREAM_FROM:
            yield from io.StringIO(self._decode(head), newline="")
            return
        encoding, stream = self.options.encoding or "utf-8", io.BufferedReader(_Rejoined(head, self.stream))
        is_utf8 = codecs.lookup(encoding).name == "utf-8" and _as_utf8(head.rpartition(b"\n")[0]) is not None
        text = io.TextIOWrapper(stream, encoding, "surrogateescape" if is_utf8 else "strict", newline="")
        try:
            while line := text.readline(_LONGEST_LINE):
                if len(line) == _LONGEST_LINE:
                    raise InputError(
                        f"it has a line of over {_LONGEST_LINE:,} characters, which is the limit"
                    )
                yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise InputError(f"it is not {encoding} text: name its encoding with --encoding") from None

    def _decode(self, data: bytes, declared: str | None = None) -> str:
        encoding = self.options.encoding
        # No other text is UTF-8 by chance, so that reading wins however odd it looks.
        text = _as_utf8(data) if codecs.lookup(encoding or "utf-8").name == "utf-8" else None
        if text is None and encoding:
            try:
                text = data.decode(encoding)
            except UnicodeError as error:
                raise InputError(f"it is not {encoding} text ({error})") from None
        elif not encoding and (text is None or "\0" in text):
            text = _as_declared(data, declared) or _as_detected(data)
        if text is None or "\0" in text:
            raise InputError("it is binary, or text in an unusual encoding: name that with --encoding")
        return text.removeprefix("\ufeff")

    @contextmanager
    def parsing(self, what: str) -> Iterator[None]:
        """Name the cause when a library fails on a broken file, as each does in many ways."""
        try:
            yield
        except InputError:
            raise
        except Exception:
            raise InputError(f"it is not {what}, or is damaged or password-protected") from None

    def document(self, text: str, blocks: Iterable[Block] = (), **details: Any) -> Document:
        """Return a document of the file. `details` are a record's fields, and a `stamp` to date it by."""
        date = best_date(details.get("date"), self.name, details.get("stamp"))
        document = Document.from_record({**details, "text": check_length(text), "date": date}, self.name)
        return replace(document, blocks=with_turns(text, in_order(blocks)))


def _as_utf8(data: bytes) -> str | None:
    """Decode UTF-8, also if a few of its characters are damaged."""
    try:
        return data.decode()
    except UnicodeError:
        text = data.decode(errors="surrogateescape")
    rest, n_damaged = _UNDECODED.subn("", text)
    is_slight = 10 * (len(text) - len(rest)) <= len(data) and n_damaged <= _TYPICAL.subn("", rest)[1]
    return text if is_slight else None


def _as_declared(data: bytes, label: str | None) -> str | None:
    try:
        name = codecs.lookup(label or "ascii").name
        is_wrong = name.startswith(("ascii", "utf")) or data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return None if is_wrong else data.decode(_LARGER.get(name, name), "surrogateescape")
    except (LookupError, ValueError):
        return None


def _as_detected(data: bytes) -> str | None:
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    # Any bytes pass for Windows-1252, but no Western word has so many accents in a row.
    is_garbled = match is not None and match.encoding == "cp1252" and re.search("[À-ÿ]{5}", str(match))
    return None if match is None or is_garbled else str(match)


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


def suffix_of(name: str | Path) -> str:
    return os.path.splitext(str(name).lower().removesuffix(".gz"))[1].rstrip(".")  # noqa: PTH122  # It is faster.


def check_length(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"it has {len(text):,} characters; the limit is {MAX_LENGTH:,}")
    return text
