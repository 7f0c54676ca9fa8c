"""What an HTML tree shows, as pieces."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..errors import InputError
from ..text.blocks import CODE, HEADING, LIST, MARKUP, PROSE
from ..text.paragraphs import paragraph_texts
from .pieces import Piece, broken_lines, raised, reads_as_prose, table
from .source import needs

_UNSEEN = frozenset(
    """script style template noscript title svg iframe select textarea button rt rp annotation del s
    strike""".split()
)
_HIDING = re.compile(r"(?i)display\s*:\s*none|text-decoration[\w-]*\s*:[^;]*line-through")
_BLOCKS = frozenset(
    """address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary
    table td th tr ul""".split()
)
# lxml reads control characters, and then refuses to move text that has them.
_CONTROL = re.compile(
    r"(?i)[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#0*(?:[1-8]|1[124-9]|2\d|3[01]|6553[45])(?!\d);?|&#x0*(?:[1-8bcef]|1[\da-f]|fff[ef])(?![\da-f]);?"
)
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_MAX_SPAN = 50


class Origin(NamedTuple):
    element: Any
    linked: float
    """The share of the piece's text that is in links."""


def tree_of(page: str, extra: str) -> Any:
    html = needs("lxml.html", extra)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser shows what follows these tags, and the parser would not.
    page = _CONTROL.sub(" ", re.sub(r"(?i)</(?:body|html)\s*>", "", page))
    tree = html.document_fromstring(f"<html>{page}".encode(errors="replace"), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise InputError("its elements are nested too deeply")
    return tree


def drop_unseen(tree: Any) -> None:
    """Drop what is hidden or struck out. A script may show a hidden body, or a folded part of it."""
    for heading in tree.iter(*_HEADINGS, "dt"):  # A heading that unfolds its section is a button.
        for button in heading.findall(".//button")[:1]:
            if button.text_content().split() == heading.text_content().split():
                button.tag = "span"
    for element in list(tree.iterdescendants()):
        is_hidden = element.get("hidden") not in (None, "until-found") or _HIDING.search(
            element.get("style", "")
        )
        if element.tag in _UNSEEN or (is_hidden and element.tag != "body"):
            element.drop_tree()


def _drop_permalinks(tree: Any) -> None:
    """A heading's link within the page leads nowhere, and a sign such as ¶ is no part of its text."""
    for link in tree.xpath(".//a[starts-with(@href, '#')]"):
        if next(link.iterancestors(*_HEADINGS, "dt"), None) is None:
            continue
        if not any(map(str.isalnum, link.text_content())):
            link.drop_tree()
        elif next(link.iterancestors(*_HEADINGS), None) is not None:
            link.drop_tag()


def pieces_of(tree: Any) -> list[Piece]:
    drop_unseen(tree)
    _drop_permalinks(tree)
    return list(_block(tree))


def _block(element: Any) -> Iterator[Piece]:
    tag = element.tag
    if tag == "pre":
        yield from _preformatted(element)
    elif tag == "table":
        yield from _table(element)
    elif tag == "figcaption":
        yield from (piece._replace(kind=MARKUP, level=0) for piece in _flow(element))
    elif tag in ("ul", "ol"):
        yield from _list(element)
    elif tag in _HEADINGS and (own := list(_flow(element))):
        # An unclosed heading holds the text after it too.
        text = " ".join(piece.text for piece in own)
        yield from [own[0]._replace(text=text, kind=HEADING, level=int(tag[1]))] if len(text) < 300 else own
    else:
        yield from _flow(element)


def _flow(element: Any) -> Iterator[Piece]:
    """Yield an element's own runs of text and the blocks between them. Inline tags may nest deeply."""
    parts: list[str] = []
    n_linked, stack = 0, [(element, False)]

    def flush() -> Iterator[Piece]:
        nonlocal n_linked
        text = "".join(parts)
        origin = Origin(element, n_linked / max(1, len(text.strip())))
        parts.clear()
        n_linked = 0
        return (Piece(line, origin=origin) for line in broken_lines(text) if line.strip())

    while stack:
        node, is_link = stack.pop()
        if isinstance(node, str):
            parts.append(re.sub(r"\s+", " ", node))
            n_linked += len(parts[-1].strip()) * is_link
        elif node.tag in _BLOCKS and node is not element:
            yield from flush()
            own = _block(node)
            yield from (
                (each._replace(origin=each.origin._replace(linked=1)) for each in own) if is_link else own
            )
        elif node.tag == "br":
            parts.append("\n")
        elif node.tag == "sup" and not len(node):
            parts.append(raised(node.text or "", parts[-1] if parts else ""))
        else:
            is_link = is_link or (node.tag == "a" and "href" in node.attrib)
            inner = [node.text, *(each for child in node for each in (child, child.tail))]
            stack += ((each, is_link) for each in reversed(inner) if each is not None)
    yield from flush()


def _preformatted(element: Any) -> Iterator[Piece]:
    for each in element.iter("br", "div", "p", "li"):
        if each is not element and (each.tag == "br" or not (each.tail or "").startswith("\n")):
            each.tail = "\n" + (each.tail or "")
    text, origin = element.text_content().replace("\r\n", "\n"), Origin(element, 0)
    if element.find(".//code") is None and reads_as_prose(text):
        yield from (Piece(paragraph, origin=origin) for paragraph in paragraph_texts(text))
    else:
        yield Piece(text, CODE, origin=origin)


def _list(element: Any) -> Iterator[Piece]:
    start = element.get("start", "")
    number, last = int(start) if start.isdecimal() and len(start) < 9 else 1, None
    for piece in _flow(element):
        item = next(
            (e for e in (piece.origin.element, piece.origin.element.getparent()) if e.tag == "li"), None
        )
        if piece.kind == PROSE and item is not None and item is not last:
            mark = f"{number}." if element.tag == "ol" else "-"
            piece, number = piece._replace(text=f"{mark} {piece.text.strip()}", kind=LIST), number + 1
        last = last if item is None else item
        yield piece


def _table(element: Any) -> Iterator[Piece]:
    rows = element.xpath("tr | thead/tr | tbody/tr | tfoot/tr")
    strays = element.xpath(
        "*[not(self::tr | self::thead | self::tbody | self::tfoot | self::caption | self::colgroup)]"
    )
    if any(each.text_content().strip() for each in strays):
        yield from _flow(element)
        return
    yield from (piece for caption in element.iterfind("caption") for piece in _flow(caption))
    cells = [
        [each for cell in row for each in [list(_block(cell)), *[[]] * (_span(cell) - 1)]] for row in rows
    ]
    inner = [piece for row in cells for cell in row for piece in cell]
    linked = sum(len(each.text) * each.origin.linked for each in inner) / max(
        1, sum(len(e.text) for e in inner)
    )
    yield from (piece._replace(origin=piece.origin or Origin(element, linked)) for piece in table(cells))


def _span(cell: Any) -> int:
    span = cell.get("colspan", "")[:3]
    return min(int(span), _MAX_SPAN) if span.isdecimal() else 1
