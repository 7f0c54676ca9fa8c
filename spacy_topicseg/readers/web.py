"""The article of a web page, without the site around it."""

import logging
from collections.abc import Iterator
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import one_line
from .source import Source, heading, needs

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
    yield source.document(_blocks(article.body), article.title, article.date)


def _blocks(element: Any) -> Iterator[str]:
    if element.tag == "head":
        level = element.get("rend", "h2")[-1]
        yield heading("".join(element.itertext()), int(level) if level.isdigit() else 2)
    elif element.tag == "row":
        yield " | ".join(one_line("".join(cell.itertext())) for cell in element)
    else:
        text = element.text or ""
        for child in element:
            if child.tag in _BLOCKS:
                yield one_line(text)
                yield from _blocks(child)
                text = child.tail or ""
            else:
                text += "".join(child.itertext()) + (child.tail or "")
        yield ("- " if element.tag == "item" and text.strip() else "") + one_line(text)
