"""JSON, JSON Lines and DocBins: a document to a record."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from spacy.tokens import DocBin

from ..doc.documents import Document, documents_in
from ..errors import InputError
from ..util.limits import MAX_BYTES
from .dating import best_date
from .fields import Placed, documents_from, fields_among
from .source import Options, Source, check_size

_MAX_WRAPPERS = 3


def read_jsonl(source: Source) -> Iterator[Document]:
    return documents_from(json_lines(source), source)


def read_json(source: Source) -> Iterator[Document]:
    return documents_from(json_values(source), source)


def json_lines(source: Source) -> Iterator[Placed]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            try:
                yield f"{source.name}:{number}", json.loads(line)
            except (ValueError, RecursionError) as error:
                source.on_error(
                    InputError(f"{source.name}:{number}: invalid JSON ({getattr(error, 'msg', error)})")
                )


def json_values(source: Source) -> Iterator[Placed]:
    """Take one record, a list of them, an object that wraps such a list, or several of these in a row."""
    text, values, position = source.decode(source.data()), [], 0
    while (position := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
        try:
            value, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            place = f"{source.name}:{getattr(error, 'lineno', 1)}"
            raise InputError(f"{place}: invalid JSON ({getattr(error, 'msg', error)})") from None
        value = _unwrapped(value, source.options) if isinstance(value, dict) else value
        values += value if isinstance(value, list) else [value]
    return ((f"{source.name}:{number}", value) for number, value in enumerate(values, 1))


def _unwrapped(value: dict[str, Any], options: Options) -> Any:
    """Return the list that an object only wraps, or else the object. A record's tags are no such list."""
    names = {name.strip().casefold() for name in value}
    if names & {(options.text_field or "text").casefold(), "segments", "new"}:
        return value
    fields, inner = fields_among(tuple(value), options), [value]
    is_record = any(fields[part] for part in ("title", "date", "link"))
    if is_record and any(isinstance(value[name], str) for name in fields["text"]):
        return value
    for _ in range(_MAX_WRAPPERS):
        lists = [each for holder in inner for each in holder.values() if isinstance(each, list) and each]
        records = [e for e in lists if isinstance(e[0], dict) and fields_among(tuple(e[0]), options)["text"]]
        if len(records) == 1:
            return records[0]
        inner = [each for holder in inner for each in holder.values() if isinstance(each, dict)]
    lists = [each for each in value.values() if isinstance(each, list)]
    is_record = is_record or any(isinstance(value[name], str) for name in fields["text"])
    return lists[0] if len(lists) == 1 and not is_record else value


def read_docbin(source: Source) -> Iterator[Document]:
    data = source.data()
    try:
        # A DocBin is mostly arrays of 64-bit numbers, about 16 times its text.
        check_size(_unpacked_size(data, 16 * MAX_BYTES) // 16)
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(source.vocab), 1):
            for each in documents_in(doc, f"{source.name}:{number}"):
                yield replace(each, date=best_date(each.date, source.name))
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, IndexError, zlib.error):
        raise InputError("it is not a spaCy DocBin, or is damaged") from None


def _unpacked_size(data: bytes, limit: int) -> int:
    unpacker, size = zlib.decompressobj(), 0
    for start in range(0, len(data), 2**15):
        if (size := size + len(unpacker.decompress(data[start : start + 2**15]))) > limit + 16:
            break
    return size
