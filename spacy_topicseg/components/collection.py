"""Turn a collection into Docs: one a member, or one for them all."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np
from spacy.attrs import (
    DEP,
    ENT_ID,
    ENT_IOB,
    ENT_KB_ID,
    ENT_TYPE,
    HEAD,
    LEMMA,
    MORPH,
    NORM,
    ORTH,
    POS,
    SENT_START,
    SPACY,
    TAG,
)
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..arrays import Array
from ..documents import Collection, Document, documents_of
from ..errors import InputError
from ..text.tokenizers import JiebaTokenizer
from .base import Component
from .results import DOCUMENTS, store

_ANNOTATIONS = [SENT_START, TAG, POS, MORPH, LEMMA, ENT_IOB, ENT_TYPE, ENT_ID, ENT_KB_ID, DEP, HEAD]


def n_earlier(nlp: Language) -> int:
    """Return how many components come before the first of ours."""
    ours = (index for index, (_, pipe) in enumerate(nlp.pipeline) if isinstance(pipe, Component))
    return next(ours, 0)


def member_docs(nlp: Language, collection: Collection) -> Iterator[tuple[Document, Doc]]:
    """Yield each member with its Doc.

    Text goes through the components that come before ours. A Doc is taken as it is.
    """
    for document in documents_of(collection, nlp.vocab):
        if isinstance(doc := document.content, Doc):
            yield document, doc if doc.vocab is nlp.vocab else copy_doc(nlp, doc)
        else:
            yield document, processed(nlp, document, nlp.make_doc)


def processed(nlp: Language, document: Document, tokenize: Callable[[str], Doc]) -> Doc:
    """Tokenize a member's text, and run the components that come before ours."""
    if (size := len(document.text)) > nlp.max_length:
        limit = f"the limit (nlp.max_length) is {nlp.max_length:,}"
        raise InputError(f"document {document.id} has {size:,} characters; {limit}")
    try:
        doc = tokenize(document.text)
    except UnicodeEncodeError as error:
        raise InputError(f"document {document.id} is not valid Unicode: {error}") from None
    for _, component in nlp.pipeline[: n_earlier(nlp)]:
        doc = component(doc)
    return doc


def copy_doc(nlp: Language, doc: Doc) -> Doc:
    if doc.vocab is nlp.vocab:
        return doc.copy()
    return Doc(nlp.vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))


def mark_members(doc: Doc, documents: Sequence[Document], edges: Sequence[int]) -> None:
    members = [{"id": each.id, "date": each.date, "title": each.title} for each in documents]
    store(doc, DOCUMENTS, [doc[start:end] for start, end in zip(edges, edges[1:])], members=members)


def joined_table(docs: Sequence[Doc], columns: list[Any]) -> tuple[Array, list[int]]:
    """Return the tokens of Docs in a row, and where the Docs meet. The second column must be `SPACY`."""
    tables = [doc.to_array(columns).reshape(-1, len(columns)) for doc in docs]
    table = np.concatenate([np.zeros((0, len(columns)), dtype=np.uint64), *tables])
    edges = np.cumsum([0, *map(len, tables)]).tolist()
    for doc, end in zip(docs, edges[1:]):
        if len(doc) and end < len(table) and not doc[-1].is_space:
            table[end - 1, 1] = 1
    return table, edges


def join_docs(nlp: Language, members: Sequence[tuple[Document, Doc]]) -> Doc:
    """Return one Doc with the members' tokens and token annotations, and a space between members.

    `Doc.from_docs` gives the same tokens, but takes about as long as tokenizing did.
    """
    is_fresh = not n_earlier(nlp) and all(isinstance(document.content, str) for document, _ in members)
    is_bare = is_fresh and type(nlp.tokenizer) in (Tokenizer, JiebaTokenizer)
    columns = [ORTH, SPACY, NORM, *([] if is_bare else _ANNOTATIONS)]
    table, edges = joined_table([doc for _, doc in members], columns)
    joined = Doc(nlp.vocab, words=table[:, 0].tolist(), spaces=table[:, 1].astype(bool).tolist())
    used = [column for column in range(2, len(columns)) if table[:, column].any()]
    if used:
        joined.from_array([columns[column] for column in used], cast(Any, table[:, used]))
    mark_members(joined, [document for document, _ in members], edges)
    return joined


def collection_doc(nlp: Language, collection: Collection) -> Doc:
    """Return a new Doc of the whole collection, ready for our components."""
    members = list(member_docs(nlp, collection))
    if len(members) != 1 or isinstance(members[0][0].content, Doc):
        return join_docs(nlp, members)
    document, doc = members[0]
    mark_members(doc, [document], [0, len(doc)])
    return doc
