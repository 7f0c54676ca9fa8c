"""Saved RSS and Atom feeds: a document to an item."""

import io
import re
from collections.abc import Iterator
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import one_line
from ..text.blocks import MARKUP
from .html_text import pieces_of, tree_of
from .pieces import Piece, written
from .source import Source, needs

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_END = re.compile(r"</(?:rss|feed|(?:\w+:)?RDF)\s*>")
_LONGEST_CREDIT = 40


def read_feed(source: Source) -> Iterator[Document]:
    feedparser, text = needs("feedparser", "feed"), _DECLARATION.sub("", source.marked_up_text()).strip()
    if "<!ENTITY" in text:
        raise InputError("it declares entities, which may expand without limit")
    with source.parsing("an RSS or Atom feed"):
        # Given a stream, the library fetches nothing. Its cleaning would uncover hidden text.
        feed = feedparser.parse(io.BytesIO(text.encode()), sanitize_html=False, resolve_relative_uris=False)
    if not feed.entries and not feed.get("version"):
        raise InputError("it is not an RSS or Atom feed")
    is_cut = feed.bozo and not _END.search(text)
    n_whole = len(re.findall(r"</(?:item|entry)\s*>", text)) if is_cut else None
    for number, entry in enumerate(feed.entries[:n_whole], 1):
        try:
            document = _document(entry, f"{source.name}:{number}", feed.feed.get("title"), source)
        except InputError as error:
            source.on_error(InputError(f"{source.name}:{number}: {error}"))
        else:
            yield document
    if is_cut:
        raise InputError(f"it is cut short after item {n_whole}")


def _document(entry: Any, place: str, outlet: str | None, source: Source) -> Document:
    def shown(part: Any, title: str = "") -> Any:
        is_html = "html" in part.get("type", "") and re.search(r"</?[A-Za-z]|&#?\w+;", part["value"])
        if not is_html:
            return part["value"], ()
        pieces = pieces_of(tree_of(part["value"], "feed"))
        if len(pieces) > 1 and title and _links_back(pieces[-1], title, outlet):
            pieces[-1] = pieces[-1]._replace(kind=MARKUP, level=0)
        return written(pieces)

    title = one_line(shown(entry.title_detail)[0]) if "title_detail" in entry else ""
    parts = [*entry.get("content", ()), entry.get("summary_detail") or {"value": entry.get("summary", "")}]
    text, blocks = max((shown(part, title) for part in parts), key=lambda each: len(each[0]))
    # Atom asks only for `updated`, which is then the item's own date.
    date = entry.get("published") or dict.get(entry, "updated")
    details = {"title": title, "date": date, "link": entry.get("link"), "source": outlet}
    return source.document(text or title, blocks, id=place, **details)


def _links_back(piece: Piece, title: str, outlet: str | None) -> bool:
    """Tell the line that a blog adds to each item, which only links to the item and the blog by name."""
    names = [one_line(each.text_content()) for each in piece.origin.element.iter("a")]
    return names == [title, outlet] and len(piece.text) < sum(map(len, names)) + _LONGEST_CREDIT
