"""Where the markup lies in a block of Markdown. markdown-it keeps no offsets, so its rules are watched."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from ..text.blocks import MARKUP, Block

_RULES: dict[str, Callable[[StateInline, bool], bool]] = {
    "escape": rules_inline.escape,
    "backticks": rules_inline.backtick,
    "strikethrough": rules_inline.strikethrough.tokenize,
    "emphasis": rules_inline.emphasis.tokenize,
    "link": rules_inline.link,
    "image": rules_inline.image,
    "autolink": rules_inline.autolink,
    "html_inline": rules_inline.html_inline,
    "entity": rules_inline.entity,
}
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_UNSEEN = ("del", "s", "strike", "script", "style", "rt", "rp")
_IN_A_WORD = "a abbr b code em font i ins kbd mark ruby small span strong sub sup u wbr".split()
_FOOTNOTE = re.compile(r"\[\^[^][\s]{1,40}\]:?")


class InlineMarkup:
    def __init__(self, parser: MarkdownIt) -> None:
        self._parser, self._text = parser, ""
        self._found: list[tuple[int, int, Any]] = []
        parser.inline.ruler2.disable("fragments_join")
        for name, rule in _RULES.items():
            parser.inline.ruler.at(name, self._watched(name, rule))

    def __call__(self, text: str, env: dict[str, Any]) -> Iterator[Block]:
        """Yield the markup, in which struck and hidden text counts. It may overlap."""
        self._text, self._found = text, []
        self._parser.inline.parse(text, self._parser, env, [])
        opened: dict[str, int] = {}
        for start, end, token in sorted(self._found, key=lambda found: found[0]):
            kind, reads_as = token.type if token else "", ""
            if kind == "text" and token.content:  # The mark found no partner.
                continue
            tag = _TAG.match(text, start) if kind == "html_inline" else None
            name = tag[2].lower() if tag else "s" if kind in ("s_open", "s_close") else ""
            closes = bool(tag[1]) if tag else kind == "s_close"
            if name in _UNSEEN:
                start = opened.pop(name, start) if closes else opened.setdefault(name, start)
            elif kind == "text_special":
                reads_as = token.content
            elif name == "sup" and not closes and text[start - 1 : start].isdigit():
                reads_as = "^"
            elif name and name not in _IN_A_WORD:
                reads_as = " "
            yield Block(start, end, MARKUP, reads_as=reads_as)
        if "[^" in text:
            yield from (Block(*mark.span(), MARKUP) for mark in _FOOTNOTE.finditer(text))

    def _watched(self, name: str, rule: Callable[[StateInline, bool], bool]) -> Any:
        def run(state: StateInline, silent: bool) -> bool:
            start, first = state.pos, len(state.tokens) + bool(state.pending)
            matches = rule(state, silent)
            if matches and not silent and state.src is self._text and len(state.tokens) > first:
                self._found += _marks(name, state, start, state.tokens[first:])
            return matches

        return run


def _marks(rule: str, state: StateInline, start: int, tokens: list[Any]) -> Iterator[tuple[int, int, Any]]:
    """Yield the marks that a rule has just read, each with the token that will tell what became of it."""
    end = state.pos
    if rule in ("emphasis", "strikethrough"):
        for token in tokens:
            yield start, (start := start + len(token.content)), token
    elif rule in ("backticks", "autolink"):
        size = len(tokens[0].markup) if rule == "backticks" else 1
        yield from ((start, start + size, None), (end - size, end, None))
    elif rule == "link":
        yield from (
            (start, start + 1, None),
            (state.md.helpers.parseLinkLabel(state, start, True), end, None),
        )
    elif rule != "escape":
        yield start, end, tokens[0]
    elif tokens[0].content != tokens[0].markup or tokens[0].type == "hardbreak":
        yield start, start + 1, None
