"""Group a collection into stories."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..doc.documents import Collection, Document, documents_of
from ..stories.linkage import cluster
from ..stories.profiles import OPENING, Profiles, shipped_link


def profiles_of(nlp: Language, documents: Sequence[Document]) -> Profiles:
    """A document with no text has no terms, and so stays alone."""
    earlier = preprocessor(nlp)
    openings = (
        replace(each, content=each.text.lstrip()[:OPENING]) if earlier.is_plain(each) else each
        for each in documents
    )
    parts = [Profiles.of(layout) for layout, own in earlier.layouts(openings, sentences=False) if own]
    joined, rows = Profiles.joined(parts), np.flatnonzero([bool(each.text.strip()) for each in documents])
    return joined._replace(n_documents=len(documents), document=rows[joined.document])


def group(nlp: Language, documents: Collection) -> list[list[str | int | None]]:
    members = list(documents_of(documents, nlp.vocab))
    stories: dict[int, list[str | int | None]] = {}
    for label, member in zip(cluster(shipped_link().vectors(profiles_of(nlp, members))).tolist(), members):
        stories.setdefault(label, []).append(member.id)
    return sorted(stories.values(), key=len, reverse=True)
