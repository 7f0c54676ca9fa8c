"""Lay Docs end to end."""

from collections.abc import Sequence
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
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..util.arrays import Array
from .documents import Document
from .results import DOCUMENTS, store

_ANNOTATIONS = [SENT_START, TAG, POS, MORPH, LEMMA, ENT_IOB, ENT_TYPE, ENT_ID, ENT_KB_ID, DEP, HEAD]


def copy_doc(vocab: Vocab, doc: Doc) -> Doc:
    return doc.copy() if doc.vocab is vocab else Doc(vocab).from_bytes(doc.to_bytes(exclude=["user_data"]))


def mark_members(doc: Doc, documents: Sequence[Document], edges: Sequence[int]) -> None:
    members: list[dict[str, Any]] = []
    for each in documents:
        members.append({"id": each.id, "date": each.date, "title": each.title})
        others = {"link": each.link, "source": each.source, "blocks": list(map(list, each.blocks))}
        members[-1] |= {name: value for name, value in others.items() if value}
    store(doc, DOCUMENTS, [doc[start:end] for start, end in zip(edges, edges[1:])], members=members)


def joined_table(docs: Sequence[Doc], tables: Sequence[Array]) -> tuple[Array, list[int]]:
    """Return the Docs' tables of tokens as one, and where they meet. The second column must be `SPACY`."""
    table, edges = np.concatenate(tables), np.cumsum([0, *map(len, tables)]).tolist()
    for doc, end in zip(docs, edges[1:]):
        if len(doc) and end < len(table) and not doc[-1].is_space:
            table[end - 1, 1] = 1
    return table, edges


def join_docs(vocab: Vocab, members: Sequence[tuple[Document, Doc]], *, are_bare: bool) -> Doc:
    """Return one Doc with the members' tokens and, unless they are bare, their annotations.

    `Doc.from_docs` gives the same tokens, but takes about as long as tokenizing did.
    """
    columns: list[Any] = [ORTH, SPACY, NORM, *([] if are_bare else _ANNOTATIONS)]
    docs = [doc for _, doc in members] or [Doc(vocab)]
    table, edges = joined_table(docs, [doc.to_array(columns).reshape(-1, len(columns)) for doc in docs])
    joined = Doc(vocab, words=table[:, 0].tolist(), spaces=table[:, 1].astype(bool).tolist())
    used = [column for column in range(2, len(columns)) if table[:, column].any()]
    if used:
        joined.from_array([columns[column] for column in used], cast(Any, table[:, used]))
    if not are_bare and joined.has_annotation("DEP"):  # Loading a parse wipes the other members' sentences.
        joined.from_array([SENT_START], cast(Any, table[:, columns.index(SENT_START)].copy()))
    mark_members(joined, [document for document, _ in members], edges[: len(members) + 1])
    return joined
