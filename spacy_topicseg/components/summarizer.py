"""The `ilp_update_summarizer` component."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..errors import InputError, require
from ..summarization.budget import Budget
from ..summarization.run_ins import tidy
from ..summarization.select import select
from ..summarization.solver import Solver
from ..summarization.task import Selection, SummaryMethod, Task
from ..text.script import join_sentences
from .analysis import Analysis
from .base import MethodComponent
from .results import store, topic_confidence
from .running import run
from .signature import comparison_for
from .sources import Source, day_terms, sources_of, times_of

if TYPE_CHECKING:
    from ..training.summarizer import Lesson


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
        task, sources = self._task(doc, analysis, own_budget, query)
        selection = select(task, self.method)
        chosen, layout = selection.sentences.tolist(), task.layout
        spans = analysis.spans(doc, layout.sentences.start[chosen], layout.sentences.end[chosen])
        info = {
            "status": "empty" if not chosen else "optimal" if selection.is_optimal else "approximate",
            "reason": None,
            "budget": task.budget,
            "unit": own_budget.unit,
            "length": int(task.cost[chosen].sum()),
            **selection.info,
            "sentences": [
                _describe(span, i, sources[layout.document[i]], selection) for span, i in zip(spans, chosen)
            ],
        }
        known = np.column_stack([layout.sentences.start, layout.sentences.end])[task.is_known].tolist()
        text = join_sentences(layout.sentence_texts[i].rstrip() for i in chosen)
        store(doc, self.spans_key, spans, text=text, info=info, known=known)
        return doc

    def _task(
        self, doc: Doc, analysis: Analysis, budget: Budget, query: str | None
    ) -> tuple[Task, list[Source]]:
        layout, sources = tidy(analysis.layout, analysis.token_starts), sources_of(doc, analysis)
        times = times_of(sources)
        cost, limit = budget.measure(layout.sentence_texts)
        topics = doc.spans.get(self.topics_key, ())
        given = np.array([each.start_char for each in topics]).searchsorted(layout.sentences.start, "right")
        _, firsts, topic = np.unique(given + layout.document, return_index=True, return_inverse=True)
        # Topics that the user has set have no confidence, and are taken as sure.
        confidence = np.array([1, *(1 if (c := topic_confidence(each)) is None else c for each in topics)])
        titles = ". ".join(source.title for source in sources if source.title)
        comparison = comparison_for(doc, analysis, self.signature_key)
        # A lone document's date tells nothing of what is recent, and is often only when its file was made.
        is_alone = len(sources) == 1 and not comparison.old.n_documents
        task = Task(
            layout=layout,
            comparison=comparison,
            cost=cost,
            budget=limit,
            solver=self.solver,
            topic=topic,
            confidence=confidence[given[firsts]],
            times=np.array(times, dtype="datetime64[s]"),
            day_terms=day_terms([None] if is_alone else times),
            titles=self.layout_of(titles) if titles else None,
            query=self.layout_of(query) if query else None,
        )
        return task, sources

    def lesson(self, example: Mapping[str, Any], position: int = 0) -> "Lesson":
        """Prepare one example for fitting."""
        from ..training.summarizer import Lesson

        references, name = example.get("references"), str(example.get("id", position))
        references = [references] if isinstance(references, str) else references
        if "new" not in example or not references or not all(isinstance(text, str) for text in references):
            raise InputError(f"example {name} needs 'new', a collection, and 'references', a list of texts")
        doc = run(self.nlp, example["new"], example.get("old") or None, stop_at=self.name)
        task, _ = self._task(doc, self.prepare(doc), self.budget, None)
        if not len(task.layout.words):
            raise InputError(f"example {name} has no text")
        return Lesson.of(task, [self.layout_of(text) for text in references], str(example.get("story", name)))

    def fit(self, examples: Iterable[Mapping[str, Any]]) -> None:
        """Adapt the weights to examples with `new`, `references` and, optionally, `old` and `story`."""
        from ..summarization.salience import Salience
        from ..training.summarizer import evened, fit_weigher

        lessons = [self.lesson(example, position) for position, example in enumerate(examples)]
        if not lessons:
            raise InputError("there are no examples to fit on")
        self.refitted(lambda base: Salience(fit_weigher(evened(lessons), base.weigher)))


def _describe(span: Span, sentence: int, source: Source, selection: Selection) -> dict[str, Any]:
    return {
        "document": source.id,
        "date": source.date,
        "start": span.start_char - source.start,
        "end": span.end_char - source.start,
        "scores": {name: float(score[sentence]) for name, score in selection.scores.items()},
        "concepts": selection.concepts.get(sentence, {}),
    }
