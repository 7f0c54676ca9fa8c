"""Digest a mixed inbox: an update for each story, against what was read of that story."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from spacy.language import Language
from spacy.tokens import Doc

from ..components.base import preprocessor
from ..doc.analysis import analyze, forget
from ..doc.documents import Collection, Document, documents_of
from ..doc.members import members_of, seconds_of
from ..doc.results import DOCUMENTS, stored
from ..errors import InputError
from ..novelty.counts import Counts, Old
from ..novelty.phrases import novel_phrases
from ..stories.link import shipped_link
from ..stories.linkage import means_of
from ..stories.profiles import Profiles
from ..summarization.candidates.notes import note_on_titles
from ..text.vectors import entries, incidence, nearest_rows
from ..util.arrays import Array, classes, distinct, look_up
from .grouping import profiles_of
from .read_keys import is_read, issue_key, names_and_keys, stubs_among, titled_key
from .story_store import Stored, StoryStore, opened
from .summarizing import reported_counts, summarize, summary_key
from .timeline import check_language

_N_RELATED, _RELATED, _REPRINT, _COMMONEST = 3, 0.5, 0.85, 150
_LONGEST_TITLE, _TITLE_PHRASES, _DAY = 120, 3, 86_400


@dataclass
class Story:
    id: str
    size: int
    """Of the whole story, with what was read of it."""
    profile: Profiles
    """Empty unless a state is to store it."""
    new: list[Document]
    """In the order given, with reprints."""
    old: list[Document]
    """Read, but in no state yet."""
    n_reports: int = 0
    """The new documents, with reprints counted once."""
    typical: int = 0
    """The new document of the last day that is most like the others. An earlier title may be out of date."""
    related: list["Story"] = field(default_factory=list)
    """Other stories whose reading may bear on this one."""


def keep_language(store: StoryStore, path: Path, nlp: Language) -> None:
    """Give a new state the pipeline's language, and refuse a state of another."""
    check_language(path, store.lang, nlp)
    store.keep_lang(nlp.lang or "")


def stories_of(
    nlp: Language, new: Collection, old: Collection | None, store: StoryStore | None
) -> list[Story]:
    """Group what is unread with what was read. The stories with the most reports come first."""
    read = store.read_texts() if store else set()
    fresh, former = (list(documents_of(own, nlp.vocab)) for own in (new, old or []))
    given = [*former, *fresh]
    is_stub = stubs_among(given, read)
    left = [row for row, each in enumerate(given) if not is_read(each, is_stub[row], read)]
    if not left:
        return []
    documents, is_stub = [given[row] for row in left], [is_stub[row] for row in left]
    n_former, own = bisect_left(left, len(former)), profiles_of(nlp, documents, is_stub)
    kept = store.stories_near(own) if store else Stored([], np.zeros(0), Profiles.joined([]))
    profiles, n_kept = Profiles.joined([kept.profiles, own]), len(kept.ids)
    vectors, sizes = shipped_link().vectors(profiles), np.append(kept.sizes, np.ones(len(documents)))
    index = classes(shipped_link().stories(vectors, sizes, n_kept))[1]
    order, stories = index.argsort(kind="stable"), []
    means = means_of(vectors, index, sizes)
    n_read = n_kept + n_former
    edition, centrality = _editions(vectors[n_read:]), _centralities(vectors[n_read:], means, index[n_read:])
    days = seconds_of(each.date for each in documents[n_former:]) // _DAY
    for rows in np.split(order, np.bincount(index).cumsum()[:-1]):
        unread = rows[rows >= n_read] - n_read
        members = [documents[row - n_kept] for row in rows.tolist() if row >= n_kept]
        if rows[0] < n_kept:
            id_ = kept.ids[rows[0]]
        else:
            id_ = f"{titled_key(members[0]) if is_stub[rows[0] - n_kept] else members[0].key:016x}"[:12]
        n_old = len(members) - len(unread)
        profile = profiles.mean(rows, sizes[rows]) if store and members else Profiles.joined([])
        stories.append(Story(id_, int(sizes[rows].sum()), profile, members[n_old:], members[:n_old]))
        if len(unread):
            stories[-1].n_reports, stories[-1].typical = (
                len(set(edition[unread].tolist())),
                int(np.lexsort((-centrality[unread], ~days[unread]))[0]),
            )
    if n_read:
        told = distinct(index[n_read:])
        for first, second, _ in zip(*nearest_rows(means, _N_RELATED, _RELATED, _COMMONEST, told)):
            stories[first].related.append(stories[second])
    return sorted(stories, key=lambda story: -story.n_reports)


def _editions(vectors: csr_array) -> Array:
    """Number the documents so that those that are nearly the same share a number."""
    n, own = vectors.shape[0], vectors.multiply(vectors).sum(axis=1)
    row, other, product = nearest_rows(vectors, _N_RELATED, 1, _COMMONEST)
    is_same = product > _REPRINT * own[row]
    return connected_components(incidence(row[is_same], other[is_same], (n, n)), directed=False)[1]


def _centralities(vectors: csr_array, means: csr_array, index: Array) -> Array:
    """Return each document's product with the mean of its story."""
    (story, term, mean), (row, column, value) = entries(means), entries(vectors)
    cells = story.astype(np.int64) << 32 | term
    order = cells.argsort()
    return np.bincount(row, value * look_up(cells[order], mean[order], index[row] << 32 | column), len(index))


def already_read(story: Story, store: StoryStore | None) -> tuple[list[Counts], list[Document]]:
    """Return what was read of a story, and of those related to it: as stored counts, and as documents."""
    stories = [*story.related, story]
    return [store.counts(each.id) for each in stories] if store else [], [
        document for each in stories for document in each.old
    ]


def tell(
    nlp: Language, story: Story, counts: Sequence[Counts], old: Sequence[Document], **options: Any
) -> Doc:
    """Summarize one story. With nothing read of it, the pipeline's own old collection holds."""
    read = Counts.merge([*counts, preprocessor(nlp).count(old)])
    by_text = {(issue_key(each), each.title): each for each in reversed(story.new)}
    doc = summarize(nlp, list(by_text.values())[::-1], old=read if read.n_documents else None, **options)
    info = stored(doc, summary_key(nlp))["info"]
    importance = max((each["scores"].get("importance", 0.5) for each in info["sentences"]), default=0)
    novelty = max((span._.novelty or 0 for span in doc.spans[summary_key(nlp)]), default=0)
    title = _title(doc, story.new[story.typical], bool(read.n_documents))
    if info["note"] and info["sentences"]:  # The story's own title stands above its summary.
        info["note"] = info["note"].removesuffix(*note_on_titles([title])).rstrip("; ") or None
    stored(doc, DOCUMENTS)["story"] = {
        "story": story.id,
        "title": title,
        "documents": [each.id for each in story.new],
        "sources": [
            {key: getattr(each, key) for key in ("id", "title", "date", "source", "link")}
            for each in story.new
        ],
        "weight": round((story.n_reports + importance) * novelty, 4),
        "is_followed": story.size > len(story.new),
    }
    return doc


def _title(doc: Doc, typical: Document, has_old: bool) -> str:
    """Take the typical document's title or first heading, or another's, or else the story's key phrases."""
    analysis = analyze(doc)
    layout, members, titles = analysis.layout, members_of(doc, analysis), []
    for member, first in zip(members, layout.document_edges.tolist()):
        heading = layout.plain_texts[first].strip("# ") if layout.sentences.heading[first] else None
        titles.append((member.id != typical.id, member.title or heading))
    title = next((title for _, title in sorted(titles, key=lambda each: each[0]) if title), None)
    if not title:
        # With nothing read, the signature has found the story's phrases already.
        found = [] if has_old else list(doc._.novel_phrases or ())
        phrases = found[:_TITLE_PHRASES] or novel_phrases(layout, Counts(), _TITLE_PHRASES).texts
        title = " · ".join(phrases) or layout.text
    return " ".join(title[:_LONGEST_TITLE].split())


def mark_read(nlp: Language, store: StoryStore, story: Story, counts: Counts | None) -> None:
    """Remember a story's old documents and, if their `counts` are given, its new ones."""
    documents = story.old + (story.new if counts else [])
    if documents:
        store.add(
            story.id,
            story.size,
            story.profile,
            Counts.merge([preprocessor(nlp).count(story.old), counts or Counts()]),
        )
        store.mark_documents(names_and_keys(documents))


def digest(
    nlp: Language, new: Collection, old: Collection | None, state: str | Path | None, **options: Any
) -> list[Doc]:
    if isinstance(old, Old):
        raise InputError("digest needs the old collection's documents, and counts hold none")
    docs = []
    with opened(state) as store:
        if store and state:
            keep_language(store, Path(state), nlp)
        for story in stories_of(nlp, new, old, store):
            counts = None
            if story.new:
                docs.append(tell(nlp, story, *already_read(story, store), **options))
                counts = reported_counts(nlp, docs[-1]) if store else None
                forget(docs[-1])
            if store:
                mark_read(nlp, store, story, counts)
    return sorted(docs, key=lambda doc: -stored(doc, DOCUMENTS)["story"]["weight"])
