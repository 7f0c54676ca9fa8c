"""Markdown: the file's own text, with blocks that tell what each part of it is."""

import io
import re
import tomllib
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

import srsly
from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..doc.documents import Document
from ..lang.script import has_han, is_closed, one_line, width
from ..text.blocks import (
    CODE,
    HEADING,
    LIST,
    MARKUP,
    PROSE,
    TABLE,
    Block,
    in_order,
    markup_of,
    shifted,
    without_markup,
)
from .fields import fields_among
from .markdown_inline import InlineMarkup
from .pieces import reads_as_prose
from .source import Source

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\r?\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\r?\n|$)", re.DOTALL)
_SOLID = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_QUOTE_MARKS = re.compile(r"(?<![^\r\n])[ \t]*(>(?:[ \t]*>)*)")
_HEADING_MARKS = re.compile(
    r"\A[ \t]*#{1,6}(?=\s|\Z)|(?<=[ \t])#+\Z|\{:? ?#[\w-]+ ?\}\Z|(?<=[\r\n])[ \t>]*[=-]+\Z"
)
_FENCES = re.compile(r"\A[^\r\n]*|(?<=[\r\n])[ \t>]*(?:`{3,}|~{3,})\Z")
_ADDRESS = re.compile(r"[/#]|^<?>?$|^mailto:|\w\.[A-Za-z]")
_HTML_KIND = re.compile(r"(?i)<(?:h([1-6])|(pre)|table|thead|tbody|tr)[\s>]")
_KEY = re.compile(r"\s*(?:#.*\s+)*+[A-Za-z_][\w-]* *[:=]")
_FIGURES = re.compile(r"(?m)^(\w+: +)(\d[\d:.,TZ/+ -]*)(?=\r?$)")
_HARD_BREAK = re.compile(r"(?i)(?:  |\\|<br ?/?>|</p>|</div>|</li>|</h\d>)\r?\n?$").search
_SURE_MARK = re.compile(r"(?m)^(?:#{2,6} \S|\|(?: ?:?-{3,}:? ?\|){2,}\s*$)")
# The lines that open and close a note, in MkDocs, Docusaurus and GitHub.
_NOTES = r"^(?:(?:!!!|\?\?\?\+?) \w[^\r\n]*|:::[^\r\n]*)|\[![A-Z]+\](?=\r?$)"
# The lines that a site's generator runs, in Jekyll, Hugo and MDX.
_TEMPLATES = r"""^(?:\{%.*%\}|\{\{[<%].*[>%]\}\}|import [\w{}*, ]+ from ['"]\S+['"];?)(?=\r?$)"""
_DIRECTIVES = re.compile(f"(?m){_NOTES}|{_TEMPLATES}")
_SHORT_LINE = 40


def read_markdown(source: Source) -> Iterator[Document]:
    text = source.text()
    blocks, details = parse_markdown(text)
    titles = (one_line(without_markup(text, markup_of(blocks), *b[:2])) for b in blocks if b.level == 1)
    fields = fields_among(tuple(details), source.options)
    own = {part: details[names[0]] for part, names in fields.items() if names and part not in ("text", "id")}
    own["title"] = own.get("title") or next(titles, None)
    yield source.document(text, blocks, stamp=own.get("time") or own.get("modified"), **own)


def parse_markdown(text: str) -> tuple[tuple[Block, ...], dict[str, Any]]:
    """Return its blocks, and the fields of its front matter."""
    end, details = _front_matter(text)
    front = _SOLID.search(text, 0, end)
    blocks = in_order([Block(*(front.span() if front else (0, 0)), MARKUP), *shifted(_Page(text[end:]), end)])
    return blocks, details


def is_markdown(text: str) -> bool:
    """Tell whether a text has a heading with several marks, or a table's rule. One # may be a comment."""
    return ("\n##" in text or "|" in text) and _SURE_MARK.search(text) is not None


class _Page:
    def __init__(self, text: str) -> None:
        self._text, self._lines = text, list(io.StringIO(text, newline=""))
        self._starts, self._env = [0, *accumulate(map(len, self._lines))], dict[str, Any]()
        self._parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100})
        self._parser.enable(["table", "strikethrough"]).core.ruler.disable(["inline", "text_join"])
        self._inline = InlineMarkup(self._parser)

    def __iter__(self) -> Iterator[Block]:
        depth = {"list_item": 0, "blockquote": 0}
        tokens = self._parser.parse(self._text, self._env)
        for token in tokens:
            if token.type == "definition" and _kind(token) == PROSE:
                self._env["references"].pop(token.meta["id"], None)
        for token in tokens:
            if (container := token.type.rpartition("_")[0]) in depth:
                depth[container] += token.nesting
                if container == "blockquote" and depth[container] == 1 and token.map:
                    marks = _QUOTE_MARKS.finditer(self._text, *(self._starts[row] for row in token.map))
                    yield from (Block(*mark.span(1), MARKUP) for mark in marks)
            elif token.map and (kind := _kind(token)):
                kind = LIST if kind == PROSE and depth["list_item"] else kind
                yield from self._blocks(token, kind, *token.map)

    def _blocks(self, token: Token, kind: str, first: int, last: int) -> Iterator[Block]:
        if not (found := _SOLID.search(self._text, self._starts[first], self._starts[last])):
            return
        own, (start, end) = found[0], found.span()
        if kind == PROSE and token.type == "html_block" and _opens_with_heading(own):
            yield from self._blocks(token, HEADING, first, first + 1)
            first, found = first + 1, _SOLID.search(self._text, self._starts[first + 1], end) or found
            own, start = found[0], found.start()
        if own.startswith("$$") and own.find("$$", 2) == len(own) - 2:  # a displayed formula
            yield Block(start, end, CODE)
            return
        marks = {"fence": _FENCES, "heading_open": _HEADING_MARKS, "paragraph_open": _DIRECTIVES}.get(
            token.type
        )
        markup = [Block(*mark.span(), MARKUP) for mark in marks.finditer(own)] if marks else []
        if kind != MARKUP and (kind != CODE or token.type == "html_block"):
            markup += self._inline(own, self._env)
        inner = in_order(markup)
        if kind == MARKUP or not without_markup(own, inner).strip("> \t\r\n"):
            yield Block(start, end, MARKUP)
            return
        yield from shifted(inner, start)
        if kind in (PROSE, LIST):
            rows = [row for row in range(first + 1, last) if _ends_paragraph(self._lines[row - 1])]
            cuts = [self._starts[row] for row in rows if start < self._starts[row] < end]
            cuts = [cut for cut in cuts if without_markup(own, inner, cut - start - 1, cut - start)]
            parts = (_SOLID.search(self._text, a, b) for a, b in pairwise([start, *cuts, end]))
            yield from (Block(*part.span(), kind) for part in parts if part)
        else:
            yield Block(start, end, kind, int(token.tag[1:] or own[2]) if kind == HEADING else 0)


def _kind(token: Token) -> str | None:
    if token.type == "code_block":  # An indent also opens a paragraph.
        return PROSE if reads_as_prose(token.content) else CODE
    if token.type == "definition":  # So does a name in brackets.
        return MARKUP if _ADDRESS.search(token.meta["url"]) and token.meta["label"][:1] != "^" else PROSE
    if token.type == "html_block":
        tag = _HTML_KIND.match(token.content)
        if tag and tag[1]:
            return HEADING if "\n" not in token.content.strip() and token.level == 0 else PROSE
        has_columns = len(re.findall(r"(?i)<t[dh][\s>]", token.content)) > token.content.lower().count("<tr")
        return CODE if tag and tag[2] else TABLE if tag and has_columns else PROSE
    kinds = {
        "paragraph_open": PROSE,
        "heading_open": HEADING,
        "fence": CODE,
        "table_open": TABLE,
        "hr": MARKUP,
    }
    return kinds.get(token.type)


def _opens_with_heading(html: str) -> bool:
    """Tell a block of several lines whose first is a whole heading, as a README's title above its badges."""
    return re.match(r"(?i)<h[1-6][\s>].*</h[1-6]>\s*\n", html) is not None


def _ends_paragraph(line: str) -> bool:
    """Chinese is seldom wrapped, and is often written a paragraph to a line."""
    if not line.strip() or (
        _HARD_BREAK(line[-9:]) and (is_closed(line.rstrip()) or width(line) < _SHORT_LINE)
    ):
        return True
    return bool(has_han(line)) and (is_closed(line.rstrip()) or width(line) < _SHORT_LINE)


def _front_matter(text: str) -> tuple[int, dict[str, Any]]:
    """Return where it ends, and its fields. Two rules with text between them are none."""
    if not (match := _FRONT_MATTER.match(re.sub("\r(?!\n)", "\n", text))):
        return 0, {}
    try:
        # Dates are quoted, since YAML would move them to UTC.
        details = (
            tomllib.loads(match[2].strip())
            if match[1] == "+++"
            else srsly.yaml_loads(_FIGURES.sub(r'\1"\2"', match[2]))
        )
    except (ValueError, TypeError):  # People often leave a colon in a title unquoted.
        lines = [line.partition(":") for line in match[2].splitlines() if line[:1].strip("# -")]
        is_fields = all(_KEY.match(name + colon) for name, colon, _ in lines) and _KEY.match(match[2])
        details = {name: value.strip(" \"'") for name, _, value in lines} if is_fields else None
    if not isinstance(details, dict):
        return 0, {}
    return match.end(), {str(key): each for key, each in details.items() if not isinstance(each, list | dict)}
