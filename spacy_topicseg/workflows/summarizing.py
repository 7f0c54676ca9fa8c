"""Summarize one collection."""

from spacy.language import Language
from spacy.tokens import Doc

from ..components.running import run
from ..components.summarizer import UpdateSummarizer
from ..doc.documents import Collection
from ..doc.members import counts_of
from ..doc.results import stored
from ..errors import SettingError
from ..novelty.counts import Counts, Old
from ..summarization.candidates.selection import NO_NEWS


def summarize(
    nlp: Language,
    new: Collection,
    *,
    old: Collection | Old | None = None,
    budget: float | None = None,
    unit: str | None = None,
    query: str | None = None,
) -> Doc:
    names = [name for name, pipe in nlp.pipeline if isinstance(pipe, UpdateSummarizer)]
    if not names:
        raise SettingError("summarize needs an enabled ilp_update_summarizer in the pipeline")
    return run(
        nlp, new, old, keywords={name: {"budget": budget, "unit": unit, "query": query} for name in names}
    )


def summary_key(nlp: Language) -> str:
    return next(pipe.spans_key for _, pipe in nlp.pipeline if isinstance(pipe, UpdateSummarizer))


def reported_counts(nlp: Language, doc: Doc) -> Counts | None:
    """Return a Doc's counts if it may count as read: its summary tells something, or there was no news."""
    return counts_of(doc) if stored(doc, summary_key(nlp))["info"]["reason"] in (None, *NO_NEWS) else None
