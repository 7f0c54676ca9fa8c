"""Files that hold many documents."""

import json
import zlib
from collections.abc import Iterator

from spacy.tokens import DocBin

from ..documents import Document, documents_in
from ..errors import InputError
from .source import Source


def read_json_lines(source: Source) -> Iterator[Document]:
    for number, line in enumerate(source.text().split("\n"), 1):
        if not line.strip():
            continue
        place = f"{source.name}:{number}"
        try:
            record = json.loads(line)
            if not isinstance(record, dict):
                raise InputError(f"a record must be a JSON object, not {type(record).__name__}")
            yield Document.from_record(record, place, source.text_field)
        except json.JSONDecodeError as error:
            source.on_error(InputError(f"{place}: invalid JSON at column {error.colno} ({error.msg})"))
        except InputError as error:
            source.on_error(InputError(f"{place}: {error}"))


def read_doc_bin(source: Source) -> Iterator[Document]:
    try:
        docs = DocBin().from_bytes(source.stream.read())
    except (ValueError, KeyError, TypeError, zlib.error):
        raise InputError("it is not a spaCy DocBin, or is damaged") from None
    for number, doc in enumerate(docs.get_docs(source.vocab), 1):
        yield from documents_in(doc, f"{source.name}:{number}")
