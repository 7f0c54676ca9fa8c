"""Read a Doc into a layout, once, for all components."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from ..arrays import Array
from ..documents import BATCH_ITEMS, batches
from ..text.build import Tokens, build_layout
from ..text.layout import Flag, Layout
from .forms import forms_for
from .results import DOCUMENTS

COLUMNS = [ORTH, SPACY, SENT_START]
_BATCH_TOKENS = 20_000
"""Docs are read together up to about this size, past which the arrays outgrow the processor's cache."""
_NO_START = np.iinfo(np.uint64).max  # spaCy's -1


@dataclass
class Analysis:
    layout: Layout
    token_starts: Array
    edges: list[int]
    """The tokens at which members meet, from 0 to the length of the Doc."""
    columns: Array
    """What was read from the Doc, to tell when it has changed."""

    def spans(self, doc: Doc, starts: Array, ends: Array, label: str = "") -> list[Span]:
        """Return the shortest spans that hold these character ranges."""
        firsts = (self.token_starts.searchsorted(starts, side="right") - 1).tolist()
        lasts = self.token_starts.searchsorted(ends).tolist()
        key = doc.vocab.strings.add(label)
        return [Span(doc, first, last, key) for first, last in zip(firsts, lasts)]


class Batch(NamedTuple):
    """Docs laid end to end, so that an algorithm pays its fixed costs once for them all."""

    whole: Analysis
    offsets: Array
    """The characters at which the Docs meet, from 0 to the length of the whole."""
    parts: list[Analysis]


_analyses: WeakKeyDictionary[Doc, Analysis] = WeakKeyDictionary()


def _table(doc: Doc) -> tuple[Array, list[int]]:
    inner = {edge for member in doc.spans.get(DOCUMENTS, ()) for edge in (member.start, member.end)}
    return doc.to_array(COLUMNS).reshape(-1, len(COLUMNS)), [0, *sorted(inner - {0, len(doc)}), len(doc)]


def analyze(doc: Doc) -> Analysis:
    """Return the Doc's analysis. It is redone only if tokens, sentences or members have changed."""
    columns, edges = _table(doc)
    analysis = _analyses.get(doc)
    if analysis is None or analysis.edges != edges or not np.array_equal(analysis.columns, columns):
        analysis = _analyses[doc] = read_tokens(doc.vocab.strings, doc.vocab.lang, columns, edges)
    return analysis


def doc_batches(docs: Iterable[Doc], most: int = BATCH_ITEMS) -> Iterator[list[Doc]]:
    """Group Docs into batches that can be read together: each of one vocab, and not too large."""
    for _, run in groupby(docs, lambda doc: doc.vocab):
        yield from batches(run, len, _BATCH_TOKENS, most)


def analyze_together(docs: Sequence[Doc]) -> Batch:
    """Analyze one or more Docs of one vocab. Each gets the analysis that it would get alone."""
    if len(docs) == 1:
        whole = analyze(docs[0])
        return Batch(whole, np.array([0, len(whole.layout.text)]), [whole])
    tables, bounds = [_table(doc) for doc in docs], [0, *accumulate(map(len, docs))]
    edges = [first + edge for first, (_, own) in zip(bounds, tables) for edge in own[:-1]]
    whole = read_tokens(
        docs[0].vocab.strings,
        docs[0].vocab.lang,
        np.concatenate([table for table, _ in tables]),
        [*edges, bounds[-1]],
    )
    offsets = np.append(whole.token_starts, len(whole.layout.text))[bounds]
    for doc, table, (first, end), extent in zip(docs, tables, pairwise(bounds), pairwise(offsets.tolist())):
        starts = whole.token_starts[first:end] - extent[0]
        _analyses[doc] = Analysis(whole.layout.excerpt(*extent), starts, table[1], table[0])
    return Batch(whole, offsets, [_analyses[doc] for doc in docs])


def read_tokens(strings: StringStore, lang: str | None, columns: Array, edges: list[int]) -> Analysis:
    """Analyze a table of tokens with the columns `COLUMNS`."""
    spaces, marks, lang = columns[:, 1].astype(np.int64), columns[:, 2], lang or ""
    text, sizes, term, flags = forms_for(lang).read(columns[:, 0], spaces, strings)
    end = (sizes + spaces).cumsum() - spaces
    start = end - sizes
    solid = (flags != Flag.SPACE).nonzero()[0]
    rows = solid.searchsorted(edges)
    members = (rows[:-1] < rows[1:]).nonzero()[0]
    given = [
        start[first:last][marks[first:last] == 1] if _has_sentences(marks, first, last) else None
        for first, last in (edges[member : member + 2] for member in members.tolist())
    ]
    tokens = Tokens(start[solid], end[solid], term[solid], flags[solid])
    return Analysis(build_layout(text, tokens, rows[members], given, lang), start, edges, columns)


def _has_sentences(marks: Array, first: int, last: int) -> bool:
    return bool(np.count_nonzero(marks[first + 1 : last]))


def mark_structure(doc: Doc, analysis: Analysis, *, sentences: bool) -> None:
    """Give a Doc the members and (if asked) the sentence boundaries that it lacks."""
    if DOCUMENTS not in doc.spans:
        doc.spans[DOCUMENTS] = [doc[:]]
    marks, found = analysis.columns[:, 2], analysis.layout.sentences
    bare = [(a, b) for a, b in pairwise(analysis.edges) if a < b and not _has_sentences(marks, a, b)]
    if sentences and bare:
        own = np.full(len(marks), _NO_START)
        own[analysis.token_starts.searchsorted(found.start[~found.opens_document])] = 1
        for first, last in bare:
            marks[first], marks[first + 1 : last] = 1, own[first + 1 : last]
        doc.from_array([SENT_START], cast(Any, marks.copy()))


def leaves_sentences_to_us(nlp: Language, name: str) -> bool:
    """Tell whether no later component finds sentences. A parser would be bound by our boundaries."""
    names = nlp.pipe_names
    later = names[names.index(name) + 1 :] if name in names else []
    metas = [nlp.get_pipe_meta(other) for other in later]
    return not any("token.is_sent_start" in meta.assigns and "doc.sents" in meta.assigns for meta in metas)
