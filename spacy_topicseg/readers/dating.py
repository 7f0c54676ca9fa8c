"""The one rule for a document's date. The first of these that it has wins:

1. its own: a record's field, or the date on which a file says that it was published;
2. one in the file's name or, failing that, in its folder's;
3. a stamp: when the file was made or changed, or a date that merely stands by its headline.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ..doc.documents import Document
from ..errors import InputError
from ..text.dates import ORDERS, date_in_name, orders_of, parse_date, readings, written_date
from ..util.limits import MAX_LENGTH

_MADE_UP = ("1970-01-01", "1980-01-01", "2000-01-01", "2013-12-23T23:15")
"""What programs write when they have no clock, and the day on which python-docx's template was made."""
_OLDEST_STAMP = 1980


def best_date(own: object, name: str, stamp: object = None) -> str | None:
    if own:
        return str(own)
    times = set(readings(str(stamp)).values()) if stamp else ()
    is_real = any(t.year >= _OLDEST_STAMP and not t.isoformat().startswith(_MADE_UP) for t in times)
    return date_in_name(name) or (str(stamp) if is_real and len(times) == 1 else None)


def with_clear_dates(
    documents: Iterable[Document], order: str | None, year: int | None
) -> Iterator[Document]:
    """Rewrite the dates that only the options, or the file's other dates, make clear.

    From the first unclear date on, documents wait for those that may settle its order.
    """
    held: list[Document] = []
    dates: set[str] = set()
    size = 0

    def released() -> Iterator[Document]:
        orders = orders_of(dates, year)
        return (_clarified(each, orders, year) for each in held)

    try:
        for document in documents:
            possible = {} if order or not document.date else readings(document.date, year)
            times = set(possible.values())
            if document.date and possible and (len(times) > 1 or len(possible) < len(ORDERS)):
                dates.add(document.date)
            if not held and len(times) < 2:
                yield _clarified(document, [order] if order else ORDERS, year)
                continue
            held.append(document)
            if (size := size + len(document.text)) > MAX_LENGTH:
                yield from released()
                held, size = [], 0
    except Exception:  # What was read before a file's damage is not lost with it.
        yield from released()
        raise
    yield from released()


def _clarified(document: Document, orders: Collection[str], year: int | None) -> Document:
    if not document.date or len(set(readings(document.date).values())) == 1:
        return document
    try:
        return replace(document, date=written_date(parse_date(document.date, orders, year)))
    except InputError:  # It is reported where dates matter.
        return document
