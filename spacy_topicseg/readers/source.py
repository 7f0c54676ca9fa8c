"""One input, and the ways to turn its bytes into text."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO

import charset_normalizer
from spacy.vocab import Vocab

from ..errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "big5", "cp1252"]


@dataclass(frozen=True)
class Source:
    name: str
    stream: BinaryIO
    vocab: Vocab
    encoding: str | None
    text_field: str
    on_error: Callable[[InputError], None]
    """Takes the error of one broken record, so that the others can still be read."""

    def text(self) -> str:
        """Return the text with its line endings as they are, so that offsets hold."""
        data = self.stream.read()
        if self.encoding:
            try:
                return data.decode(self.encoding).removeprefix("\ufeff")
            except UnicodeError as error:
                raise InputError(f"it is not {self.encoding} text ({error})") from None
        match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
        if match is None or "\0" in (text := str(match)):
            raise InputError("it is binary, or text in an unusual encoding: name that with --encoding")
        return text
