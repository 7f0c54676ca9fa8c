"""Read a Doc into layouts, once, for all components."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ..arrays import Array
from ..text.build import Tokens, build_layout
from ..text.layout import Flag, Layout
from ..text.lexicon import lexicon_for
from .results import DOCUMENTS

COLUMNS = [ORTH, SPACY, SENT_START]


@dataclass
class Analysis:
    members: list[Layout]
    """The layout of each document of a collection; a plain Doc has one."""
    token_starts: Array
    edges: list[int]
    """The tokens at which members meet, from 0 to the length of the Doc."""
    columns: Array
    """What was read from the Doc, to tell when it has changed."""

    @cached_property
    def layout(self) -> Layout:
        return Layout.join(self.members)

    def spans(self, doc: Doc, starts: Array, ends: Array, label: str = "") -> list[Span]:
        """Return the shortest spans that hold these character ranges."""
        firsts = (self.token_starts.searchsorted(starts, side="right") - 1).tolist()
        lasts = self.token_starts.searchsorted(ends).tolist()
        key = doc.vocab.strings.add(label)
        return [Span(doc, first, last, key) for first, last in zip(firsts, lasts)]


_analyses: WeakKeyDictionary[Doc, Analysis] = WeakKeyDictionary()


def analyze(doc: Doc) -> Analysis:
    """Return the Doc's analysis. It is redone only if tokens, sentences or members have changed."""
    columns = doc.to_array(COLUMNS).reshape(-1, len(COLUMNS))
    inner = {edge for member in doc.spans.get(DOCUMENTS, ()) for edge in (member.start, member.end)}
    edges = [0, *sorted(inner - {0, len(doc)}), len(doc)]
    analysis = _analyses.get(doc)
    if analysis is None or analysis.edges != edges or not np.array_equal(analysis.columns, columns):
        analysis = _analyses[doc] = read_tokens(doc.vocab, columns, edges)
    return analysis


def read_tokens(vocab: Vocab, columns: Array, edges: list[int]) -> Analysis:
    """Analyze a table of tokens with the columns `COLUMNS`."""
    orths, kind = np.unique(columns[:, 0], return_inverse=True)
    strings = vocab.strings
    forms = [strings[orth] for orth in orths.tolist()]
    spaces = columns[:, 1].astype(np.int64)
    # `doc.text` makes a Python object of every token, which costs more than the rest of this function.
    pieces = np.full((len(columns), 2), "", dtype=object)
    pieces[:, 0] = np.array(forms, dtype=object)[kind]
    pieces[spaces > 0, 1] = " "
    text = "".join(pieces.ravel().tolist())
    sizes = np.fromiter(map(len, forms), np.int64, len(forms))[kind]
    end = np.cumsum(sizes + spaces) - spaces
    start = end - sizes
    term, flags = (column[kind] for column in lexicon_for(vocab.lang or "").describe(forms))
    members = []
    for first, last in pairwise(edges):
        solid = first + (flags[first:last] != Flag.SPACE).nonzero()[0]
        marks = columns[first:last, 2]
        given = start[first:last][marks == 1] if marks[1:].any() else None
        tokens = Tokens(start[solid], end[solid], term[solid], flags[solid])
        members.append(build_layout(text, tokens, given, vocab.lang or ""))
    return Analysis(members, start, edges, columns)


def annotate_structure(doc: Doc, *, sentences: bool) -> Analysis:
    """Analyze a Doc, and give it the members and (if asked) the sentence boundaries that it lacks."""
    analysis = analyze(doc)
    if DOCUMENTS not in doc.spans:
        doc.spans[DOCUMENTS] = [doc[:]]
    marks = analysis.columns[:, 2]
    if sentences and not all(marks[first + 1 : last].any() for first, last in pairwise(analysis.edges)):
        for member, (first, last) in zip(analysis.members, pairwise(analysis.edges)):
            if first < last and not marks[first + 1 : last].any():
                marks[first:last] = np.iinfo(np.uint64).max  # spaCy's -1: not a start
                marks[[first, *analysis.token_starts.searchsorted(member.sentences.start[1:])]] = 1
        doc.from_array([SENT_START], cast(Any, marks.copy()))
    return analysis


def leaves_sentences_to_us(nlp: Language, name: str) -> bool:
    """Tell whether no later component finds sentences. A parser would be bound by our boundaries."""
    names = nlp.pipe_names
    later = names[names.index(name) + 1 :] if name in names else []
    metas = [nlp.get_pipe_meta(other) for other in later]
    return not any("token.is_sent_start" in meta.assigns and "doc.sents" in meta.assigns for meta in metas)
