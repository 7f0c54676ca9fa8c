"""Build the layout of documents from their text and tokens. No document's part depends on the others."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..arrays import Array, distinct, find, opens_run, run_sizes
from .cutting import cut
from .headings import find_headings
from .layout import Flag, Layout, Sentences, Words
from .lexicon import lexicon_for
from .paragraphs import Extent, find_paragraphs, unwrap
from .script import has_han, narrow
from .sentences import sentence_starts

_LANGUAGES_WITH_HAN_WORDS = ("zh", "ja", "ko")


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

    def __init__(self, text: str, starts: Array, ends: Array) -> None:
        self.documents: list[_Document] = []
        anchors: list[Extent] = []
        size = 0
        for start, end in zip(starts.tolist(), ends.tolist()):
            own_text, paragraphs, firsts, n_lines = narrow(text[start:end]), [], [], 0
            for lines in find_paragraphs(own_text):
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


def build_layout(
    text: str, tokens: Tokens, firsts: Array, given_starts: Sequence[Array | None], lang: str
) -> Layout:
    """Lay out the documents of `text` that open at the tokens `firsts`.

    `given_starts` are, for each document, the offsets of sentences that the caller has found already. They
    stand in for our own, except that a paragraph always opens a sentence.
    """
    if not len(firsts):
        nothing, no = np.zeros(0, dtype=np.int64), np.zeros(0, dtype=bool)
        words = Words(nothing, nothing, tokens.term, tokens.flags, nothing, no)
        return Layout(text, Sentences(nothing, nothing, no, no, nothing), words)
    # The first line's indent tells nothing, so a document starts at its first token.
    flow = _Flow(text, tokens.start[firsts], np.maximum.reduceat(tokens.end, firsts))
    sentences = _sentences(flow, tokens, firsts, given_starts, lang)
    is_per_character = np.maximum.reduceat(tokens.end - tokens.start, firsts) == 1
    is_recut = is_per_character | [_is_chinese_cut_badly(document, lang) for document in flow.documents]
    if is_recut.any():
        own = flow.tokenize([flow.documents[i] for i in is_recut.nonzero()[0]], lang)
        is_kept = ~is_recut.repeat(run_sizes(firsts, len(tokens.start)))
        places = own.start.searchsorted(tokens.start[is_kept])
        tokens = (
            Tokens(*(np.insert(a, places, b[is_kept]) for a, b in zip(own, tokens))) if len(places) else own
        )
    return Layout(text, sentences, _words(tokens, sentences))


def _is_chinese_cut_badly(document: _Document, lang: str) -> bool:
    is_at_risk = document.is_wrapped or lang not in _LANGUAGES_WITH_HAN_WORDS
    return is_at_risk and any(not text.isascii() and has_han(text) for text in document.paragraphs)


def with_jieba_words(layout: Layout, lang: str) -> Layout:
    """Return a layout with our own words in place of its tokenizer's."""
    sentences, edges = layout.sentences, layout.document_edges
    flow = _Flow(layout.text, sentences.start[edges[:-1]], sentences.end[edges[1:] - 1])
    return Layout(layout.text, sentences, _words(flow.tokenize(flow.documents, lang), sentences))


def _sentences(
    flow: _Flow, tokens: Tokens, firsts: Array, given_starts: Sequence[Array | None], lang: str
) -> Sentences:
    kinds: list[int] = []
    found: list[int] = []
    for document, given in zip(flow.documents, given_starts):
        own_kinds = find_headings(document.paragraphs)
        kinds += own_kinds
        if given is None:
            found += [
                first + start
                for first, paragraph, kind in zip(document.starts, document.paragraphs, own_kinds)
                if not kind
                for start in sentence_starts(paragraph, lang)[1:]
            ]
    starts = np.concatenate([flow.restore(found), *(given for given in given_starts if given is not None)])
    # A Span cannot start inside a token, so such a boundary moves to the next token.
    paragraph_starts = flow.restore([start for document in flow.documents for start in document.starts])
    openings = distinct(np.concatenate([firsts, tokens.start.searchsorted(paragraph_starts)]))
    rows = distinct(np.concatenate([openings, tokens.start.searchsorted(starts), [len(tokens.start)]]))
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
