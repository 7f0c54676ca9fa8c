"""Build the layout of documents from their text and tokens. No document's part depends on the others."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..lang import rules_for
from ..lang.jieba import cut
from ..lang.script import has_han, narrow
from ..util.arrays import Array, distinct, find, opens_run, run_sizes
from .headings import find_headings
from .layout import Flag, Layout, Sentences, Words
from .lexicon import lexicon_for
from .paragraphs import Extent, find_paragraphs, unwrap
from .sentences import sentence_starts


class Tokens(NamedTuple):
    """A row for each token that is not white space."""

    start: Array
    end: Array
    term: Array
    flags: Array


class _Document(NamedTuple):
    paragraphs: list[str]
    starts: list[int]  # of the paragraphs, in the flow
    is_wrapped: bool


class _Flow:
    """Documents with each paragraph on one line, and the way back to the offsets of their text."""

    def __init__(self, text: str, starts: Array, ends: Array, lang: str) -> None:
        self.documents: list[_Document] = []
        anchors: list[Extent] = []
        size = 0
        for start, end in zip(starts.tolist(), ends.tolist()):
            own_text, paragraphs, firsts, n_lines = narrow(text[start:end]), [], [], 0
            for lines in find_paragraphs(own_text, rules_for(lang)):
                paragraph, own_anchors = unwrap(own_text, lines)
                paragraphs.append(paragraph)
                firsts.append(size)
                anchors += [(size + here, start + there) for here, there in own_anchors]
                size += len(paragraph) + 1
                n_lines += len(lines)
            self.documents.append(_Document(paragraphs, firsts, n_lines > len(paragraphs)))
        self._here, self._there = np.array(anchors, dtype=np.int64).reshape(-1, 2).T

    def restore(self, offsets: Array | list[int]) -> Array:
        offsets = np.asarray(offsets, dtype=np.int64)
        line = self._here.searchsorted(offsets, side="right") - 1
        return offsets + (self._there - self._here)[line]

    def tokenize(self, documents: Sequence[_Document], lang: str) -> Tokens:
        cuts = [cut("\n".join(document.paragraphs)) for document in documents]
        pieces, counts = list(chain.from_iterable(cuts)), np.array(list(map(len, cuts)))
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        term, flags = lexicon_for(lang).describe(pieces)
        start = sizes.cumsum() - sizes
        start += ([document.starts[0] for document in documents] - start[counts.cumsum() - counts]).repeat(
            counts
        )
        solid = flags != Flag.SPACE
        start, last = start[solid], (start + sizes - 1)[solid]
        return Tokens(self.restore(start), self.restore(last) + 1, term[solid], flags[solid])


def build_layout(text: str, tokens: Tokens, firsts: Array, given: Array, lang: str) -> Layout:
    """Lay out the documents of `text` that open at the tokens `firsts`.

    `given` has 1 for each token that is known to open a sentence, -1 for one that is known not to, and 0
    where that is left to us. A paragraph always opens a sentence.
    """
    if not len(firsts):
        nothing, no = np.zeros(0, dtype=np.int64), np.zeros(0, dtype=bool)
        words = Words(nothing, nothing, tokens.term, tokens.flags, nothing, no)
        return Layout(text, Sentences(nothing, nothing, no, no, nothing), words, lang)
    # The first line's indent tells nothing, so a document starts at its first token.
    flow = _Flow(text, tokens.start[firsts], np.maximum.reduceat(tokens.end, firsts), lang)
    sentences = _sentences(flow, tokens, firsts, given, lang)
    is_per_character = np.maximum.reduceat(tokens.end - tokens.start, firsts) == 1
    is_recut = is_per_character | [_is_chinese_cut_badly(document, lang) for document in flow.documents]
    if is_recut.any():
        own = flow.tokenize([flow.documents[i] for i in is_recut.nonzero()[0]], lang)
        is_kept = ~is_recut.repeat(run_sizes(firsts, len(tokens.start)))
        places = own.start.searchsorted(tokens.start[is_kept])
        tokens = (
            Tokens(*(np.insert(a, places, b[is_kept]) for a, b in zip(own, tokens))) if len(places) else own
        )
    return Layout(text, sentences, _words(tokens, sentences), lang)


def _is_chinese_cut_badly(document: _Document, lang: str) -> bool:
    is_at_risk = document.is_wrapped or not rules_for(lang).cuts_han
    return is_at_risk and any(not text.isascii() and has_han(text) for text in document.paragraphs)


def with_jieba_words(layout: Layout, lang: str) -> Layout:
    """Return a layout with our own words in place of its tokenizer's."""
    sentences, edges = layout.sentences, layout.document_edges
    flow = _Flow(layout.text, sentences.start[edges[:-1]], sentences.end[edges[1:] - 1], lang)
    return Layout(layout.text, sentences, _words(flow.tokenize(flow.documents, lang), sentences), layout.lang)


def _sentences(flow: _Flow, tokens: Tokens, firsts: Array, given: Array, lang: str) -> Sentences:
    kinds: list[int] = []
    found: list[int] = []
    for document, is_open in zip(flow.documents, np.logical_or.reduceat(given == 0, firsts)):
        own_kinds = find_headings(document.paragraphs, rules_for(lang))
        kinds += own_kinds
        if is_open:
            found += [
                first + start
                for first, paragraph, kind in zip(document.starts, document.paragraphs, own_kinds)
                if not kind
                for start in sentence_starts(paragraph, lang)[1:]
            ]
    # A Span cannot start inside a token, so such a boundary moves to the next token.
    own = tokens.start.searchsorted(flow.restore(found))
    starts = np.append(own[given.take(own, mode="clip") == 0], (given == 1).nonzero()[0])
    paragraph_starts = flow.restore([start for document in flow.documents for start in document.starts])
    openings = distinct(np.concatenate([firsts, tokens.start.searchsorted(paragraph_starts)]))
    rows = distinct(np.concatenate([openings, starts, [len(tokens.start)]]))
    start, end = tokens.start[rows[:-1]], tokens.end[rows[1:] - 1]
    return Sentences(
        start=start,
        end=end,
        opens_paragraph=find(openings, rows[:-1])[1],
        opens_document=find(firsts, rows[:-1])[1],
        heading=np.array(kinds)[paragraph_starts.searchsorted(tokens.end[rows[:-1]]) - 1],
    )


def _words(tokens: Tokens, sentences: Sentences) -> Words:
    rows = (tokens.flags & Flag.WORD).nonzero()[0]
    start = tokens.start[rows]
    sizes = run_sizes(start.searchsorted(sentences.start), len(start))
    sentence = np.arange(len(sentences)).repeat(sizes)
    opens_phrase = opens_run((tokens.flags == Flag.PUNCTUATION).cumsum()[rows] + sentence)
    return Words(start, tokens.end[rows], tokens.term[rows], tokens.flags[rows], sentence, opens_phrase)
