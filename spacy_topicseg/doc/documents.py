"""A collection's members, in whatever form the caller has them."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ..errors import InputError
from ..text.blocks import Block
from ..text.lexicon import short_key
from .results import DOCUMENTS, group, stored

_LONGEST_SOURCE = 200


@dataclass(frozen=True)
class Document:
    content: str | Doc
    id: str | int | None = None
    date: str | None = None
    title: str | None = None
    link: str | None = None
    blocks: tuple[Block, ...] = ()
    """In the order that `blocks.in_order` gives. With none, the text is plain."""
    source: str | None = None
    """Who published or sent it."""

    @cached_property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else self.content.text

    @cached_property
    def key(self) -> int:
        """A hash of the text, whatever its white space. A digest's state depends on it."""
        return short_key("".join(self.text.split()))

    @classmethod
    def from_record(
        cls, record: Mapping[str, Any], default_id: str | int, text_field: str = "text"
    ) -> "Document":
        if text_field not in record:
            raise InputError(f"there is no {text_field!r} field, only {list(record)}")
        text, title, date, id_ = (record.get(name) for name in (text_field, "title", "date", "id"))
        if not isinstance(text, str | Doc):
            raise InputError(f"{text_field!r} must be a string, not {type(text).__name__}")
        id_ = default_id if id_ is None else id_ if isinstance(id_, int) and abs(id_) < 2**63 else str(id_)
        date = date.isoformat() if isinstance(date, datetime.date) else date
        link = record.get("link") or record.get("url")
        source = name[:_LONGEST_SOURCE] if isinstance(name := record.get("source"), str) else None
        date, title, link = (str(each) if each else None for each in (date, title, link))
        for name, value in {"id": id_, "date": date, "title": title, "link": link, "source": source}.items():
            check_unicode(name, value)
        text = title if title and isinstance(text, str) and not text.strip() else text
        return cls(text, id_, date, title, link, source=source or None)


def first_surrogate(text: str) -> int | None:
    """Return the offset of a lone surrogate, which can be neither tokenized nor stored."""
    try:
        if not text.isascii():
            text.encode()
    except UnicodeEncodeError as error:
        return error.start
    return None


def check_unicode(name: str, value: object) -> None:
    if isinstance(value, str) and (offset := first_surrogate(value)) is not None:
        raise InputError(f"its {name} is not valid Unicode: character {offset + 1} is damaged")


Collection = DocBin | Iterable[str | Doc | Mapping[str, Any] | Document]


def documents_of(collection: Collection, vocab: Vocab | None) -> Iterator[Document]:
    """Yield the members. One with no id gets its position, and a lone member is a collection of one."""
    items: Iterable[Any]
    if isinstance(collection, DocBin):
        items = collection.get_docs(Vocab() if vocab is None else vocab)
    elif isinstance(collection, str | Doc | Mapping):
        items = [collection]
    elif isinstance(collection, Iterable) and not isinstance(collection, bytes):
        items = collection
    else:
        raise InputError(
            f"a collection is a DocBin or an iterable of documents, not {type(collection).__name__}"
        )
    for position, item in enumerate(items):
        yield from as_documents(item, position)


def as_documents(item: Any, position: str | int) -> list[Document]:
    """Return what one item of a collection stands for. `position` serves where it has no id."""
    if isinstance(item, Document):
        return [item]
    if isinstance(item, str):
        return [Document(item, position)]
    if isinstance(item, Doc):
        return list(documents_in(item, position))
    if not isinstance(item, Mapping):
        raise InputError(f"document {position} must be a string, Doc or mapping, not {type(item).__name__}")
    try:
        return [Document.from_record(item, position)]
    except InputError as error:
        raise InputError(f"document {position}: {error}") from None


def member_details(doc: Doc) -> list[tuple[Span, dict[str, Any]]]:
    """Return each member with its id, date and title, where they are known, and any link, source and blocks.

    Text that `doc.spans["documents"]` leaves out, as after `Doc.from_docs`, is a member too.
    """
    spans, unknown = list(group(doc, DOCUMENTS)), dict.fromkeys(("id", "date", "title"))
    details = stored(doc, DOCUMENTS).get("members", [])
    members = list(zip(spans, details if len(details) == len(spans) else [unknown] * len(spans)))
    gaps, end = [], 0
    for start, own_end in [*sorted((span.start, span.end) for span in spans), (len(doc), len(doc))]:
        if end < start and any(not token.is_space for token in doc[end:start]):
            gaps.append((doc[end:start], unknown))
        end = max(end, own_end)
    return sorted(members + gaps, key=lambda member: member[0].start) if gaps else members


def documents_in(doc: Doc, default_id: str | int) -> Iterator[Document]:
    """Yield a Doc as one document or, if it is a whole collection, as its members."""
    members = member_details(doc) or [(doc[:], {})]
    is_parsed = len(members) > 1 and doc.has_annotation("DEP")
    for index, (span, details) in enumerate(members):
        content, own_id = (doc, default_id) if len(members) == 1 else (span.as_doc(), f"{default_id}:{index}")
        # Beside a parse, spaCy has wiped the sentences of text that has none.
        is_wiped = len(members) > 1 and is_parsed and not any(token.dep for token in span)
        document = Document.from_record({**details, "text": content.text if is_wiped else content}, own_id)
        yield replace(document, blocks=tuple(Block(*row) for row in details.get("blocks", ())))


def texts_in(value: Any) -> list[str]:
    """Return the texts in nested lists of strings and documents, to tell their language by."""
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item)]
    text = value.get("text") if isinstance(value, Mapping) else getattr(value, "text", value)
    return [text] if isinstance(text, str) else []
