"""The keys by which a digest's state knows a document. Stored states depend on them."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

from ..doc.documents import Document
from ..doc.members import seconds_of
from ..lang.script import width
from ..stories.boilerplate import may_be_stub
from ..text.lexicon import short_key

_LONGEST_NOTICE = 600
_STOCK_LINE = 100
"""Columns. A longer text under only two titles is more likely a reprint."""


def issue_key(document: Document) -> int:
    """Return the key of its text or, since a brief notice may be news again, of its text and its time."""
    if document.date and len(document.text) <= _LONGEST_NOTICE:
        return short_key(f"{document.key} {seconds_of([document.date])[0]}")
    return document.key


def titled_key(document: Document) -> int:
    return Document(f"{document.text} {document.title}").key


def _any_title_key(document: Document) -> int:
    return short_key(f"{document.key}:")


def stubs_among(documents: Sequence[Document], read: Container[int] = ()) -> list[bool]:
    """Mark the documents that share one brief text, and whose news is in their titles."""
    may_be = [bool(each.title and may_be_stub(each.text, each.title)) for each in documents]
    titles = defaultdict(set)
    for document in (document for document, own in zip(documents, may_be) if own):
        titles[document.key].add(document.title)
    return [
        own and len(titles[each.key]) + (each.key in read) > 1 + (width(each.text) > _STOCK_LINE)
        for each, own in zip(documents, may_be)
    ]


def is_read(document: Document, is_stub: bool, read: Container[int]) -> bool:
    """A title is new only if the state has another title for the same text."""
    if issue_key(document) not in read:
        return False
    title_counts = is_stub or (document.title and _any_title_key(document) in read)
    return not title_counts or titled_key(document) in read


def names_and_keys(documents: Iterable[Document]) -> Iterator[tuple[int, int]]:
    """A mere position, such as a line's number, names another document on another day."""
    for document in documents:
        name = document.id
        is_name = isinstance(name, str) and not name.rpartition(":")[2].isdigit() and name != "-"
        yield short_key(str(name)) if is_name else document.key, document.key
        keys = {titled_key(document), _any_title_key(document)} if document.title else set()
        yield from ((key, key) for key in (keys | {issue_key(document)}) - {document.key})
