"""The article of a web page, without the site around it."""

from collections.abc import Iterator

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import is_closed, one_line
from ..text.blocks import HEADING, MARKUP
from .html_text import pieces_of, tree_of
from .pieces import written
from .source import Source, needs
from .web_article import article_of
from .web_details import Details


def read_html(source: Source) -> Iterator[Document]:
    needs("trafilatura", "html")
    tree = tree_of(source.marked_up_text(), "html")
    details = Details(tree)
    pieces = pieces_of(tree)
    if not (rows := article_of(tree, pieces)):
        raise InputError("no article was found in the page")
    body = [
        row
        for row in rows
        if pieces[row].kind not in (HEADING, MARKUP) and is_closed(pieces[row].text.strip())
    ] or rows
    headline = details.headline(pieces, body[0])
    title = details.title if headline is None else one_line(pieces[headline].text)
    if headline is not None and headline < body[0]:
        rows = [headline] * (pieces[headline].kind == HEADING or headline in rows) + [
            row for row in rows if row > headline
        ]
    dates = details.dates(pieces, headline, body[0], body[-1] + 1)
    text, blocks = written(pieces[row] for row in rows)
    yield source.document(text, blocks, title=title, link=details.link, source=details.source, **dates)
