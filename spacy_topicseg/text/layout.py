"""A text as arrays: what every algorithm reads. Offsets count characters in `Layout.text`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..lang import Rules, rules_for
from ..lang.script import is_chinese, one_line
from ..util.arrays import Array, after, classes, opens_run
from .blocks import Block, between, markup_of, shifted, without_markup
from .headings import PLAIN

_MIX = np.uint64(0x9E3779B97F4A7C15)


class Flag:
    """The bits of `Words.flags`."""

    SPACE = 1
    PUNCTUATION = 2
    WORD = 4
    CONTENT = 8  # a word that is no stop word
    CAPITAL = 16
    FIGURE = 32
    NEGATION = 64
    HAN = 128
    NAME = 256  # a Chinese name of a person, place or body
    OUTCOME = 512  # a word whose opposite turns the news around
    WORD_CLASS = 7 << 10  # three bits: a Chinese word's part of speech


def combine(first: Array, second: Array) -> Array:
    """Return the key of each ordered pair of keys. Stored counts depend on this formula."""
    return (first ^ (first >> np.uint64(29))) * _MIX + second


@dataclass(frozen=True)
class Words:
    """A row for each word, in order. Punctuation and space have no rows."""

    start: Array
    end: Array
    term: Array
    flags: Array
    sentence: Array
    opens_phrase: Array  # first in its sentence, or after punctuation

    def __len__(self) -> int:
        return len(self.term)

    def has(self, flag: int) -> Array:
        return (self.flags & flag) != 0


@dataclass(frozen=True)
class Sentences:
    """A row for each sentence, in order. Together they hold all text that is not white space."""

    start: Array
    end: Array
    opens_paragraph: Array
    opens_document: Array
    heading: Array  # one of the kinds in `headings`
    is_prose: Array  # not code, a table or bare markup, each of which is one row

    def __len__(self) -> int:
        return len(self.start)


class NGrams(NamedTuple):
    """Each run of n words with no punctuation inside."""

    word: Array  # the index of its first word
    key: Array
    has_content: Array


@dataclass(frozen=True)
class Layout:
    """One document, or several in a row."""

    text: str
    sentences: Sentences
    words: Words
    lang: str
    blocks: tuple[Block, ...] = ()

    def part(self, first: int, end: int) -> "Layout":
        """Return the whole documents from one sentence up to another. Offsets stay as they are."""
        return self if end - first == len(self.sentences) else self._cut(first, end, self.text, 0)

    def excerpt(self, start: int, end: int) -> "Layout":
        """Return the whole documents between two characters, as a text of their own."""
        first, last = self.sentences.start.searchsorted((start, end)).tolist()
        return self._cut(first, last, self.text[start:end], start)

    def _cut(self, first: int, end: int, text: str, offset: int) -> "Layout":
        s, w = self.sentences, self.words
        rows, own = slice(first, end), slice(*w.sentence.searchsorted((first, end)).tolist())
        sentences = (
            s.start[rows] - offset,
            s.end[rows] - offset,
            s.opens_paragraph[rows],
            s.opens_document[rows],
            s.heading[rows],
            s.is_prose[rows],
        )
        words = w.start[own] - offset, w.end[own] - offset, w.term[own], w.flags[own], w.sentence[own] - first
        blocks: tuple[Block, ...] = ()
        if self.blocks and first < end:
            blocks = shifted(between(self.blocks, int(s.start[first]), int(s.end[end - 1])), -offset)
        return Layout(text, Sentences(*sentences), Words(*words, w.opens_phrase[own]), self.lang, blocks)

    def documents(self) -> Iterator["Layout"]:
        """Yield each document that has text."""
        return (self.part(first, end) for first, end in pairwise(self.document_edges.tolist()))

    @cached_property
    def document_edges(self) -> Array:
        """The sentences at which documents meet, from 0 to the number of sentences."""
        return np.concatenate([self.sentences.opens_document.nonzero()[0], [len(self.sentences)]])

    @cached_property
    def document(self) -> Array:
        """The document of each sentence, counting only documents that have text."""
        return self.sentences.opens_document.cumsum() - 1

    @cached_property
    def paragraph(self) -> Array:
        """The paragraph of each sentence."""
        return self.sentences.opens_paragraph.cumsum() - 1

    @property
    def is_chinese(self) -> bool:
        sentences = self.sentences
        if not len(sentences):
            return False
        return is_chinese(without_markup(self.text, self.markup, sentences.start[0], sentences.end[-1]))

    @cached_property
    def n_words(self) -> Array:
        """`(sentences,)`"""
        return np.bincount(self.words.sentence, minlength=len(self.sentences))

    @cached_property
    def is_chinese_sentence(self) -> Array:
        """Whether most of each sentence's words are Chinese."""
        return self.per_sentence(2.0 * self.words.has(Flag.HAN) - 1) > 0

    @property
    def rules(self) -> Rules:
        return rules_for(self.lang)

    @cached_property
    def sentence_texts(self) -> list[str]:
        return [self.text[a:b] for a, b in zip(self.sentences.start.tolist(), self.sentences.end.tolist())]

    @cached_property
    def markup(self) -> list[Block]:
        return markup_of(self.blocks)

    def readable(self, start: int, end: int) -> str:
        """Return a range of the text on one line, without its markup."""
        text = without_markup(self.text, self.markup, start, end) if self.blocks else self.text[start:end]
        return one_line(text)

    @cached_property
    def plain_texts(self) -> list[str]:
        """The sentences without their markup. With none, they are `sentence_texts`."""
        if not self.markup:
            return self.sentence_texts
        return list(map(self.readable, self.sentences.start.tolist(), self.sentences.end.tolist()))

    @cached_property
    def vocabulary(self) -> tuple[Array, Array]:
        """The sorted distinct terms, and each word's index among them."""
        return classes(self.words.term)

    @cached_property
    def ngrams(self) -> dict[int, NGrams]:
        """The 1-, 2- and 3-grams."""
        words, content = self.words, self.words.has(Flag.CONTENT)
        continues = np.concatenate([~words.opens_phrase, [False, False]])
        result = {1: NGrams(np.arange(len(words)), words.term, content)}
        for n in (2, 3):
            shorter = result[n - 1]
            extends = continues[shorter.word + n - 1]
            last = shorter.word[extends] + n - 1
            key = combine(shorter.key[extends], words.term[last])
            result[n] = NGrams(last - n + 1, key, shorter.has_content[extends] | content[last])
        return result

    def with_headings_before(self, cuts: Array) -> "Layout":
        """Split sentences at these sorted offsets. What stands before a cut becomes a plain heading."""
        old = self.sentences
        rows = old.start.searchsorted(cuts)
        start = np.insert(old.start, rows, cuts)
        is_cut = np.insert(np.zeros(len(old), dtype=bool), rows, True)
        ends_at_cut = after(is_cut)
        end = old.end[np.cumsum(~is_cut) - 1]
        end[ends_at_cut] = cuts
        heading = np.insert(old.heading, rows, old.heading[rows - 1]).clip(ends_at_cut * PLAIN)
        opens = (np.insert(column, rows, False) for column in (old.opens_paragraph, old.opens_document))
        sentence = start.searchsorted(self.words.start, side="right") - 1
        opens_phrase = self.words.opens_phrase | opens_run(sentence)
        words = replace(self.words, sentence=sentence, opens_phrase=opens_phrase)
        is_prose = np.insert(old.is_prose, rows, old.is_prose[rows - 1])
        sentences = Sentences(start, end, next(opens), next(opens), heading, is_prose)
        return replace(self, sentences=sentences, words=words)

    def phrase(self, word: int, n: int = 1) -> str:
        """Return `n` words from `word` on, as they are written."""
        return self.readable(self.words.start[word], self.words.end[word + n - 1])

    def phrases(self, words: Array, sizes: Array) -> list[str]:
        """Return many phrases at once."""
        starts, ends = self.words.start[words].tolist(), self.words.end[words + sizes - 1].tolist()
        return list(map(self.readable, starts, ends))

    def per_sentence(self, values: Array) -> Array:
        """Sum a value of each word over each sentence."""
        return np.bincount(self.words.sentence, values, len(self.sentences))

    def document_mean(self, values: Array) -> Array:
        """Return for each sentence the mean of a value over its document's sentences."""
        return (np.bincount(self.document, values) / np.bincount(self.document))[self.document]
