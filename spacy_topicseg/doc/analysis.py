"""Read a Doc into a layout, once, for all components."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple, cast
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import DEP, ORTH, SENT_START, SPACY
from spacy.strings import StringStore
from spacy.tokens import Doc, Span

from ..novelty.counts import Counts
from ..text.blocks import Block, shifted
from ..text.build import Tokens, build_layout
from ..text.layout import Flag, Layout
from ..text.lexicon import lexicon_for
from ..text.tokenizers import user_words_of
from ..util.arrays import Array, classes, opens_run
from ..util.batches import BATCH_ITEMS, batches
from .documents import member_details
from .results import DOCUMENTS, group, store, stored

COLUMNS = [ORTH, SPACY, SENT_START, DEP]
BATCH_TOKENS = 20_000
"""Docs are read together up to about this size, past which the arrays outgrow the processor's cache."""
Structure = list[tuple[int, Sequence[Sequence[Any]]]]
"""For each member with blocks: its first token, and its blocks as they are stored."""


@dataclass
class Analysis:
    layout: Layout
    token_starts: Array
    """`(tokens,)`"""
    edges: list[int]
    """The tokens at which members meet, from 0 to the length of the Doc."""
    columns: Array
    """`(tokens, COLUMNS)`: what was read from the Doc, to tell when it has changed."""
    structure: Structure = field(default_factory=list)

    @cached_property
    def counts(self) -> Counts:
        return Counts.of(self.layout)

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
    inner = {edge for member in group(doc, DOCUMENTS) for edge in (member.start, member.end)}
    return token_table(doc), [0, *sorted(inner - {0, len(doc)}), len(doc)]


def _structure(doc: Doc) -> Structure:
    members = stored(doc, DOCUMENTS).get("members", ())
    if not any("blocks" in details for details in members):
        return []
    return [(span.start, details["blocks"]) for span, details in member_details(doc) if "blocks" in details]


def token_table(doc: Doc) -> Array:
    """Return `(tokens, COLUMNS)`."""
    table = doc.to_array(COLUMNS).reshape(-1, len(COLUMNS))
    marks, is_parsed = table[:, 2], table[:, 3] != 0
    if is_parsed.any() and not is_parsed.all():
        # Beside a parse, spaCy takes unparsed text to open no sentence, and so joins it to the one before.
        opens = opens_run(is_parsed)
        run = opens.cumsum()
        is_lost = ~is_parsed & (np.bincount(run, (marks == 1) & ~opens)[run] == 0)
        marks[is_lost] = opens[is_lost]
    return table


def analyze(doc: Doc) -> Analysis:
    """Return the Doc's analysis. It is redone only if tokens, sentences or members have changed."""
    (columns, edges), structure = _table(doc), _structure(doc)
    analysis = _analyses.get(doc)
    if (
        analysis is None
        or (analysis.edges, analysis.structure) != (edges, structure)
        or not np.array_equal(analysis.columns, columns)
    ):
        analysis = _analyses[doc] = read_tokens(
            doc.vocab.strings, doc.vocab.lang, columns, edges, structure, user_words_of(doc.vocab)
        )
    return analysis


def forget(doc: Doc) -> None:
    """Free a finished Doc's analysis, which is larger than the Doc. It is redone if it is needed."""
    _analyses.pop(doc, None)


def doc_batches(docs: Iterable[Doc], most: int = BATCH_ITEMS) -> Iterator[list[Doc]]:
    """Group Docs into batches that can be read together: each of one vocab, and not too large."""
    for _, run in groupby(docs, lambda doc: doc.vocab):
        yield from batches(run, len, BATCH_TOKENS, most)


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
        [(first + token, blocks) for first, doc in zip(bounds, docs) for token, blocks in _structure(doc)],
        user_words_of(docs[0].vocab),
    )
    offsets = np.append(whole.token_starts, len(whole.layout.text))[bounds]
    for doc, table, (first, end), extent in zip(docs, tables, pairwise(bounds), pairwise(offsets.tolist())):
        starts = whole.token_starts[first:end] - extent[0]
        _analyses[doc] = Analysis(whole.layout.excerpt(*extent), starts, table[1], table[0], _structure(doc))
    return Batch(whole, offsets, [_analyses[doc] for doc in docs])


def read_tokens(
    strings: StringStore,
    lang: str | None,
    columns: Array,
    edges: list[int],
    structure: Structure | None = None,
    user_words: str = "",
) -> Analysis:
    """Analyze a table of tokens with the columns `COLUMNS`."""
    spaces, marks = columns[:, 1].astype(np.int64), columns[:, 2].view(np.int64)
    # `doc.text` would make a Python object of every token, so each distinct form is looked up once.
    orths, kind = classes(columns[:, 0])
    forms = [strings[orth] for orth in orths.tolist()]
    written = np.array([*forms, *(form + " " for form in forms)], dtype=object)
    text = "".join(written[kind + len(forms) * spaces].tolist())
    sizes = np.fromiter(map(len, forms), np.int64, len(forms))[kind]
    term, flags = (column[kind] for column in lexicon_for(lang or "").describe(forms))
    end = (sizes + spaces).cumsum() - spaces
    start = end - sizes
    solid = (flags != Flag.SPACE).nonzero()[0]
    rows = solid.searchsorted(edges)
    # A sentence that opens with white space opens, for us, at its first other token.
    given = np.append(marks[solid], 0)
    given[solid.searchsorted((marks == 1).nonzero()[0])] = 1
    tokens = Tokens(start[solid], end[solid], term[solid], flags[solid])
    blocks: list[Block] = []
    for token, own in structure or ():
        blocks += shifted((Block(*row) for row in own), int(start[token])) if token < len(start) else ()
    layout = build_layout(
        text, tokens, rows[:-1][rows[:-1] < rows[1:]], given[:-1], lang or "", blocks, user_words
    )
    return Analysis(layout, start, edges, columns, structure or [])


def mark_structure(doc: Doc, analysis: Analysis, *, sentences: bool) -> None:
    """Give a Doc the members and (if asked) the sentence boundaries that it lacks."""
    members = member_details(doc) or [(doc[:], dict.fromkeys(("id", "date", "title")))]
    if len(members) != len(doc.spans.get(DOCUMENTS, ())):
        store(doc, DOCUMENTS, [span for span, _ in members], members=[details for _, details in members])
    marks, found = analysis.columns[:, 2].view(np.int64), analysis.layout.sentences
    is_open = marks == 0
    if sentences and is_open.any():
        marks[[edge for edge in analysis.edges if edge < len(marks)]] = 1
        firsts = analysis.token_starts.searchsorted(found.start)
        # Skip a sentence that is open already, at the white space before it.
        n_opened = np.append(0, (marks == 1).cumsum())
        gaps = np.append(0, analysis.token_starts.searchsorted(found.end))[:-1]
        marks[firsts[is_open[firsts] & (n_opened[firsts] == n_opened[gaps])]] = 1
        marks[marks == 0] = -1
        doc.from_array([SENT_START], cast(Any, analysis.columns[:, 2].copy()))
