"""Stubs: documents that share one brief text, and whose news is in their titles."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace

from ..doc.documents import Document
from ..lang.script import width
from ..stories.boilerplate import may_be_stub

_STOCK_LINE = 100
"""Columns. A longer text under only two titles is more likely a reprint."""


def with_title(document: Document) -> Document:
    """Put the title after a text that may be a stub's. Return any other document itself."""
    is_brief = (
        document.title and isinstance(document.content, str) and may_be_stub(document.text, document.title)
    )
    return replace(document, content=f"{document.text}\n\n{document.title}") if is_brief else document


def without_title(document: Document) -> Document:
    """Undo `with_title`."""
    text = document.text.removesuffix(f"\n\n{document.title}")
    is_added = text != document.text and may_be_stub(text, document.title or "")
    return replace(document, content=text) if is_added else document


def told_apart(documents: Sequence[Document], read: Container[int] = ()) -> list[Document]:
    """Give each stub a key of its own, by adding its title. `read` has the keys of earlier documents."""
    titled, titles = list(map(with_title, documents)), defaultdict(set)
    for document in (document for document, own in zip(documents, titled) if own is not document):
        titles[document.key].add(document.title)

    def is_stub(document: Document) -> bool:
        return len(titles[document.key]) + (document.key in read) > 1 + (width(document.text) > _STOCK_LINE)

    return [own if own is not each and is_stub(each) else each for each, own in zip(documents, titled)]
