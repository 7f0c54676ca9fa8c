"""Read dates as people write them."""

import datetime
import re
import unicodedata
from functools import lru_cache

from ..errors import InputError
from ..lang import zh

_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)(?:[-_./\\年](\d\d?)[-_./\\月](\d\d?)|(\d\d)(\d\d))(?!\d)")
_YEAR_FIRST = re.compile(r"\d{4}")


@lru_cache(maxsize=4096)
def parse_date(text: str) -> datetime.datetime:
    """Return the time as written, with no zone. Refuse a date that could be read two ways."""
    from dateutil import parser

    plain = unicodedata.normalize("NFKC", text).strip()
    try:
        if plain.isdigit() and len(plain) != 8:
            raise ValueError("a bare number")
        if parts := zh.DATE.match(plain):
            year, month, day, hour, minute = (int(part or 0) for part in parts.groups())
            return datetime.datetime(year, month, day, hour, minute)
        # A part that is missing or out of order shows as a difference between two readings.
        readings = {
            parser.parse(plain, default=datetime.datetime(year, 1, 1), dayfirst=day_first, ignoretz=True)
            for year, day_first in ((2000, False), (2004, not _YEAR_FIRST.match(plain)))
        }
    except (ValueError, OverflowError):
        raise InputError(f"{text!r} is not a date; write it as 2024-05-01") from None
    if len(readings) > 1:
        raise InputError(f"the date {text!r} is ambiguous; write it as 2024-05-01")
    return readings.pop()


def date_in_name(name: str) -> str | None:
    """Return the last date, written year first, in a file's path or a document's id."""
    for parts in reversed(_IN_NAME.findall(name)):
        try:
            return datetime.date(*map(int, filter(None, parts))).isoformat()
        except ValueError:
            continue
    return None
