"""The `topic_signature` component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..doc.analysis import Batch
from ..doc.comparison import as_attrs
from ..doc.documents import Collection
from ..doc.joining import mark_members
from ..doc.members import members_of, seconds_of
from ..doc.results import store, stored
from ..errors import require
from ..novelty.counts import Counts, GrowingCounts, Old, dump_counts, load_counts, read_titles, shared_counts
from ..novelty.model import STATUSES, NoveltyModel, shipped_novelty
from ..novelty.phrases import novel_phrases
from ..novelty.signature import Comparison
from ..util.arrays import distinct
from .base import Component, preprocessor

N_PHRASES = 50


class TopicSignature(Component):
    """Scores each Doc, as a new collection, against what the reader has already read."""

    def __init__(self, nlp: Language, name: str, alpha: float, spans_key: str) -> None:
        require(0 < alpha < 1, "alpha", "between 0 and 1", alpha)
        super().__init__(nlp, name, spans_key)
        self.alpha = alpha
        self._old = GrowingCounts()
        self._initialized_with: list[int] = []

    @cached_property
    def judge(self) -> NoveltyModel:
        return shipped_novelty()

    @property
    def old(self) -> Counts:
        return self._old.total()

    def __call__(self, doc: Doc, *, old: Collection | Old | None = None) -> Doc:
        """`old` stands in for what has been read, for this Doc only."""
        batch, old = self.prepare_together([doc]), counted(old, self.pipeline_of(doc), self._old)
        self._annotate([doc], batch, old)
        layout = batch.whole.layout
        keys = distinct(np.append(layout.words.term, layout.ngrams[2].key))
        stored(doc, self.spans_key)["old"] = as_attrs(shared_counts(old, keys), self.alpha)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128, **keywords: Any) -> Iterator[Doc]:
        for doc in stream:
            if keywords.get("old") is not None:  # It is counted once, and may be an iterator.
                keywords["old"] = counted(keywords["old"], self.pipeline_of(doc), self._old)
            yield from super().pipe([doc], **keywords)

    def count(self, collection: Collection | Counts) -> Counts:
        """Stream a collection into counts, and leave the component as it is."""
        return collection if isinstance(collection, Counts) else preprocessor(self.nlp).count(collection)

    def add_old(self, old: Collection | Counts) -> None:
        """Add to what the reader has already read. After an error, nothing has been added."""
        self._old.add(self.count(old))

    def clear_old(self) -> None:
        self._old, self._initialized_with = GrowingCounts(), []

    def annotate_collection(self, new: Collection, *, old: Collection | Counts | None = None) -> DocBin:
        """Score the documents as one collection. Each Doc gets the novel terms that it holds."""
        docs = []
        for document, doc in preprocessor(self.nlp).docs(new):
            docs.append(doc.copy() if doc is document.content else doc)
            mark_members(docs[-1], [document], [0, len(doc)])
        if docs:
            self._annotate(docs, self.prepare_together(docs), counted(old, self.nlp, self._old))
        return DocBin(docs=docs, store_user_data=getattr(new, "store_user_data", False))

    def _annotate(self, docs: Sequence[Doc], batch: Batch, old: Old) -> None:
        """Score the Docs as one collection."""
        layout, words, sentences = batch.whole.layout, batch.whole.layout.words, batch.whole.layout.sentences
        members = list(map(members_of, docs, batch.parts))
        times = seconds_of(member.date for own in members for member in own)
        verdicts, phrases = self.judge(layout, times, old), novel_phrases(layout, old, N_PHRASES)
        signatures = Comparison(old, batch.whole.counts, self.alpha).signatures(layout, batch.offsets)
        rows, uses = (
            pairwise(each.searchsorted(batch.offsets).tolist())
            for each in (sentences.start, phrases.use_start)
        )
        for doc, analysis, offset, own, row, use, its_members in zip(
            docs, batch.parts, batch.offsets, signatures, rows, uses, members
        ):
            texts, last_word = layout.phrases(own.first_word, own.size), own.first_word + own.size - 1
            store(
                doc,
                self.spans_key,
                analysis.spans(doc, words.start[own.first_word] - offset, words.end[last_word] - offset),
                terms=[
                    {"text": text, "n": n, "weight": weight}
                    for text, n, weight in zip(texts, own.size.tolist(), own.weight.tolist())
                ],
                bigrams={
                    "starts": (words.start[own.bigram_word] - offset).tolist(),
                    "ends": (words.end[own.bigram_word + 1] - offset).tolist(),
                    "terms": own.bigram_term.tolist(),
                },
                sentences={
                    "starts": analysis.layout.sentences.start.tolist(),
                    "ends": analysis.layout.sentences.end.tolist(),
                    "novelty": verdicts.novelty[slice(*row)].tolist(),
                    "status": [STATUSES[each] for each in verdicts.status[slice(*row)].tolist()],
                    "struck": verdicts.n_struck[slice(*row)].tolist(),
                },
                phrases=phrases.records(distinct(phrases.use_phrase[slice(*use)]).tolist()),
                phrase_uses={
                    "starts": (phrases.use_start[slice(*use)] - offset).tolist(),
                    "ends": (phrases.use_end[slice(*use)] - offset).tolist(),
                },
                old_documents=old.n_documents,
                read_titles=read_titles(old, (member.title for member in its_members)),
            )

    def initialize(
        self, get_examples: Callable[[], Iterable[Any]] | None = None, *, nlp: Any = None, old: Any = None
    ) -> None:
        """Add `old`, a path or a collection. Nothing is wiped, and initializing again adds nothing."""
        if isinstance(old, str | Path):
            from ..readers import read

            old = read([old], self.nlp.vocab)
        if old is not None and (counts := self.count(old)).checksum() not in self._initialized_with:
            self._old.add(counts)
            self._initialized_with.append(counts.checksum())

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return dump_counts(self.old, initialized_with=np.array(self._initialized_with, dtype=np.int64))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "TopicSignature":
        counts, extras = load_counts(data, "initialized_with")
        self._old, self._initialized_with = GrowingCounts([counts]), extras["initialized_with"].tolist()
        return self


def counted(old: Collection | Old | None, nlp: Language, default: Old) -> Old:
    return default if old is None else old if isinstance(old, Old) else preprocessor(nlp).count(old)
