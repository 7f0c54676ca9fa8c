"""A text as arrays: what every algorithm reads. Offsets count characters in `Layout.text`."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Array, run_starts
from .headings import PLAIN
from .script import one_line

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

    @classmethod
    def join(cls, parts: Sequence["Layout"]) -> "Layout":
        """Put together the layouts of documents that are parts of one text."""
        if len(parts) == 1:
            return parts[0]

        def stack(table: str, kind: type) -> dict[str, Array]:
            tables = [getattr(part, table) for part in parts]
            return {f.name: np.concatenate([getattr(t, f.name) for t in tables]) for f in fields(kind)}

        words = stack("words", Words)
        firsts = np.cumsum([0, *(len(part.sentences) for part in parts[:-1])])
        words["sentence"] += np.repeat(firsts, [len(part.words) for part in parts])
        return cls(parts[0].text, Sentences(**stack("sentences", Sentences)), Words(**words))

    @cached_property
    def document(self) -> Array:
        """The document of each sentence, counting only documents that have text."""
        return np.cumsum(self.sentences.opens_document) - 1

    @cached_property
    def paragraph(self) -> Array:
        """The paragraph of each sentence."""
        return np.cumsum(self.sentences.opens_paragraph) - 1

    @property
    def is_chinese(self) -> bool:
        return bool(2 * self.words.has(Flag.HAN).sum() > len(self.words))

    @cached_property
    def sentence_texts(self) -> list[str]:
        return [self.text[a:b] for a, b in zip(self.sentences.start.tolist(), self.sentences.end.tolist())]

    @cached_property
    def vocabulary(self) -> tuple[Array, Array]:
        """The sorted distinct terms, and each word's index among them."""
        order = self.words.term.argsort()
        ordered = self.words.term[order]
        starts = run_starts(ordered)
        index = np.empty(len(order), dtype=np.int64)
        index[order] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(order)))
        return ordered[starts], index

    @cached_property
    def ngrams(self) -> dict[int, NGrams]:
        """The 1-, 2- and 3-grams."""
        words, content = self.words, self.words.has(Flag.CONTENT)
        continues = np.append(~words.opens_phrase, [False, False])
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
        ends_at_cut = np.roll(is_cut, -1)
        end = old.end[np.cumsum(~is_cut) - 1]
        end[ends_at_cut] = cuts
        heading = np.insert(old.heading, rows, old.heading[rows - 1]).clip(ends_at_cut * PLAIN)
        opens = (np.insert(column, rows, False) for column in (old.opens_paragraph, old.opens_document))
        sentence = start.searchsorted(self.words.start, side="right") - 1
        opens_phrase = self.words.opens_phrase | (np.diff(sentence, prepend=-1) > 0)
        words = replace(self.words, sentence=sentence, opens_phrase=opens_phrase)
        return Layout(self.text, Sentences(start, end, next(opens), next(opens), heading), words)

    def phrase(self, word: int, n: int = 1) -> str:
        """Return `n` words from `word` on, as they are written."""
        text = self.text[self.words.start[word] : self.words.end[word + n - 1]]
        return text if text.isalnum() else one_line(text)

    def per_sentence(self, values: Array) -> Array:
        """Sum a value of each word over each sentence."""
        return np.bincount(self.words.sentence, values, len(self.sentences))
