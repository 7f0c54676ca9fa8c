"""CSV, TSV and Excel: a document to a row."""

import csv
import datetime
import io
import warnings
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..text.dates import written_date
from ..util.limits import MAX_BYTES
from .fields import Placed, documents_from, header_among
from .source import Source, check_unpacked_size, needs

_MAX_LINES_RETRIED = 200
"""In a row that is read again after a broken one. With no limit, many broken rows take quadratic time."""
_SHEET_ROWS, _SHEET_COLUMNS = 2**20, 1024


def read_csv(source: Source) -> Iterator[Document]:
    """The header is the first line that names the text field, and its separator is the table's."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    lines, separators = source.lines(), "\t,;|" if source.suffix == ".tsv" else ",;\t|"
    seen: list[str] = []

    def ways(line: str) -> list[list[str]]:
        seen.append(line)
        rows = (next(csv.reader([line], delimiter=each, skipinitialspace=True), []) for each in separators)
        return [[cell.strip() for cell in row] for row in rows]

    above, way = header_among(map(ways, lines), source.options)
    rows = _rows(chain(seen[-1:], lines), separators[way], above + 1, source)
    return documents_from(_records(rows, source), source)


def _rows(lines: Iterator[str], separator: str, number: int, source: Source) -> Iterator[Placed]:
    """A row whose quotes are broken costs its first line only. In TSV, such quotes are just text."""
    waiting, taken = deque[str](), list[str]()

    def take() -> str | None:
        if waiting and len(taken) >= _MAX_LINES_RETRIED:
            return None
        if (line := waiting.popleft() if waiting else next(lines, None)) is not None:
            taken.append(line)
        return line

    while True:
        place, cause = f"{source.name}:{number}", ""
        taken.clear()
        try:
            row = next(csv.reader(iter(take, None), delimiter=separator, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error as error:
            row, cause = [], str(error)
        if cause or (separator == "\t" and any("\t" in cell and "\n" in cell for cell in row)):
            waiting.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = taken[0].split("\t") if separator == "\t" else []
            if not row:
                source.on_error(InputError(f"{place}: the row's quotes are broken ({cause})"))
        number += len(taken)
        yield place, [cell.strip() for cell in row]


def _records(rows: Iterable[Placed], source: Source) -> Iterator[Placed]:
    """The first row is the header."""
    header: list[str] = []
    for place, cells in rows:
        header = header or cells
        if any(cells[len(header) :]):
            sizes = f"the row has {len(cells)} cells, and the header {len(header)}"
            source.on_error(InputError(f"{place}: {sizes}"))
        elif any(cells) and cells != header:
            record: dict[str, str] = {}
            for name, cell in zip(header, cells):
                record[name] = record.get(name) or cell
            yield place, record


def read_excel(source: Source) -> Iterator[Document]:
    """Read each visible sheet that has a column of text."""
    openpyxl, data, failures = needs("openpyxl", "excel"), source.data(), {}
    with source.parsing("an Excel workbook"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about styles and extensions that it would not write back.
        check_unpacked_size(data)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: _cells(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    sheets = {title: rows for title, rows in sheets.items() if rows}
    for title, rows in sheets.items():
        prefix = f"{source.name}:{title}" if len(sheets) > 1 else source.name
        try:
            above, _ = header_among(([cells] for _, cells in rows), source.options)
        except InputError as error:
            failures[title] = error
            continue
        # Cells to the right of the header are remarks, not a sign of a broken row.
        size = len(rows[above][1])
        placed = ((f"{prefix}:{number}", (cells + [""] * size)[:size]) for number, cells in rows[above:])
        yield from documents_from(_records(placed, source), source)
    if len(failures) == len(sheets):
        raise next(iter(failures.values()), InputError("the workbook is empty"))
    if failures:
        source.skip(f"sheets with no column of text were not read: {', '.join(failures)}")


def _cells(sheet: Any) -> list[tuple[int, list[str]]]:
    """Return the rows that are not empty, each after its number."""
    sheet.reset_dimensions()  # Many programs state them wrongly.
    rows = enumerate(islice(sheet.iter_rows(values_only=True), _SHEET_ROWS), 1)
    return [(number, list(map(_shown, row[:_SHEET_COLUMNS]))) for number, row in rows if any(row)]


def _shown(value: Any) -> str:
    if isinstance(value, datetime.datetime):
        return written_date(value.replace(microsecond=0))
    return "" if value is None else str(value).replace("_x000D_", "").strip()
