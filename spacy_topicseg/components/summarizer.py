"""The `ilp_update_summarizer` component."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..doc.analysis import Analysis
from ..doc.comparison import comparison_on, verdicts_on
from ..doc.documents import check_unicode
from ..doc.extensions import topic_confidence
from ..doc.members import Member, members_of, times_of
from ..doc.results import DOCUMENTS, group, store, stored
from ..errors import InputError, require
from ..evaluation.labels import checked_labels, checked_references
from ..lang import rules_for
from ..lang.script import join_sentences, one_line
from ..summarization.budget import Budget
from ..summarization.candidates.junk import JunkFilter
from ..summarization.candidates.selection import select
from ..summarization.ilp.solver import Solver
from ..summarization.task import Selection, SummaryMethod, Task
from ..text.background import shipped_background
from ..text.datelines import without_datelines
from ..text.layout import Layout
from ..util.arrays import Array
from ..util.threads import one_blas_thread
from .base import MethodComponent, preprocessor
from .running import run
from .segmenter import find_segmenter

if TYPE_CHECKING:
    from ..training.refit import Summarized


class UpdateSummarizer(MethodComponent):
    """Chooses the sentences that tell the most that is new."""

    fitted: ClassVar[dict[str, str]] = {"method": "weights", "filter": "filter_weights"}

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: SummaryMethod,
        *,
        junk_filter: Callable[[Layout], Array] | None,
        budget: float | None,
        unit: str | None,
        query: str | None,
        solver: Solver,
        spans_key: str,
        topics_key: str,
        signature_key: str,
    ) -> None:
        super().__init__(nlp, name, method, spans_key)
        self.filter = junk_filter
        self.budget = budget
        self.unit = unit
        self._budget(nlp)  # A bad setting is refused at once.
        self.query = query
        self.solver = solver
        self.topics_key = topics_key
        self.signature_key = signature_key

    def __call__(
        self, doc: Doc, *, budget: float | None = None, unit: str | None = None, query: str | None = None
    ) -> Doc:
        """The keywords stand in for the settings of the same names, for this Doc only."""
        own_budget = self._budget(self.pipeline_of(doc), budget, unit)
        query = self.query if query is None else query
        require(isinstance(query, str | None), "query", "a string", query)
        check_unicode("query", query)
        analysis = self.prepare(doc)
        with one_blas_thread():  # Each network would set it again.
            task, members = self._task(doc, analysis, own_budget, query)
            selection = select(task, self.method)
        chosen, layout = selection.sentences.tolist(), task.layout
        spans = analysis.spans(doc, layout.sentences.start[chosen], layout.sentences.end[chosen])
        info = {
            "status": "empty" if not chosen else "optimal" if selection.is_optimal else "approximate",
            "reason": None,
            "note": None,
            "stories_left_out": 0,
            "budget": task.budget,
            "unit": own_budget.unit,
            "length": int(task.cost[chosen].sum()),
            **selection.info,
            "sentences": [
                _describe(span, i, members[layout.document[i]], selection, layout)
                for span, i in zip(spans, chosen)
            ],
        }
        text = join_sentences((layout.plain_texts[i].rstrip() for i in chosen), "\n")
        store(doc, self.spans_key, spans, text=text, info=info)
        return doc

    def _budget(self, nlp: Language, size: float | None = None, unit: str | None = None) -> Budget:
        own_unit = self.unit or rules_for(nlp.lang or "").unit
        return Budget(self.budget if size is None and unit in (None, own_unit) else size, unit or own_unit)

    def _junk(self, layout: Layout) -> Array:
        n = len(layout.sentences)
        junk = (
            np.asarray(self.filter(layout), dtype=float) if self.filter and len(layout.words) else np.zeros(n)
        )
        require(junk.shape == (n,), "the filter's result", "a probability for each sentence", junk.shape)
        return junk

    def _task(
        self, doc: Doc, analysis: Analysis, budget: Budget, query: str | None
    ) -> tuple[Task, list[Member]]:
        layout, members = without_datelines(analysis.layout, analysis.token_starts), members_of(doc, analysis)
        nlp, times = self.pipeline_of(doc), times_of(members)
        cost, limit = budget.measure(layout.plain_texts)
        topics = group(doc, self.topics_key)
        given = np.array([each.start_char for each in topics]).searchsorted(layout.sentences.start, "right")
        _, firsts, topic = np.unique(given + layout.document, return_index=True, return_inverse=True)
        # Topics that the user has set have no confidence, and are taken as sure.
        confidence = np.array([1, *(1 if (c := topic_confidence(each)) is None else c for each in topics)])
        titles = ". ".join(member.title for member in members if member.title)
        read = set(stored(doc, self.signature_key).get("read_titles", ()))
        comparison = comparison_on(doc, analysis, self.signature_key)
        # A lone document's date tells nothing of what is recent, and is often only when its file was made.
        is_alone = len(members) == 1 and not comparison.old.n_documents
        task = Task(
            layout=layout,
            comparison=comparison,
            background=segmenter.background if (segmenter := find_segmenter(nlp)) else shipped_background(),
            verdicts=verdicts_on(doc, layout, self.signature_key),
            junk=self._junk(layout),
            cost=cost,
            budget=limit,
            solver=self.solver,
            topic=topic,
            confidence=confidence[given[firsts]],
            times=np.array([None] if is_alone else times, dtype="datetime64[s]"),
            titles=preprocessor(nlp).layout_of(titles) if titles else None,
            unread_titles={
                row: each.title for row, each in enumerate(members) if each.title and each.title not in read
            },
            query=preprocessor(nlp).layout_of(query) if query else None,
            junk_tells_headings=isinstance(self.filter, JunkFilter) and self.filter.tells_headings_in(layout),
        )
        return task, members

    def training_example(self, record: Mapping[str, Any], position: int = 0) -> "Summarized":
        """Prepare one example for fitting."""
        from ..training.labelled import Read
        from ..training.refit import Summarized

        name = str(record.get("id", position))
        labels = checked_labels(name, record) if "developments" in record else None
        references = checked_references(name, record) if not labels or record.get("references") else []
        doc = run(self.nlp, record["new"], record.get("old") or None, stop_at=self)
        task, _ = self._task(doc, self.prepare(doc), self._budget(self.nlp), None)
        if not len(task.layout.words):
            raise InputError(f"example {name} has no text")
        layouts = list(map(preprocessor(self.nlp).layout_of, references))
        story, offsets = (
            str(record.get("story", name)),
            np.array([each.start_char for each in doc.spans[DOCUMENTS]]),
        )
        return Summarized(task, layouts, story, Read.of(task, offsets, labels, story) if labels else None)

    def fit(self, examples: Iterable[Mapping[str, Any]]) -> None:
        """Adapt the weights to examples with `new`, and with `references` or labelled sentences."""
        from ..training.refit import refit_filter, refit_summarizer

        prepared = [self.training_example(record, position) for position, record in enumerate(examples)]
        if not prepared:
            raise InputError("there are no examples to fit on")
        self.method, self.filter = (
            refit_summarizer(self.method, prepared),
            refit_filter(self.filter, prepared),
        )


def _describe(
    span: Span, sentence: int, member: Member, selection: Selection, layout: Layout
) -> dict[str, Any]:
    return {
        "document": member.id,
        "date": member.date,
        "link": member.link,
        "start": span.start_char - member.start,
        "end": span.end_char - member.start,
        "plain": one_line(layout.plain_texts[sentence]),
        "scores": {name: float(score[sentence]) for name, score in selection.scores.items()},
        "concepts": selection.concepts.get(sentence, {}),
    }
