"""Group a collection into stories."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..doc.documents import Collection, Document, documents_of
from ..stories.boilerplate import without_boilerplate
from ..stories.linkage import cluster
from ..stories.profiles import OPENING, Profiles, shipped_link
from ..text.blocks import markup_of, without_markup
from .stubs import told_apart, without_title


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
    if without_title(document) is not document:
        # Only its copies may join a stub, or its title would not be shown.
        return replace(document, content=f"stub{document.key:x} copy{document.key:x}", blocks=())
    text = without_markup(text, markup_of(document.blocks)) if document.blocks else text
    return replace(document, content=text.lstrip()[:OPENING], blocks=())


def group(nlp: Language, documents: Collection) -> list[list[str | int | None]]:
    members = told_apart(list(documents_of(documents, nlp.vocab)))
    stories: dict[int, list[str | int | None]] = {}
    for label, member in zip(cluster(shipped_link().vectors(profiles_of(nlp, members))).tolist(), members):
        stories.setdefault(label, []).append(member.id)
    return sorted(stories.values(), key=len, reverse=True)
