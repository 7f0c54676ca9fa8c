"""The `topic_signature` component."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..documents import Collection
from ..errors import InputError, require
from ..summarization.counts import Counts, Old, Tally, dump_counts, load_counts
from ..summarization.signature import Comparison
from . import counting
from .analysis import Analysis, Batch, doc_batches
from .base import Component
from .collection import copy_doc, mark_members, member_docs
from .doc_bins import doc_bin_of
from .results import DEFAULT_ALPHA, store, stored

# An old collection is too large to store on every Doc, so it reaches the summarizer this way.
_comparisons: WeakKeyDictionary[Doc, dict[str, tuple[Analysis, Comparison]]] = WeakKeyDictionary()


class TopicSignature(Component):
    """Scores each Doc, as a new collection, against what the reader has already read."""

    def __init__(self, nlp: Language, name: str, alpha: float, spans_key: str) -> None:
        require(0 < alpha < 1, "alpha", "between 0 and 1", alpha)
        super().__init__(nlp, name, spans_key)
        self.alpha = alpha
        self._old = Tally()
        self._initialized_with: list[int] = []

    @property
    def old(self) -> Counts:
        return self._old.total()

    def __call__(self, doc: Doc, *, old: Old | None = None) -> Doc:
        batch = self.prepare_together([doc])
        # A copy of the tally, since merging it would cost as much as the old collection is large.
        comparison = Comparison(
            copy(self._old) if old is None else old, Counts.of(batch.whole.layout), self.alpha
        )
        self._annotate([doc], batch, comparison)
        _comparisons.setdefault(doc, {})[self.spans_key] = batch.whole, comparison
        return doc

    def count(self, collection: Collection | Counts) -> Counts:
        """Stream a collection into counts, and leave the component as it is."""
        return collection if isinstance(collection, Counts) else counting.count(self.nlp, collection)

    def add_old(self, old: Collection | Counts) -> None:
        """Add to what the reader has already read. After an error, nothing has been added."""
        self._old.add(self.count(old))

    def clear_old(self) -> None:
        self._old, self._initialized_with = Tally(), []

    def annotate_collection(self, new: Collection, *, old: Collection | Counts | None = None) -> DocBin:
        """Score the documents as one collection. Each Doc gets the novel terms that it holds."""
        docs = []
        for document, doc in member_docs(self.nlp, new):
            docs.append(copy_doc(self.nlp, doc) if doc is document.content else doc)
            mark_members(docs[-1], [document], [0, len(doc)])
        groups = [(group, self.prepare_together(group)) for group in doc_batches(docs)]
        new_counts = Tally(Counts.of(batch.whole.layout) for _, batch in groups).total()
        comparison = Comparison(self._old if old is None else self.count(old), new_counts, self.alpha)
        for group, batch in groups:
            self._annotate(group, batch, comparison)
        return doc_bin_of(docs, self.nlp.vocab, store_user_data=getattr(new, "store_user_data", False))

    def _annotate(self, docs: Sequence[Doc], batch: Batch, comparison: Comparison) -> None:
        layout, words = batch.whole.layout, batch.whole.layout.words
        signatures = comparison.signatures(layout, batch.offsets)
        for doc, analysis, offset, own in zip(docs, batch.parts, batch.offsets, signatures):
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
                old_documents=comparison.old.n_documents,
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
        self._old, self._initialized_with = Tally([counts]), extras["initialized_with"].tolist()
        return self


def comparison_for(doc: Doc, analysis: Analysis, key: str) -> Comparison:
    """Return what `topic_signature` compared the Doc with; an empty old collection if it has not run."""
    earlier, comparison = _comparisons.get(doc, {}).get(key, (None, None))
    if comparison is None:
        if stored(doc, key).get("old_documents"):
            raise InputError("a stored Doc does not hold its old collection: run topic_signature on it again")
        return Comparison(Counts(), Counts.of(analysis.layout), DEFAULT_ALPHA)
    if earlier is analysis:
        return comparison
    return Comparison(comparison.old, Counts.of(analysis.layout), comparison.alpha)
