"""The `ilp_update_summarizer` component."""

import datetime
from dataclasses import dataclass
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..arrays import Array
from ..documents import member_details
from ..errors import InputError, require
from ..summarization.budget import Budget
from ..summarization.select import select
from ..summarization.solver import Solver
from ..summarization.task import Selection, SummaryMethod, Task
from ..text.script import join_sentences
from .analysis import Analysis, analyze
from .base import MethodComponent
from .results import DOCUMENTS, store
from .signature import comparison_for


@dataclass(frozen=True)
class _Source:
    id: str | int
    date: str | None
    title: str | None
    start: int


class UpdateSummarizer(MethodComponent):
    """Chooses the sentences that tell the most that is new."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: SummaryMethod,
        *,
        budget: float | None,
        unit: str | None,
        query: str | None,
        solver: Solver,
        spans_key: str,
        topics_key: str,
        signature_key: str,
    ) -> None:
        super().__init__(nlp, name, method, spans_key)
        self.budget = Budget(budget, unit or ("characters" if nlp.lang == "zh" else "words"))
        self.query = query
        self.solver = solver
        self.topics_key = topics_key
        self.signature_key = signature_key

    def __call__(
        self, doc: Doc, *, budget: float | None = None, unit: str | None = None, query: str | None = None
    ) -> Doc:
        """The keywords stand in for the settings of the same names, for this Doc only."""
        size = self.budget.size if budget is None and unit in (None, self.budget.unit) else budget
        own_budget = Budget(size, unit or self.budget.unit)
        query = self.query if query is None else query
        require(isinstance(query, str | None), "query", "a string", query)
        analysis = self.prepare(doc)
        layout, sentences = analysis.layout, analysis.layout.sentences
        sources = _sources(doc, analysis)
        member = np.repeat(np.arange(len(sources)), [len(each.sentences) for each in analysis.members])
        cost, limit = own_budget.measure(layout.sentence_texts)
        topic_starts = np.array([topic.start_char for topic in doc.spans.get(self.topics_key, ())])
        task = Task(
            layout=layout,
            comparison=comparison_for(doc, analysis, self.signature_key),
            cost=cost,
            budget=limit,
            solver=self.solver,
            topic=np.unique(
                topic_starts.searchsorted(sentences.start, "right") + member, return_inverse=True
            )[1],
            order=_date_ranks(sources)[member].argsort(kind="stable").argsort(),
            query=analyze(self.nlp.make_doc(query)).layout if query else None,
        )
        selection = select(task, self.method)
        chosen = selection.sentences.tolist()
        spans = analysis.spans(doc, sentences.start[chosen], sentences.end[chosen])
        info = {
            "status": "empty" if not chosen else "optimal" if selection.is_optimal else "approximate",
            "reason": None,
            "budget": limit,
            "unit": own_budget.unit,
            "length": int(cost[chosen].sum()),
            **selection.info,
            "sentences": [
                _describe(span, i, sources[member[i]], selection) for span, i in zip(spans, chosen)
            ],
        }
        store(doc, self.spans_key, spans, text=join_sentences(span.text for span in spans), info=info)
        return doc


def _sources(doc: Doc, analysis: Analysis) -> list[_Source]:
    """Describe each member of the analysis. One with no id gets its position."""
    known = {
        span.start: {**details, "id": position if details["id"] is None else details["id"]}
        for position, (span, details) in enumerate(zip(doc.spans[DOCUMENTS], member_details(doc)))
        if len(span)
    }
    unknown = {"id": None, "date": None, "title": None}
    offsets = np.append(analysis.token_starts, 0)
    return [_Source(**known.get(edge, unknown), start=int(offsets[edge])) for edge in analysis.edges[:-1]]


def _date_ranks(sources: list[_Source]) -> Array:
    """Rank the members by date. One with no date stays after the member before it."""
    if len({source.date for source in sources} - {None}) < 2:
        return np.zeros(len(sources), dtype=np.int64)
    from ..text.dates import parse_date

    dates = [datetime.datetime.min]
    for source in sources:
        try:
            dates.append(parse_date(source.date) if source.date else dates[-1])
        except InputError as error:
            raise InputError(f"document {source.id}: {error}") from None
    return np.unique(np.array(dates[1:], dtype="datetime64[s]"), return_inverse=True)[1]


def _describe(span: Span, sentence: int, source: _Source, selection: Selection) -> dict[str, Any]:
    return {
        "document": source.id,
        "date": source.date,
        "start": span.start_char - source.start,
        "end": span.end_char - source.start,
        "scores": {name: float(score[sentence]) for name, score in selection.scores.items()},
        "concepts": selection.concepts.get(sentence, {}),
    }
