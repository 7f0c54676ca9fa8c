"""Run a pipeline on a collection, with values that hold for one call."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..documents import Collection, Document
from ..errors import SettingError
from ..summarization.counts import Old
from .collection import collection_doc, n_earlier
from .signature import TopicSignature


def run(
    nlp: Language,
    new: Collection,
    old: Collection | Old | None = None,
    *,
    keywords: dict[str, dict[str, Any]] | None = None,
    stop_at: str | None = None,
) -> Doc:
    """Return `new` as one processed Doc. `keywords` go to components by name; `stop_at` is not run."""
    pipes = nlp.pipeline[n_earlier(nlp) : nlp.pipe_names.index(stop_at) if stop_at else None]
    keywords = dict(keywords or {})
    if old is not None:
        signatures = {name: pipe for name, pipe in pipes if isinstance(pipe, TopicSignature)}
        if not signatures:
            raise SettingError("an old collection needs an enabled topic_signature in the pipeline")
        counts = old if isinstance(old, Old) else next(iter(signatures.values())).count(old)
        keywords |= {name: {"old": counts} for name in signatures}
    doc = collection_doc(nlp, new)
    for name, pipe in pipes:
        doc = pipe(doc, **keywords.get(name, {}))
    return doc


def run_each(nlp: Language, documents: Iterable[Document]) -> list[Doc]:
    """Return a processed Doc for each document."""
    docs = [collection_doc(nlp, [document]) for document in documents]
    return list(nlp.pipe(docs, disable=nlp.pipe_names[: n_earlier(nlp)]))
