"""Headings in plain text that open with a star for each level, as in Org mode and GNU's NEWS files."""

import re

from ..lang.script import is_closed
from ..text.blocks import HEADING, MARKUP, Block, code_blocks

_STARRED = re.compile(r"(?m)^(\*{1,6}) +([^\s*](?:.*[^\s*])?)[ \t]*\r?$(?=\s*+([^*])?)")
_RUNS_ON = re.compile(r"\n[ \t]+\S").match
_LONGEST = 100


def starred_headings(text: str) -> list[Block]:
    """Stars mark lists too. So there must be a second level, and most of its lines must stand over text."""
    if "\n** " not in text:
        return []
    code = code_blocks(text)
    lines = [each for each in _STARRED.finditer(text) if not any(a <= each.start() < b for a, b, *_ in code)]
    titles = [each for each in lines if len(each[2]) <= _LONGEST and not is_closed(each[2])]
    titles = [each for each in titles if not _RUNS_ON(text, each.end())]
    n_inner = sum(len(each[1]) > 1 for each in lines)
    if sum(len(each[1]) > 1 and each[3] is not None for each in titles) < max(2, n_inner / 2):
        return []
    headings = [Block(each.start(), each.end(2), HEADING, len(each[1])) for each in titles]
    return [*headings, *(Block(*each.span(1), MARKUP) for each in titles), *code]
