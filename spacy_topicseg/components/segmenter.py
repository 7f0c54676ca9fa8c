"""The `paragraph_segmenter` component."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer

from ..doc.analysis import Analysis, analyze, doc_batches
from ..doc.long_tokens import without_long_tokens
from ..doc.results import PARAGRAPHS, store
from ..errors import InputError
from ..segmentation.cohesion.method import Cohesion
from ..segmentation.keywords import Keyness
from ..segmentation.method import SegmentationMethod
from ..segmentation.split import Splitter
from ..text.background import Background, shipped_background
from ..text.build import with_jieba_words
from ..text.layout import Layout
from ..text.lexicon import with_version_1_terms
from ..util.arrays import Array, run_sizes
from .base import MethodComponent, preprocessor
from .scorer import topic_starts

if TYPE_CHECKING:
    from ..training.cohesion import FineTuner

_LAST_PAUSE = re.compile(r".*[,;:，；：、]", re.DOTALL)


class Topics(NamedTuple):
    """One Doc's topics, each with a character offset."""

    analysis: Analysis
    starts: Array
    confidence: list[float]
    keywords: list[list[str]]


class ParagraphSegmenter(MethodComponent):
    """Writes paragraphs and topics to `doc.spans`."""

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: SegmentationMethod,
        splitter: Splitter,
        spans_key: str,
        scorer: Callable | None,
    ) -> None:
        super().__init__(nlp, name, method, spans_key)
        self.splitter = splitter
        self.scorer = scorer
        self.cfg = {"topics_key": spans_key}  # `Pipe.score` hands this to the scorer.
        self._tuner: FineTuner | None = None

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated([doc])[0]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128, **keywords: Any) -> Iterator[Doc]:
        if keywords or self.splitter.n_topics:  # These can fail for one Doc, and not for its neighbours.
            yield from super().pipe(stream, **keywords)
            return
        for docs in doc_batches(stream, batch_size):
            try:
                docs = self._annotated(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    @property
    def background(self) -> Background:
        """The method's own frequency tables, such as those refitted on a third language."""
        is_usable = hasattr(self.method, "background") and not getattr(self.method, "has_version_1_terms", 0)
        return self.method.background if is_usable else shipped_background()

    def _annotated(self, docs: list[Doc]) -> list[Doc]:
        if cap := self.splitter.max_length:
            docs = [without_long_tokens(doc, cap) for doc in docs]
        self.set_annotations(docs, self.predict(docs))
        return docs

    def predict(self, docs: Sequence[Doc]) -> list[Topics]:
        """Segment Docs together. Each gets the result that it would get alone."""
        whole, offsets, parts = self.prepare_together(docs)
        starts, confidence = self._split(whole, self.pipeline_of(docs[0]))
        keywords = Keyness.of(whole.layout, starts, offsets, self.background).keywords()
        rows = starts.searchsorted(offsets).tolist()
        return [
            Topics(analysis, starts[first:end] - offset, confidence[first:end], keywords[first:end])
            for analysis, offset, (first, end) in zip(parts, offsets, pairwise(rows))
        ]

    def set_annotations(self, docs: Sequence[Doc], topics: Sequence[Topics]) -> None:
        for doc, own in zip(docs, topics):
            self._write(doc, *own)

    def _write(
        self, doc: Doc, analysis: Analysis, starts: Array, confidence: list[float], keywords: list[list[str]]
    ) -> None:
        sentences, ends = analysis.layout.sentences, _ends(analysis.layout, starts)
        firsts = sentences.opens_paragraph.nonzero()[0]
        paragraphs = analysis.spans(doc, sentences.start[firsts], np.maximum.reduceat(sentences.end, firsts))
        store(doc, PARAGRAPHS, paragraphs, min_count=getattr(self.method, "min_count", 1))
        store(
            doc,
            self.spans_key,
            analysis.spans(doc, starts, np.array(ends, dtype=np.int64), self.spans_key),
            starts=starts.tolist(),
            ends=ends,
            confidence=confidence,
            keywords=keywords,
        )

    def fit(self, documents: Iterable[Sequence[str | Sequence[str]]]) -> None:
        """Adapt the weights. A document is a list of topics, each a text or a list of paragraphs."""
        from ..training.refit import refit_segmenter
        from ..training.samples import Segmented

        segmented = [Segmented.checked(str(index), topics) for index, topics in enumerate(documents)]
        if not segmented:
            raise InputError("there are no documents to fit on")

        def read(text: str) -> Layout:
            return self.as_fitted(preprocessor(self.nlp).layout_of(text), self.nlp)

        self.method = refit_segmenter(self.method, segmented, self.splitter.granularity, read)

    @property
    def is_trainable(self) -> bool:
        return isinstance(self.method, Cohesion)

    @property
    def model(self) -> Model | None:
        """The thinc model that `update` is training, if it has begun."""
        return self._tuner.trainer.model if self._tuner and self._tuner.method is self.method else None

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the references' topics, at this granularity. One that has none is passed over."""
        losses = {} if losses is None else losses
        if not self.is_trainable:
            return losses
        losses.setdefault(self.name, 0.0)
        labelled = [
            (
                self.as_fitted(analyze(each.predicted).layout, self.nlp),
                topic_starts(each.reference, self.spans_key),
            )
            for each in examples
            if self.spans_key in each.reference.spans
        ]
        if labelled:
            from ..training.cohesion import FineTuner

            if self._tuner is None or self.model is None:
                self._tuner = FineTuner(self.method, self.splitter.granularity)
            losses[self.name] += self._tuner.update(labelled, drop)
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self._tuner and self.model:
            self.model.finish_update(sgd)
            self.method = self._tuner.refresh()

    def use_params(self, params: dict) -> Iterator[None]:
        """Use the optimizer's averages for a while. spaCy drives this as a plain generator."""
        if self._tuner is None or self.model is None:
            yield
            return
        with self.model.use_params(params):
            self.method = self._tuner.refresh()
            yield
        self.method = self._tuner.refresh()

    def as_fitted(self, layout: Layout, nlp: Language) -> Layout:
        """Tables are fitted on jieba's words. Cutting again costs little beside pkuseg."""
        if getattr(nlp.tokenizer, "segmenter", "char") != "char" and hasattr(self.method, "background"):
            return with_jieba_words(layout, "zh")
        return with_version_1_terms(layout) if getattr(self.method, "has_version_1_terms", False) else layout

    def _split(self, analysis: Analysis, nlp: Language) -> tuple[Array, list[float]]:
        """Return the offset and the confidence of each topic."""
        layout, sentences, cap = analysis.layout, analysis.layout.sentences, self.splitter.max_length
        if not len(sentences):
            return sentences.start, []
        inner = np.array(
            _cuts_inside_sentences(layout, analysis.token_starts, cap) if cap else [], dtype=np.int64
        )
        forced = run_sizes(inner.searchsorted(sentences.start[sentences.opens_document]), len(inner))
        firsts, confidence = self.splitter(self.method, self.as_fitted(layout, nlp), forced)
        starts = np.concatenate([sentences.start[firsts], inner])
        order = starts.argsort()
        # The last digits depend on the order of sums, and so on the batch.
        return starts[order], np.concatenate([confidence, 0 * inner])[order].round(6).tolist()


def find_segmenter(nlp: Language) -> ParagraphSegmenter | None:
    """Return the pipeline's first enabled segmenter."""
    return next((pipe for _, pipe in nlp.pipeline if isinstance(pipe, ParagraphSegmenter)), None)


def _ends(layout: Layout, starts: Array) -> list[int]:
    """Return where each topic ends: at its last character that is not white space."""
    edges = [*starts.tolist(), len(layout.text)]
    return [start + len(layout.text[start:end].rstrip()) for start, end in zip(edges, edges[1:])]


def _cuts_inside_sentences(layout: Layout, token_starts: Array, cap: int) -> list[int]:
    """Cut each sentence that is over the cap between tokens, after a comma if there is a late one."""
    sentences, text, cuts = layout.sentences, layout.text, []
    too_long = sentences.end - sentences.start > cap
    for start, end in zip(sentences.start[too_long].tolist(), sentences.end[too_long].tolist()):
        while end - start > cap:
            pause = _LAST_PAUSE.match(text, start + cap // 2, start + cap)
            limit = pause.end() if pause else start + cap
            token = int(token_starts.searchsorted(limit + text[limit].isspace(), side="right")) - 1
            token = max(token, int(token_starts.searchsorted(start, side="right")))
            while text[token_starts[token]].isspace():
                token += 1
            start = int(token_starts[token])
            cuts.append(start)
    return cuts
