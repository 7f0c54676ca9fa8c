"""Build one document's layout from its text and tokens."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, distinct, find
from .cutting import cut
from .headings import find_headings
from .layout import Flag, Layout, Sentences, Words
from .lexicon import lexicon_for
from .paragraphs import find_paragraphs, unwrap
from .script import has_han, narrow
from .sentences import sentence_starts

_LANGUAGES_WITH_HAN_WORDS = ("zh", "ja", "ko")


@dataclass(frozen=True)
class Tokens:
    """A row for each token that is not white space."""

    start: Array
    end: Array
    term: Array
    flags: Array


class _Flow:
    """A document with each paragraph on one line, and the way back to its own offsets."""

    def __init__(self, text: str, offset: int) -> None:
        self.paragraphs: list[str] = []
        starts, anchors, size = [], [], 0
        for lines in find_paragraphs(text):
            paragraph, own_anchors = unwrap(text, lines)
            self.paragraphs.append(paragraph)
            starts.append(size)
            anchors += [(size + here, offset + there) for here, there in own_anchors]
            size += len(paragraph) + 1
        self.starts = np.array(starts, dtype=np.int64)
        self.is_wrapped = len(anchors) > len(starts)
        self._here, self._there = np.array(anchors, dtype=np.int64).reshape(-1, 2).T

    def restore(self, offsets: Array) -> Array:
        line = self._here.searchsorted(offsets, side="right") - 1
        return offsets + (self._there - self._here)[line]

    def tokenize(self, lang: str) -> Tokens:
        pieces = cut("\n".join(self.paragraphs))
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        term, flags = lexicon_for(lang).describe(pieces)
        solid = flags != Flag.SPACE
        end = np.cumsum(sizes)[solid]
        return Tokens(self.restore(end - sizes[solid]), self.restore(end - 1) + 1, term[solid], flags[solid])


def build_layout(text: str, tokens: Tokens, given_starts: Array | None, lang: str) -> Layout:
    """Lay out the part of `text` that `tokens` cover.

    `given_starts` are the offsets of sentences that the caller has found already. They stand in for
    our own, except that a paragraph always opens a sentence.
    """
    if not len(tokens.start):
        nothing, no = np.zeros(0, dtype=np.int64), np.zeros(0, dtype=bool)
        words = Words(nothing, nothing, tokens.term, tokens.flags, nothing, no)
        return Layout(text, Sentences(nothing, nothing, no, no, nothing), words)
    # The first line's indent tells nothing, so the document starts at its first token.
    own_text = text[tokens.start[0] : tokens.end[-1]]
    flow = _Flow(narrow(own_text), int(tokens.start[0]))
    sentences = _sentences(flow, tokens, given_starts, lang)
    is_per_character = (tokens.end - tokens.start).max() == 1
    cuts_chinese_badly = flow.is_wrapped or lang not in _LANGUAGES_WITH_HAN_WORDS
    if is_per_character or (cuts_chinese_badly and not own_text.isascii() and has_han(own_text)):
        tokens = flow.tokenize(lang)
    return Layout(text, sentences, _words(tokens, sentences))


def with_jieba_words(layout: Layout, lang: str) -> Layout:
    """Return one document's layout with our own words in place of its tokenizer's."""
    first, end = int(layout.sentences.start[0]), int(layout.sentences.end[-1])
    tokens = _Flow(narrow(layout.text[first:end]), first).tokenize(lang)
    return Layout(layout.text, layout.sentences, _words(tokens, layout.sentences))


def _sentences(flow: _Flow, tokens: Tokens, starts: Array | None, lang: str) -> Sentences:
    kinds = find_headings(flow.paragraphs)
    if starts is None:
        found = [
            first + start
            for first, paragraph, kind in zip(flow.starts.tolist(), flow.paragraphs, kinds)
            if not kind
            for start in sentence_starts(paragraph, lang)[1:]
        ]
        starts = flow.restore(np.array(found, dtype=np.int64))
    paragraph_starts = flow.restore(flow.starts)
    # A Span cannot start inside a token, so such a boundary moves to the next token.
    opening_tokens = distinct(np.append(0, tokens.start.searchsorted(paragraph_starts)))
    firsts = distinct(np.append(opening_tokens, tokens.start.searchsorted(starts)))
    firsts = firsts[firsts < len(tokens.start)]
    start = tokens.start[firsts]
    return Sentences(
        start=start,
        end=tokens.end[np.append(firsts[1:], len(tokens.start)) - 1],
        opens_paragraph=find(opening_tokens, firsts)[1],
        opens_document=firsts == 0,
        heading=np.array([0, *kinds])[paragraph_starts.searchsorted(start, side="right")],
    )


def _words(tokens: Tokens, sentences: Sentences) -> Words:
    rows = (tokens.flags & Flag.WORD).nonzero()[0]
    start = tokens.start[rows]
    sentence = sentences.start.searchsorted(start, side="right") - 1
    phrase = np.cumsum(tokens.flags == Flag.PUNCTUATION)[rows] + sentence
    opens_phrase = np.diff(phrase, prepend=-1) > 0
    return Words(start, tokens.end[rows], tokens.term[rows], tokens.flags[rows], sentence, opens_phrase)
