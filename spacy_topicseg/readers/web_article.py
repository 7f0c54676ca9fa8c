"""Which of a page's pieces are its article.

trafilatura finds the text. The element that holds most of it then bounds the article, and the pieces are the
page's own, which keeps their structure.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import Any

from ..lang import rules_for
from ..lang.script import is_closed, width
from ..text.blocks import CODE, HEADING, MARKUP, TABLE
from ..text.headings import is_numbered
from .pieces import Piece

_SHORT, _LONG = 12, 40  # columns
_WINDOW, _SAMPLE = 100_000, 24  # letters
_MOST = 0.7
_CONTAINERS = ("div", "section", "article", "main", "td", "body", "html", "aside")
_SITE_TAGS = ("aside", "nav", "footer", "form")
_NOTES = frozenset("admonition callout note tip warning caution danger important footnote notice".split())
"""The classes and roles of an aside that is the author's own."""
_SITE_NAMES = re.compile(
    r"(?i)comment|reply|statement|copyright|disclaimer|recommend|relat|foot|share|social|promo|newsletter"
    r"|subscri|sidebar|widget|sponsor|\bads?\b|advert"
)


def article_of(tree: Any, pieces: Sequence[Piece]) -> list[int]:
    """Return the rows of the article's pieces."""
    _drop_anchors(pieces)
    for aside in tree.xpath(".//section//aside | .//article//aside | .//main//aside"):
        if _NOTES.intersection(re.split(r"[\s_-]+", f"{aside.get('class')} {aside.get('role')}")):
            aside.tag = "blockquote"
            aside.attrib.clear()
    found = set(_found(pieces, _extracted(tree)))
    plain = sorted(row for row in found if pieces[row].origin.linked < _MOST)
    sentences = [row for row in plain if _is_substantial(pieces[row])]
    is_prose = 4 * sum(len(pieces[row].text) for row in sentences) > sum(len(pieces[r].text) for r in plain)
    if not (core := sentences if is_prose else plain):
        return []
    root = _holder([pieces[row] for row in core])
    inside, trunk = set(root.iter()), set(root.iterancestors())
    core = [row for row in core if pieces[row].origin.element in inside]
    main = {_container(pieces[row]) for row in core}
    shapes = {(each.tag, each.get("class")) for each in main if each.get("class") or each.tag == "section"}

    article = next(root.iterancestors("article"), None)

    def is_sites(row: int) -> bool:
        element = pieces[row].origin.element
        while element is not root and element not in trunk:
            if _is_sites(element):
                return True
            element = element.getparent()
        return False

    def belongs(row: int) -> bool:
        piece, container = pieces[row], _container(pieces[row])
        is_link, is_among = piece.origin.linked >= _MOST, core[0] < row < core[-1]
        if row in found:
            return is_among or (container in main and not is_link) or not (is_link or is_sites(row))
        if is_link:
            return is_among and container in main and piece.origin.element.tag == "li" and not is_sites(row)
        tag = piece.origin.element.tag
        is_text = (container in main and tag != "div") or piece.kind in (MARKUP, CODE)
        is_text |= is_among and (
            _is_substantial(piece) or (tag in ("p", "dt", "dd") and width(piece.text) > _SHORT)
        )
        return is_text and not is_sites(row)

    def heads(row: int) -> bool:
        """trafilatura misses a heading that has a wrapper of its own, or is a link."""
        piece = pieces[row]
        is_heading = piece.kind == HEADING or (row > core[0] - 2 and is_numbered(piece.text, rules_for("")))
        is_own = piece.origin.linked < _MOST or (piece.kind == HEADING and _is_substantial(pieces[row + 1]))
        return is_heading and is_own and not is_sites(row)

    def beyond(rows: range) -> Iterator[int]:
        """Yield what goes on outside the holder: text that adjoins it, or is in its article or its like."""
        waiting, adjoins, n_passed = [], True, 0
        for row in rows:
            container = _container(pieces[row])
            is_alike = (container.tag, container.get("class")) in shapes
            adjoins = (
                adjoins
                or (article is not None and article in container.iterancestors())
                or container is article
            )
            if row in found and (adjoins or is_alike) and not is_sites(row):
                waiting.append(row)
                if (
                    is_alike
                    or container is article
                    or _is_substantial(pieces[row])
                    or (rows.step < 0 and pieces[row].kind == HEADING)
                ):
                    yield from waiting
                    waiting, adjoins = [], True
            elif any(map(str.isalpha, pieces[row].text)):
                n_passed += pieces[row].origin.linked < _MOST  # A table of contents may be of any length.
                adjoins = adjoins and rows.step < 0 and n_passed < 12
                waiting = []

    own = [row for row, piece in enumerate(pieces) if piece.origin.element in inside]
    before, after = range(own[0] - 1, -1, -1), range(own[-1] + 1, len(pieces))
    kept = {*filter(belongs, own), *beyond(before), *beyond(after)}
    for row in reversed(own[:-1]):
        if row + 1 in kept and heads(row):
            kept.add(row)
    rows = sorted(kept)
    rows[1:] = (row for row in rows[1:] if not _heads_only_links(pieces, row, kept))
    while len(rows) > 1 and pieces[rows[-1]].kind == HEADING:
        rows.pop()
    return rows


def _drop_anchors(pieces: Sequence[Piece]) -> None:
    """Remove the ids of headings, and of sections that come in a series.

    Such an id is made from the heading's words, so "related-work" or "share-capital" names no part of a site.
    """
    sections: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for piece, previous in zip(pieces, [None, *pieces]):
        if piece.kind == HEADING:
            piece.origin.element.attrib.pop("id", None)
            earlier = {previous.origin.element, *previous.origin.element.iterancestors()} if previous else ()
            for each in piece.origin.element.iterancestors():
                if each not in earlier and (each.tag == "section" or each.get("class")):
                    sections[each.tag, each.get("class")].append(each)
    for series in sections.values():
        for section in series * (len(series) > 1):
            section.attrib.pop("id", None)


def _heads_only_links(pieces: Sequence[Piece], row: int, kept: Container[int]) -> bool:
    """Tell the heading of a list of links that is left out, such as a table of contents."""
    if pieces[row].kind != HEADING:
        return False
    own = list(takewhile(lambda each: pieces[each].kind != HEADING, range(row + 1, len(pieces))))
    return len(own) > 1 and all(each not in kept and pieces[each].origin.linked > 0.5 for each in own)


def _is_sites(element: Any) -> bool:
    return element.tag in _SITE_TAGS or bool(
        _SITE_NAMES.search(f"{element.get('class')} {element.get('id')}")
    )


def _is_substantial(piece: Piece) -> bool:
    text = piece.text.strip()
    return piece.kind in (CODE, TABLE) or (piece.kind != HEADING and is_closed(text) and width(text) > _SHORT)


def _holder(pieces: Sequence[Piece]) -> Any:
    """Return the innermost container with most of these pieces' text."""
    own: Counter[Any] = Counter()
    for piece in pieces:
        own[_container(piece)] += len(piece.text)
    unnamed = Counter({container: size for container, size in own.items() if not _is_sites(container)})
    own = unnamed if 2 * unnamed.total() > own.total() else own
    sizes = own.copy()
    for container, size in own.items():
        sizes.update(dict.fromkeys(container.iterancestors(*_CONTAINERS), size))
    least = _MOST * own.total()
    return max((each for each in sizes if sizes[each] >= least), key=lambda e: len(list(e.iterancestors())))


def _container(piece: Piece) -> Any:
    element = piece.origin.element
    return element if element.tag in _CONTAINERS else next(element.iterancestors(*_CONTAINERS))


def _key(text: str) -> str:
    return "".join(filter(str.isalpha, text))


def _extracted(tree: Any) -> str:
    import trafilatura

    logging.getLogger("trafilatura").addHandler(logging.NullHandler())
    options = trafilatura.settings.Extractor(comments=False)
    options.min_extracted_size = 1  # It would take a short article for a failure.
    for element in tree.iterfind(".//*[@style]"):  # It would take `overflow: hidden` for hidden text.
        del element.attrib["style"]
    article: Any = trafilatura.bare_extraction(tree, options=options)
    return "" if article is None else _key("".join(article.body.itertext()))


def _found(pieces: Sequence[Piece], article: str) -> Iterator[int]:
    """Yield the pieces that are mostly in the article. The search stays near the last one found."""
    position = 0
    for row, piece in enumerate(pieces):
        key = _key(piece.text)
        starts = range(0, len(key), max(_SAMPLE, len(key) // 4))
        samples = [key[max(0, min(start, len(key) - _SAMPLE)) :][:_SAMPLE] for start in starts]
        places = [article.find(each, position, position + len(key) + _WINDOW) for each in samples]
        if max(places, default=0) < 0:
            places = [article.rfind(each, max(0, position - _WINDOW), position + _SAMPLE) for each in samples]
        if 2 * sum(place >= 0 for place in places) > len(places):
            position = max(places) if width(key) > _LONG else position
            yield row
