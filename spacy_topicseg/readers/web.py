"""The article of a web page, without the site around it."""

import logging
from collections.abc import Iterator
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..text.blocks import CODE, HEADING, LIST, PROSE
from .pieces import Piece, table, written
from .source import Source, needs

_BLOCKS = ("head", "p", "item", "quote", "row", "list", "table", "div", "lb")


def read_html(source: Source) -> Iterator[Document]:
    trafilatura = needs("trafilatura", "html")
    logging.getLogger("trafilatura").addHandler(logging.NullHandler())
    options = trafilatura.settings.Extractor(comments=False, with_metadata=True)
    # Its defaults take a short article for a failure, and guess a date from any year on the page.
    options.min_extracted_size = 1
    options.date_params = {"extensive_search": False, "original_date": True, "max_date": "2999-12-31"}
    page = source.text()
    article = trafilatura.bare_extraction(
        page if "<body" in page.lower() else f"<html><body>{page}</body></html>", options=options
    )
    if article is None:
        raise InputError("no article was found in the page")
    yield source.document(*written(_blocks(article.body)), title=article.title, date=article.date)


def _blocks(element: Any) -> Iterator[Piece]:
    if element.tag == "head":
        level = element.get("rend", "h2")[-1]
        yield Piece("".join(element.itertext()), HEADING, int(level) if level.isdigit() else 2)
    elif element.tag == "table":
        yield from table([[list(_blocks(cell)) for cell in row] for row in element])
    elif element.tag == "code":
        yield Piece("".join(element.itertext()), CODE)
    else:
        text = element.text or ""
        for child in element:
            if child.tag in _BLOCKS or (child.tag == "code" and element.tag in ("body", "quote")):
                yield Piece(text)
                yield from _blocks(child)
                text = child.tail or ""
            else:
                text += "".join(child.itertext()) + (child.tail or "")
        yield Piece("- " + text, LIST) if element.tag == "item" and text.strip() else Piece(text, PROSE)
