"""Run a pipeline on a collection, with values that hold for one call."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..doc.documents import Collection, Document
from ..errors import SettingError
from ..novelty.counts import Old
from .base import preprocessor
from .signature import TopicSignature


def run(
    nlp: Language,
    new: Collection,
    old: Collection | Old | None = None,
    *,
    keywords: dict[str, dict[str, Any]] | None = None,
    stop_at: object = None,
) -> Doc:
    """Return `new` as one processed Doc. `keywords` go to components by name; `stop_at` is not run."""
    earlier, keywords = preprocessor(nlp), dict(keywords or {})
    pipes = nlp.pipeline[earlier.n_components :]
    if old is not None:
        signatures = [name for name, pipe in pipes if isinstance(pipe, TopicSignature)]
        if not signatures:
            raise SettingError("an old collection needs an enabled topic_signature in the pipeline")
        counts = old if isinstance(old, Old) else earlier.count(old)
        keywords |= {name: {"old": counts} for name in signatures}
    doc = earlier.joined(new)
    for name, pipe in pipes:
        if pipe is stop_at:
            break
        doc = pipe(doc, **keywords.get(name, {}))
    return doc


def run_each(nlp: Language, documents: Iterable[Document]) -> list[Doc]:
    """Return a processed Doc for each document."""
    earlier = preprocessor(nlp)
    docs = [earlier.joined([document]) for document in documents]
    return list(nlp.pipe(docs, disable=nlp.pipe_names[: earlier.n_components]))
