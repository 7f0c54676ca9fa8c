"""Build the layout of documents from their text and tokens. No document's part depends on the others."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from ..lang import rules_for
from ..lang.jieba import cut
from ..lang.script import has_han, narrow
from ..util.arrays import Array, before, distinct, find, opens_run, run_sizes
from .blocks import Block, between, markup_of, shifted, stands_apart
from .headings import find_headings
from .layout import Flag, Layout, Sentences, Words
from .lexicon import lexicon_for
from .paragraphs import Extent, find_paragraphs, unwrap
from .sentences import sentence_starts
from .structure import Paragraph, block_headings, block_paragraphs, plain_blocks

_letter_in = re.compile(r"[^\W_]").search
_in_a_dotted_name = re.compile(r"(?<=[a-z]\.)[A-Z]").match
"""As in "http.Server". Only in plain text is it likelier that a crawler has lost a space."""


class Tokens(NamedTuple):
    """A row for each token that is not white space."""

    start: Array
    end: Array
    term: Array
    flags: Array

    @classmethod
    def of_jieba(cls, texts: Sequence[str], starts: Sequence[int], lang: str, user_words: str) -> "Tokens":
        """Cut texts that stand at these offsets."""
        cuts = [cut(text, user_words) for text in texts]
        pieces, counts = list(chain.from_iterable(cuts)), list(map(len, cuts))
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        term, flags = lexicon_for(lang).describe(pieces)
        gaps = np.subtract(starts, [0, *accumulate(map(len, texts[:-1]))])
        end, solid = sizes.cumsum() + gaps.repeat(counts), flags != Flag.SPACE
        return cls((end - sizes)[solid], end[solid], term[solid], flags[solid])


class _Document(NamedTuple):
    paragraphs: list[str]
    starts: list[int]  # of the paragraphs, in the flow
    is_wrapped: bool
    structure: Sequence[Paragraph] = ()  # of a document with blocks
    offset: int = 0


class _Flow:
    """Documents with each paragraph on one line, and the way back to the offsets of their text."""

    def __init__(self, text: str, starts: Array, ends: Array, lang: str, blocks: Sequence[Block]) -> None:
        self.documents: list[_Document] = []
        self.blocks: list[Block] = []
        anchors: list[Extent] = []
        size = 0
        for start, end in zip(starts.tolist(), ends.tolist()):
            own_text, paragraphs, firsts, n_lines = narrow(text[start:end]), [], [], 0
            own_blocks = _clipped(blocks, start, end) or plain_blocks(own_text, rules_for(lang))
            if own_blocks:
                self.blocks += shifted(own_blocks, start)
                structure = list(block_paragraphs(own_text, own_blocks, rules_for(lang)))
                unwrapped = [(each.text, each.anchors) for each in structure]
            else:
                structure = []
                unwrapped = [unwrap(own_text, lines) for lines in find_paragraphs(own_text, rules_for(lang))]
            for paragraph, own_anchors in unwrapped:
                paragraphs.append(paragraph)
                firsts.append(size)
                anchors += [(size + here, start + there) for here, there in own_anchors]
                size += len(paragraph) + 1
                n_lines += len(own_anchors)
            self.documents.append(_Document(paragraphs, firsts, n_lines > len(paragraphs), structure, start))
        self._here, self._there = np.array(anchors, dtype=np.int64).reshape(-1, 2).T

    def restore(self, offsets: Array | list[int]) -> Array:
        offsets = np.asarray(offsets, dtype=np.int64)
        line = self._here.searchsorted(offsets, side="right") - 1
        return offsets + (self._there - self._here)[line]

    def tokenize(self, documents: Sequence[_Document], lang: str, user_words: str = "") -> Tokens:
        texts, starts = (
            ["\n".join(each.paragraphs) for each in documents],
            [each.starts[0] for each in documents],
        )
        tokens = Tokens.of_jieba(texts, starts, lang, user_words)
        return tokens._replace(start=self.restore(tokens.start), end=self.restore(tokens.end - 1) + 1)


def _clipped(blocks: Sequence[Block], start: int, end: int) -> Sequence[Block]:
    """Return a document's blocks, with offsets in it."""
    own = shifted(between(blocks, start, end), -start) if blocks else ()
    return [block._replace(end=end - start) if block.end > end - start else block for block in own]


def _is_markup(offsets: Array, markup: Sequence[Block]) -> Array:
    edges = np.array([edge for block in markup for edge in block[:2]])
    return edges.searchsorted(offsets, side="right") % 2 == 1


def build_layout(
    text: str,
    tokens: Tokens,
    firsts: Array,
    given: Array,
    lang: str,
    blocks: Sequence[Block] = (),
    user_words: str = "",
) -> Layout:
    """Lay out the documents of `text` that open at the tokens `firsts`.

    `given` has 1 for each token that is known to open a sentence, -1 for one that is known not to, and 0
    where that is left to us. A paragraph always opens a sentence. No block starts in white space.
    """
    if not len(firsts):
        nothing, no = np.zeros(0, dtype=np.int64), np.zeros(0, dtype=bool)
        words = Words(nothing, nothing, tokens.term, tokens.flags, nothing, no)
        return Layout(text, Sentences(nothing, nothing, no, no, nothing, no), words, lang)
    # The first line's indent tells nothing, so a document starts at its first token.
    flow = _Flow(text, tokens.start[firsts], np.maximum.reduceat(tokens.end, firsts), lang, blocks)
    if markup := markup_of(flow.blocks):  # A parser is misled by markup, so we decide in and after it.
        is_markup = _is_markup(tokens.start, markup)
        given = given * ~(is_markup | before(is_markup))
    sentences = _sentences(flow, text, tokens, firsts, given, lang)
    is_per_character = np.maximum.reduceat(tokens.end - tokens.start, firsts) == 1
    is_recut = is_per_character | [_is_chinese_cut_badly(document, lang) for document in flow.documents]
    if is_recut.any():
        own = flow.tokenize([flow.documents[i] for i in is_recut.nonzero()[0]], lang, user_words)
        is_kept = ~is_recut.repeat(run_sizes(firsts, len(tokens.start)))
        places = own.start.searchsorted(tokens.start[is_kept])
        tokens = (
            Tokens(*(np.insert(a, places, b[is_kept]) for a, b in zip(own, tokens))) if len(places) else own
        )
    return Layout(text, sentences, _words(tokens, sentences, flow.blocks), lang, tuple(flow.blocks))


def _is_chinese_cut_badly(document: _Document, lang: str) -> bool:
    is_at_risk = document.is_wrapped or not rules_for(lang).cuts_han
    return is_at_risk and any(not text.isascii() and has_han(text) for text in document.paragraphs)


def with_jieba_words(layout: Layout, lang: str) -> Layout:
    """Return a layout with our own words in place of its tokenizer's."""
    sentences, edges = layout.sentences, layout.document_edges
    flow = _Flow(layout.text, sentences.start[edges[:-1]], sentences.end[edges[1:] - 1], lang, layout.blocks)
    return replace(layout, words=_words(flow.tokenize(flow.documents, lang), sentences, layout.blocks))


def _tokens_at(offsets: Array, tokens: Tokens, text: str) -> Array:
    """Return the token that opens a sentence at each offset. A Span cannot start inside a token.

    Such a token goes with the sentence before, unless all its letters lie after the offset.
    """
    rows = tokens.start.searchsorted(offsets)
    for each in ((rows > 0) & (offsets < tokens.end[rows - 1])).nonzero()[0].tolist():
        letter = _letter_in(text, tokens.start[rows[each] - 1], tokens.end[rows[each] - 1])
        rows[each] -= letter is not None and letter.start() >= offsets[each]
    return rows


def _sentences(flow: _Flow, text: str, tokens: Tokens, firsts: Array, given: Array, lang: str) -> Sentences:
    kinds: list[int] = []
    found: list[int] = []
    paragraph_starts = flow.restore([start for document in flow.documents for start in document.starts])
    is_verbatim = np.zeros(len(paragraph_starts), dtype=bool)
    for document, is_open in zip(flow.documents, np.logical_or.reduceat(given == 0, firsts)):
        if structure := document.structure:
            own_kinds, rows = block_headings(structure, rules_for(lang)), slice(len(kinds), None)
            paragraph_starts[rows][: len(structure)] = [document.offset + each.start for each in structure]
            is_verbatim[rows][: len(structure)] = [each.is_verbatim for each in structure]
            is_whole = [kind or each.is_verbatim for kind, each in zip(own_kinds, structure)]
        else:
            is_whole = own_kinds = find_headings(document.paragraphs, rules_for(lang))
        kinds += own_kinds
        if is_open:
            found += [
                first + start
                for first, paragraph, stays_whole in zip(document.starts, document.paragraphs, is_whole)
                if not stays_whole
                for start in sentence_starts(paragraph, lang)[1:]
                if not (structure and _in_a_dotted_name(paragraph, start))
            ]
    markup = markup_of(flow.blocks)
    own = _tokens_at(_before_markup(flow.restore(found), markup, text), tokens, text)
    starts = np.append(own[given.take(own, mode="clip") == 0], (given == 1).nonzero()[0])
    if flow.blocks:
        offsets = tokens.start.take(starts, mode="clip")
        starts = starts[~is_verbatim[paragraph_starts.searchsorted(offsets, side="right") - 1]]
    openings = distinct(np.concatenate([firsts, tokens.start.searchsorted(paragraph_starts)]))
    edges = distinct(np.concatenate([openings, starts, [len(tokens.start)]]))
    paragraph = paragraph_starts.searchsorted(tokens.end[edges[:-1]]) - 1
    if apart := [block for block in markup if stands_apart(block, text)]:
        may_part = ~is_verbatim[paragraph] & (np.array(kinds)[paragraph] == 0)
        kept = (~_is_markup(tokens.start, apart)).nonzero()[0]
        first, end = kept.searchsorted(edges[:-1][may_part]), kept.searchsorted(edges[1:][may_part])
        edges = distinct(np.concatenate([edges, kept[first[first < end]], kept[end[first < end] - 1] + 1]))
        paragraph = paragraph_starts.searchsorted(tokens.end[edges[:-1]]) - 1
    is_prose = ~is_verbatim[paragraph]
    if markup:
        is_prose &= np.logical_or.reduceat(~_is_markup(tokens.start, markup), edges[:-1])
    return Sentences(
        start=tokens.start[edges[:-1]],
        end=tokens.end[edges[1:] - 1],
        opens_paragraph=find(openings, edges[:-1])[1],
        opens_document=find(firsts, edges[:-1])[1],
        heading=np.array(kinds)[paragraph],
        is_prose=is_prose,
    )


def _before_markup(starts: Array, markup: Sequence[Block], text: str) -> Array:
    """Move each sentence's start back over the markup that opens it, such as a link's bracket."""
    if not markup:
        return starts
    opening: dict[int, int] = {}
    for start, end, *_ in markup:
        if start in opening or text[start - 1].isspace() or text[start] == "[":
            opening[end] = opening.get(start, start)
    return np.array([opening.get(start, start) for start in starts.tolist()], dtype=np.int64)


def _words(tokens: Tokens, sentences: Sentences, blocks: Sequence[Block]) -> Words:
    if markup := markup_of(blocks):
        tokens = tokens._replace(flags=tokens.flags * ~_is_markup(tokens.start, markup))
    rows = (tokens.flags & Flag.WORD).nonzero()[0]
    start = tokens.start[rows]
    sizes = run_sizes(start.searchsorted(sentences.start), len(start))
    sentence = np.arange(len(sentences)).repeat(sizes)
    opens_phrase = opens_run((tokens.flags == Flag.PUNCTUATION).cumsum()[rows] + sentence)
    return Words(start, tokens.end[rows], tokens.term[rows], tokens.flags[rows], sentence, opens_phrase)
