"""Group a collection into stories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..doc.documents import Collection, Document, documents_of
from ..stories.boilerplate import is_stub, without_boilerplate
from ..stories.linkage import cluster
from ..stories.profiles import OPENING, Profiles, shipped_link
from ..text.blocks import markup_of, without_markup


def reports_of(nlp: Language, collection: Collection) -> Iterator[Document]:
    """Yield the documents. A stub is followed by its title, or it would be a copy of every other stub."""
    for each in documents_of(collection, nlp.vocab):
        needs_title = isinstance(each.content, str) and is_stub(each.text, each.title or "")
        yield replace(each, content=f"{each.text}\n\n{each.title}") if needs_title else each


def profiles_of(nlp: Language, documents: Sequence[Document]) -> Profiles:
    """A document with no text has no terms, and so stays alone."""
    openings = list(map(_opening, documents, without_boilerplate([each.text for each in documents])))
    parts = [
        Profiles.of(layout) for layout, own in preprocessor(nlp).layouts(openings, sentences=False) if own
    ]
    joined, rows = Profiles.joined(parts), np.flatnonzero([bool(each.text.strip()) for each in openings])
    return joined._replace(n_documents=len(documents), document=rows[joined.document])


def _opening(document: Document, text: str) -> Document:
    """Return the plain text that a profile reads, which needs no Doc. A Doc stays as it is."""
    if not isinstance(document.content, str):
        return document
    if text.endswith(title := f"\n\n{document.title}") and is_stub(text.removesuffix(title), title.strip()):
        return replace(document, content=title.strip()[:OPENING], blocks=())
    text = without_markup(text, markup_of(document.blocks)) if document.blocks else text
    return replace(document, content=text.lstrip()[:OPENING], blocks=())


def group(nlp: Language, documents: Collection) -> list[list[str | int | None]]:
    members = list(reports_of(nlp, documents))
    stories: dict[int, list[str | int | None]] = {}
    for label, member in zip(cluster(shipped_link().vectors(profiles_of(nlp, members))).tolist(), members):
        stories.setdefault(label, []).append(member.id)
    return sorted(stories.values(), key=len, reverse=True)
