"""Files that hold many documents, a record to each."""

import csv
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from spacy.tokens import DocBin

from ..doc.documents import Document, documents_in
from ..errors import InputError
from ..util.limits import MAX_BYTES
from .source import Source, check_size

Placed = tuple[str, Any]
"""A record, after the file and line where it stands."""
_MAX_LINES_ABOVE_HEADER = 20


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
    text, values, position = source.text(), [], 0
    while (position := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
        try:
            value, position = json.JSONDecoder().raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            place = f"{source.name}:{getattr(error, 'lineno', 1)}"
            raise InputError(f"{place}: invalid JSON ({getattr(error, 'msg', error)})") from None
        if isinstance(value, dict) and not {source.text_field, "segments", "new"} & set(value):
            lists = [each for each in value.values() if isinstance(each, list)]
            value = lists[0] if len(lists) == 1 else value
        values += value if isinstance(value, list) else [value]
    return ((f"{source.name}:{number}", value) for number, value in enumerate(values, 1))


def csv_rows(source: Source) -> Iterator[Placed]:
    """The header is the first line that names the text field, and its separator is the table's."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines, wanted = source.lines(), source.text_field.casefold()
    for first, line in enumerate(islice(lines, _MAX_LINES_ABOVE_HEADER)):
        options = {
            each: next(csv.reader([line], delimiter=each, skipinitialspace=True), []) for each in ",;\t|"
        }
        found = [
            each for each, cells in options.items() if wanted in (cell.strip().casefold() for cell in cells)
        ]
        if found:
            yield from _table(source, chain([line], lines), found[0], first)
            return
    raise InputError(f"it has no column {source.text_field!r}: name the one with the text in --text-field")


def _table(source: Source, lines: Iterable[str], separator: str, lines_above: int) -> Iterator[Placed]:
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    header = [cell.strip() for cell in next(rows)]
    while True:
        place = f"{source.name}:{lines_above + rows.line_num + 1}"
        try:
            row = next(rows, None)
        except csv.Error as error:
            source.on_error(InputError(f"{place}: the row's quotes are broken ({error})"))
            continue
        if row is None:
            return
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            source.on_error(
                InputError(f"{place}: the row has {len(row)} cells, and the header {len(header)}")
            )
        elif any(cells) and cells != header:
            yield place, dict(zip(header, cells))


def documents_from(records: Iterable[Placed], source: Source) -> Iterator[Document]:
    for place, record in records:
        try:
            fields = {source.text_field: record} if isinstance(record, str) else record
            if not isinstance(fields, dict):
                raise InputError(f"a record must be an object or a string, not {type(record).__name__}")
            fields = {name.strip().casefold(): value for name, value in fields.items()} | fields
            name = source.text_field if source.text_field in fields else source.text_field.casefold()
            yield Document.from_record(fields, place, name)
        except InputError as error:
            source.on_error(InputError(f"{place}: {error}"))


def read_doc_bin(source: Source) -> Iterator[Document]:
    data = source.data()
    try:
        # A DocBin is mostly arrays of 64-bit numbers, about 16 times its text.
        check_size(_unpacked_size(data, 16 * MAX_BYTES) // 16)
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(source.vocab), 1):
            yield from documents_in(doc, f"{source.name}:{number}")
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
