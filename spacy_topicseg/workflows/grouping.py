"""Group a collection into stories."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..doc.documents import Collection, Document, documents_of
from ..stories.boilerplate import without_boilerplate
from ..stories.link import shipped_link
from ..stories.profiles import OPENING, Profiles
from ..text.blocks import markup_of, without_markup
from .read_keys import stubs_among, titled_key


def profiles_of(nlp: Language, documents: Sequence[Document], is_stub: Sequence[bool]) -> Profiles:
    """A document with no text has no terms, and so stays alone."""
    openings = list(map(_opening, documents, without_boilerplate([each.text for each in documents]), is_stub))
    parts = [
        Profiles.of(layout) for layout, own in preprocessor(nlp).layouts(openings, sentences=False) if own
    ]
    joined, rows = Profiles.joined(parts), np.flatnonzero([bool(each.text.strip()) for each in openings])
    return joined._replace(n_documents=len(documents), document=rows[joined.document])


def _opening(document: Document, text: str, is_stub: bool) -> Document:
    """Return the plain text that a profile reads, which needs no Doc. A Doc stays as it is."""
    if is_stub:  # Only its copies may join it, or its title would not be shown.
        return Document("stub{0:x} copy{0:x}".format(titled_key(document)))
    if not isinstance(document.content, str):
        return document
    text = without_markup(text, markup_of(document.blocks)) if document.blocks else text
    return replace(document, content=text.lstrip()[:OPENING], blocks=())


def group(nlp: Language, documents: Collection) -> list[list[str | int | None]]:
    members = list(documents_of(documents, nlp.vocab))
    vectors = shipped_link().vectors(profiles_of(nlp, members, stubs_among(members)))
    stories: dict[int, list[str | int | None]] = {}
    for label, member in zip(shipped_link().stories(vectors).tolist(), members):
        stories.setdefault(label, []).append(member.id)
    return sorted(stories.values(), key=len, reverse=True)
