"""Make documents of records, whatever their fields are called."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..lang.fields import FIELDS
from ..text.dates import readings, written_date
from .dating import best_date
from .source import Options, Source

Placed = tuple[str, Any]
"""A record, after the file and line where it stands."""
_NAMED = ("text", "title", "date", "id")
_MAX_LISTED = 20
_MAX_ROWS_ABOVE_HEADER = 20


def _key(name: str) -> str:
    return re.sub(r"[\s_\-:*]+", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=256)
def fields_among(names: tuple[str, ...], options: Options) -> dict[str, list[str]]:
    """Return for each part of a document the names that may hold it, the surest first."""
    keys = {_key(name): name for name in reversed(names)}
    found = {}
    for part, usual in FIELDS.items():
        given = getattr(options, f"{part}_field", None)
        wanted = [given] if given else usual.split()
        own = (each if each in names else keys.get(_key(each)) for each in wanted)
        found[part] = [name for name in own if name is not None]
    return found | ({"time": [], "modified": []} if options.date_field else {})


def missing(part: str, names: Iterable[str], options: Options, noun: str) -> InputError:
    given, names = getattr(options, f"{part}_field"), [name[:40] for name in names if name]
    listed = ", ".join(map(repr, names[:_MAX_LISTED])) + ", …" * (len(names) > _MAX_LISTED)
    what = f"there is no {noun} {given!r}" if given else f"no {noun} is known to hold the {part}"
    return InputError(f"{what}: give one of {listed or 'them'} in --{part}-field")


def header_among(rows: Iterable[list[list[str]]], options: Options) -> tuple[int, int]:
    """Find the first row that names the text's column. Each comes as the ways in which it may be split.

    Return its index, and that of the way which gives the most cells.
    """
    widest: list[str] = []
    for number, ways in zip(range(_MAX_ROWS_ABOVE_HEADER), rows):
        if named := [cells for cells in ways if fields_among(tuple(cells), options)["text"]]:
            header = max(named, key=len)
            for part in _NAMED:
                if getattr(options, f"{part}_field") and not fields_among(tuple(header), options)[part]:
                    raise missing(part, header, options, "column")
            return number, ways.index(header)
        if sum(map(bool, widest)) < 2:
            widest = max([widest, *ways], key=lambda cells: sum(map(bool, cells)))
    raise missing("text", widest, options, "column") if any(widest) else InputError("it is empty")


def documents_from(records: Iterable[Placed], source: Source) -> Iterator[Document]:
    """A field that the user has named, and that no record has, is an error too."""
    unseen = [part for part in _NAMED[1:] if getattr(source.options, f"{part}_field")]
    names: tuple[str, ...] = ()
    for place, record in records:
        try:
            if isinstance(record, str):
                record = {source.options.text_field or "text": record}
            if not isinstance(record, dict):
                raise InputError(f"a record must be an object or a string, not {type(record).__name__}")
            fields = fields_among(names := tuple(record), source.options)
            unseen = [part for part in unseen if not fields[part]]
            document = _document(record, fields, place, source)
        except InputError as error:
            source.on_error(InputError(f"{place}: {error}"))
        else:
            yield document
    if unseen and names:
        raise missing(unseen[0], names, source.options, "field")


def _document(
    record: Mapping[str, Any], fields: dict[str, list[str]], place: str, source: Source
) -> Document:
    if not fields["text"]:
        raise missing("text", record, source.options, "field")
    found = {}
    for part, names in fields.items():
        values = (record[name] for name in names if record[name] not in (None, ""))
        value = next((each for each in values if part == "id" or not isinstance(each, dict | list)), None)
        found[part] = written_date(value) if isinstance(value, datetime.datetime) else value
    # A column called "time" may hold anything.
    own = found["date"] or (found["time"] if found["time"] and readings(str(found["time"]), 2000) else None)
    found["date"] = best_date(own, source.name, found["modified"])
    found["text"] = record[fields["text"][0]] if found["text"] is None else found["text"]
    if not isinstance(found["text"], str):
        raise InputError(f"{fields['text'][0]!r} must be a string, not {type(found['text']).__name__}")
    return Document.from_record(found, place)
