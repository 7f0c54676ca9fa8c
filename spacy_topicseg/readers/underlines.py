"""Headings in plain text that have a rule under them, as in reStructuredText and many licences."""

import re

from ..lang.script import is_closed, width
from ..text.blocks import HEADING, MARKUP, Block, code_blocks

_UNDERLINED = re.compile(
    r"(?m)(?:\A|^[ \t]*\r?\n)(?:([=~^*#-]{3,})[ \t]*\r?\n)? {0,3}([^\W_](?:.{0,100}\S)?)[ \t]*\r?\n"
    r" {0,3}(([=~^*#-])\4{2,})[ \t]*\r?$"
)
_RULE = re.compile(r"\n {0,3}[=~^*#-]{3}")
_SLACK = 4  # columns


def underlined_headings(text: str) -> list[Block]:
    """A rule is about as long as its heading. Each new kind of rule is a level deeper."""
    if not _RULE.search(text):
        return []
    code, blocks, styles = code_blocks(text), list[Block](), dict[tuple[bool, str], int]()
    for found in _UNDERLINED.finditer(text):
        fits = len(found[2]) - _SLACK <= len(found[3]) <= width(found[2]) + _SLACK and not is_closed(found[2])
        if fits and not any(each.start < found.end() and found.start(2) < each.end for each in code):
            level = styles.setdefault((bool(found[1]), found[4]), min(6, len(styles) + 1))
            start = found.start(1 if found[1] else 2)
            blocks += [Block(start, found.end(3), HEADING, level), Block(*found.span(3), MARKUP)]
            blocks += [Block(*found.span(1), MARKUP)] * bool(found[1])
    return blocks + code if blocks else []
