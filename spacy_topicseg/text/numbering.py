"""Read the numbers of headings and of a list's items, and find the series that they count in."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..lang import Rules
from ..lang.zh import NUMERALS

_LABEL = re.compile(r"\d{1,2}(?:\.\d{1,2})*(?!\d)[.、]?|[IVX]{1,5}\.")
_NUMERAL = re.compile(rf"\d+(?:\.\d+)*|[{NUMERALS}百零〇]+|(?<= )\w+|^[IVX]+")
_UNITS = ("", *NUMERALS[:9])
_CHINESE = [ten + unit for ten in ("", "十", *(each + "十" for each in _UNITS[2:])) for unit in _UNITS]
_ROMAN = ["x" * ten + unit for ten in range(4) for unit in ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",")]
_VALUES = {numeral: value for numerals in (_CHINESE, _ROMAN) for value, numeral in enumerate(numerals)}


class Number(NamedTuple):
    label: str
    """As written."""
    style: str
    """The label with each figure as a mark: "2.1" and "3.4" share one, as do "Part 3" and "PART FOUR"."""
    path: tuple[int, ...]
    """`(2, 1)` for "2.1"; empty if it cannot be read."""

    def follows(self, other: "Number") -> bool:
        return (
            self.style == other.style
            and bool(other.path)
            and self.path == (*other.path[:-1], other.path[-1] + 1)
        )

    def lies_under(self, other: "Number") -> bool:
        return len(self.path) > 1 and self.path[:-1] == other.path


def number_of(line: str, rules: Rules) -> Number | None:
    """Return the number that a line opens with."""
    label = re.match(rules.numbered_heading, line) or _LABEL.match(line)
    if not label or not (found := _NUMERAL.search(label[0])):
        return None
    numeral = found[0].lower()
    if numeral[0].isdecimal():
        path = tuple(map(int, numeral.split(".")))
    else:
        value = _VALUES.get(numeral) or (numeral in rules.counting and rules.counting.index(numeral) + 1)
        path = (value,) if value else ()
    # A bare numeral's script is its style: I. stands above 1., and （一） above （1）.
    is_named = label[0][: found.start()].strip().isalpha()
    mark = (
        "#" * max(1, len(path)) if is_named or numeral[0].isdecimal() else "I" if numeral.isascii() else "一"
    )
    style = (
        (label[0][: found.start()].lower() + mark + label[0][found.end() :])
        .replace("（", "(")
        .replace("）", ")")
    )
    return Number(label[0], style.rstrip(".") if len(path) > 1 else style, path)


def list_items(numbers: Mapping[int, Number]) -> set[int]:
    """Return the rows that count from 1 with nothing between them. `numbers` is by row, in order."""
    items: set[int] = set()
    for row, number in numbers.items():
        previous = numbers.get(row - 1)
        if previous and number.follows(previous) and (row - 1 in items or previous.path == (1,)):
            items |= {row - 1, row}
    return items


def series_of(numbers: Mapping[int, Number]) -> list[list[int]]:
    """Return the runs of rows that count from 0 or 1 in one style, with other rows between them."""
    found: list[list[int]] = []
    current: dict[str, list[int]] = {}
    for row, number in numbers.items():
        own = current.get(number.style)
        if own and own[-1] < row - 1 and number.follows(numbers[own[-1]]):
            own.append(row)
        elif number.path[-1:] in ((0,), (1,)):
            current[number.style] = [row]
            found.append(current[number.style])
    return found
