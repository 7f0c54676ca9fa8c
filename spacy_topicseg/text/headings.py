"""Tell headings from body text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..lang import Rules
from ..lang.script import is_closed, width
from .numbering import Number, list_items, number_of, series_of

BODY, PLAIN, MARKED = 0, 1, 2
"""A paragraph's kind: body text, a short line with no stop, or a line with a heading's mark."""

is_markdown_heading = re.compile(r"#{1,6}[ \t]+\S|={2,6} ?[^=]+={2,6}$").match
_NUMBERED = r"[IVX]{1,5}\. |\d{1,2}(?:\.\d{1,2})+\.? +[^\sa-z\d]|\d{1,2}(?:\. ?|、)[^\sa-z\d]"
_PADDED_NUMBER = re.compile(r"(?i:part ?)?(0[1-9]|1\d)(?:$|[ /|｜丨]+[^\s\d])").match
# As in "2. Basic Permissions.", where only short words are in small letters.
is_numbered_title = re.compile(
    r"\d\d?\. +[A-Z][\w'’-]*(?:[,;]? (?:[A-Z][\w'’-]*|[a-z]{1,4}(?= )|\d\d?))*\."
).fullmatch
_is_bare_title = re.compile(r"\d\d? +[^\Wa-z\d][^,，:：\d]*").fullmatch
_is_numbered_item = re.compile(r"\d\d?\. ").match
is_list_item = re.compile(r"[-*+•] |[·•●◆■]|[（(]?\d{1,2}[）)、]|\d{1,2}\. |\([a-z]\) ").match
_CREDIT = re.compile(r"[:：/@>＞|]|\d|^\W|[）)\]】~*]$|^\S{2,3} +\S{2,3}\b")
# A speaker's turn, a field or a clause that runs on is no heading, however short.
_RUNS_ON = re.compile(r"[,，、]$|^[a-z]|^[^:：]{1,12}：.*，")
_MAX_PLAIN_WIDTH = 64
_MAX_NUMBERED_WIDTH = 100
_MAX_LABEL_WIDTH = 24
_MAX_RUN = 3


def is_numbered(line: str, rules: Rules) -> bool:
    return bool(re.match(_NUMBERED, line) or re.match(rules.numbered_heading, line))


def without_bullet(line: str) -> str:
    return re.sub(r"^[-*+•] +(?:\[ \] +)?", "", line)


def is_credit(line: str, rules: Rules) -> bool:
    """Tell whether a short line looks like a byline, a date, a link or a source, and so may close a text."""
    return bool(_CREDIT.search(line) or re.search(rules.credit, line))


def _kind(line: str, rules: Rules) -> int:
    if is_markdown_heading(line):
        return MARKED
    if line[-1] == "." and re.fullmatch(rules.numbered_heading, line[:-1]):
        return MARKED
    if len(line) > _MAX_NUMBERED_WIDTH or is_closed(line) or "。" in line:
        return BODY
    if is_numbered(line, rules):
        return MARKED if width(line) <= _MAX_NUMBERED_WIDTH else BODY
    is_short = width(line) <= _MAX_PLAIN_WIDTH
    return PLAIN if is_short and not is_list_item(line) and not _RUNS_ON.search(line) else BODY


def _numbered_titles(paragraphs: Sequence[str]) -> list[int]:
    """Return the lines such as "2. Basic Permissions." that have no other item of a list beside them."""
    return [
        row
        for row, line in enumerate(paragraphs[:-1])
        if len(line) <= _MAX_NUMBERED_WIDTH
        and is_numbered_title(line)
        and sum(bool(_is_numbered_item(each)) for each in paragraphs[max(0, row - 1) : row + 2]) == 1
    ]


def _counted_lines(paragraphs: Sequence[str]) -> list[int]:
    """Return the short lines that count 01, 02 and on, with text between. A page number has no such zero."""
    rows: list[int] = []
    for row, line in enumerate(paragraphs[:-1]):
        if (
            len(line) <= _MAX_PLAIN_WIDTH
            and (number := _PADDED_NUMBER(line))
            and int(number[1]) == len(rows) + 1
        ):
            rows += [row] * (not rows or rows[-1] < row - 1)
    return rows if len(rows) > 1 else []


def _in_a_series(paragraphs: Sequence[str], numbers: dict[int, Number], rules: Rules) -> Iterator[int]:
    """Yield the lines that only their series shows to be headings: "2 Methods", and "3. Who pays?"."""

    def is_bare(line: str) -> bool:
        return bool(_is_bare_title(line)) and width(line) <= _MAX_PLAIN_WIDTH and not is_closed(line)

    def may_head(line: str) -> bool:
        return is_bare(line) or _kind(line.rstrip("?？!！…").removesuffix("..."), rules) == MARKED

    own = {
        row: each for row, each in numbers.items() if row + 1 < len(paragraphs) and may_head(paragraphs[row])
    }
    has_parts = any(len(each.path) > 1 for each in own.values())
    for rows in series_of(own):
        titles = {paragraphs[row][len(own[row].label) :] for row in rows}  # A page's head has one title.
        if len(titles) == len(rows) > 1 + (is_bare(paragraphs[rows[0]]) and not has_parts):
            yield from rows


def _n_contents(lines: Sequence[str]) -> int:
    """Count the lines of a table of contents that runs up to the first heading, which it opens with."""
    keys = ["".join(line.split()) for line in lines]
    titles = keys[0], re.sub(r"[.…·]*\d{1,4}$", "", keys[0])  # It may give the page.
    return next((row for row, key in enumerate(keys) if row and key in titles), 0)


def _is_label(line: str) -> bool:
    """Tell a line such as "Closed:", under which short lines are a list."""
    return line.endswith((":", "：")) and width(line) <= _MAX_LABEL_WIDTH


def find_headings(paragraphs: Sequence[str], rules: Rules) -> list[int]:
    """Return each paragraph's kind.

    A heading introduces something. So many short lines in a row are a list or verse, a short last
    line is a sentence with no stop, and a text of nothing but headings has none. Where the author marks
    headings, a line is none for being short.
    """
    numbers = {
        row: number
        for row, line in enumerate(paragraphs)
        if len(line) <= _MAX_NUMBERED_WIDTH and (number := number_of(line, rules))
    }
    guesses, items = [_kind(line, rules) for line in paragraphs], list_items(numbers)
    numbers = {row: number for row, number in numbers.items() if row not in items}
    for row in items:
        guesses[row] *= guesses[row] != MARKED
    for row in _in_a_series(paragraphs, numbers, rules):
        guesses[row] = MARKED
    nested = {
        row for row, each in numbers.items() if row - 1 in numbers and each.lies_under(numbers[row - 1])
    }
    kinds: list[int] = []
    for kind, group in groupby(range(len(paragraphs)), guesses.__getitem__):
        rows = list(group)
        lines = [paragraphs[row] for row in rows]
        is_last = len(kinds) + len(lines) == len(paragraphs)
        first = _n_contents(lines) if kind == MARKED else 0
        is_listed = bool(kinds) and _is_label(paragraphs[len(kinds) - 1])
        is_body = len(set(rows[first:]) - nested) > _MAX_RUN or (kind == PLAIN and (is_last or is_listed))
        kinds += [
            BODY if (is_body or row < first) and not is_markdown_heading(line) else kind
            for row, line in enumerate(lines)
        ]
    for row in _numbered_titles(paragraphs):
        kinds[row] = MARKED
    if MARKED in kinds and sum(bool(is_markdown_heading(line)) for line in paragraphs) > 1:
        kinds = [
            kind if kind == MARKED and not is_list_item(line) else BODY
            for kind, line in zip(kinds, paragraphs)
        ]
    for row in _counted_lines(paragraphs):
        kinds[row] = MARKED
    return kinds if BODY in kinds else [BODY] * len(kinds)
