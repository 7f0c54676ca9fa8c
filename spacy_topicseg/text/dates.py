"""Read dates as people write them."""

import datetime
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from ..errors import InputError
from ..lang.fields import CHINESE_DAY, plain_clock

ORDERS = ("dmy", "mdy", "ymd")
_IN_NAME = re.compile(
    r"(?<!\d)((?:19|20)\d\d)(?:[-_./\\年](\d\d?)[-_./\\月](\d\d?)|(\d\d)(\d\d)(?:[0-2]\d(?:[0-5]\d){1,2})?)(?!\d)"
)
_NUMERIC = re.compile(
    r"(?:[A-Za-z]{3,9},? )?(\d{4}|\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d{4}|\d\d?))?(?![-/\d:])\.?"
)
_LONGEST = 100


def _date(year: str | int | None, month: str, day: str) -> datetime.date | None:
    """A year of two digits is from 1969 to next year."""
    if isinstance(year, str) and len(year) != 4:
        full = int(year) + (1900 if int(year) > 68 else 2000)
        year = full if len(year) == 2 and full <= datetime.date.today().year + 1 else None
    try:
        return datetime.date(int(year or 0), int(month), int(day)) if len(month + day) <= 4 else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def readings(text: str, year: int | None = None) -> dict[str, datetime.datetime]:
    """Return what a date means in each order in which it can be read. `year` stands in for a missing one."""
    plain = unicodedata.normalize("NFKC", text[: _LONGEST + 1]).strip()
    if len(text) > _LONGEST or (plain.replace(".", "", 1).isdigit() and len(plain) not in (8, 14)):
        return {}
    if match := CHINESE_DAY.match(plain):
        days = dict.fromkeys(ORDERS, _date(match[1] or year, match[2], match[3]))
    elif match := _NUMERIC.match(plain):
        a, _, b, c = match.groups()
        if len(a) == 4:
            days = dict.fromkeys(ORDERS, _date(a, b, c or "1"))
        else:
            year_first = _date(a, b, c) if c else _date(year, a, b)
            days = {"dmy": _date(c or year, b, a), "mdy": _date(c or year, a, b), "ymd": year_first}
    else:
        # A missing year shows as a difference between two readings.
        first, second = (_parsed(plain, datetime.date(year or each, 1, 1)) for each in (2000, 2004))
        return dict.fromkeys(ORDERS, first) if first and first == second and first.year > 999 else {}
    clock = plain_clock(plain[match.end() :].lstrip("T, "))
    # What follows a Chinese date may be any remark.
    time = _parsed(
        f"2000-01-01 {clock if clock.isascii() or match.re is _NUMERIC else ''}", datetime.date.min
    )
    time = time or (datetime.datetime.min if match.re is CHINESE_DAY else None)
    return {order: datetime.datetime.combine(day, time.time()) for order, day in days.items() if day and time}


def _parsed(text: str, default: datetime.date) -> datetime.datetime | None:
    try:
        return datetime.datetime.fromisoformat(text.strip()).replace(tzinfo=None)
    except ValueError:
        from dateutil import parser
    try:
        time = parser.parse(text, default=datetime.datetime.combine(default, datetime.time()), ignoretz=True)
    except (ValueError, ArithmeticError):
        return None
    # A time of day or a weekday alone would take its date from the default.
    return (
        time if re.search(r"\d{4}|[A-Za-z]{3}.*\d(?<!:\d)(?<!:\d\d)(?![\d:])|\d.*[A-Za-z]{3}", text) else None
    )


def parse_date(text: str, orders: Collection[str] = ORDERS, year: int | None = None) -> datetime.datetime:
    """Return the time as written, with no zone. Refuse a date that could be read two ways."""
    possible = readings(text, year)
    times = {time for order, time in possible.items() if order in orders}
    if len(times) == 1:
        return times.pop()
    if times:
        raise InputError(f"the date {text!r} is ambiguous; give --date-order, or write it as 2024-05-01")
    if possible:
        raise InputError(f"{text!r} is not a date in the order {' or '.join(orders)}")
    if readings(text, 2000):
        raise InputError(f"the date {text!r} has no year; give --year, or write it as 2024-05-01")
    raise InputError(f"{text[:_LONGEST]!r} is not a date; write it as 2024-05-01")


def orders_of(column: Iterable[str], year: int | None = None) -> Collection[str]:
    """Return the orders in which all of a column's dates can be read; or every order, if there is none."""
    rows = [each for text in set(column) if (each := readings(text, year))]
    orders = [order for order in ORDERS if all(order in each for each in rows)]
    # In 13/05/24 and 14/05/24, the part that stays is the year.
    in_one_year = [order for order in orders if len({each[order].year for each in rows}) == 1]
    return in_one_year or orders or ORDERS


def written_date(time: datetime.datetime) -> str:
    return time.isoformat().removesuffix("T00:00:00")


def date_in_name(name: str) -> str | None:
    """Return the last date, written year first, in a file's path or a document's id."""
    for parts in reversed(_IN_NAME.findall(name)):
        if date := _date(*filter(None, parts)):
            return date.isoformat()
    return None
