"""Turn a written word into a term: a stable 64-bit key, and flags that describe the word."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
import Stemmer
from spacy.util import get_lang_class

from ..lang import rules_for
from ..lang.jieba import word_class
from ..lang.script import has_han
from ..util.arrays import Array
from .layout import Flag, Layout

_MAX_ENTRIES = 300_000
_HAS_DIGIT = r"[^\d\n]*+\d"
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_JOINERS = frozenset("-‐‑·'’")


def _digest(term: str) -> bytes:
    """Hash a term. Stored counts and the shipped tables depend on this function."""
    return hashlib.blake2b(term.encode(), digest_size=8).digest()


def term_key(term: str) -> int:
    return int.from_bytes(_digest(term), "little")


def short_key(text: str) -> int:
    """Hash any text to 63 bits, as SQLite holds them."""
    return term_key(text.encode(errors="replace").decode()) >> 1


class Lexicon:
    """A language's stemmer and word lists."""

    def __init__(self, lang: str, stemmer: str | None) -> None:
        rules = rules_for(lang)
        self._stop_words = rules.stop_words | (get_lang_class(lang).Defaults.stop_words if lang else set())
        self._outcomes, self._spellings = rules.outcomes, dict(rules.spellings)
        self._is_negation = re.compile(rules.negation).match
        self._is_contraction = re.compile(rules.negative_contraction).match
        self._is_figure = re.compile(f"{_HAS_DIGIT}|{rules.figure}").match
        self._stem = Stemmer.Stemmer(stemmer, 0).stemWord if stemmer else str
        self._lock = threading.Lock()
        self._entries: dict[str, bytes] = {}

    def describe(self, forms: Sequence[str]) -> tuple[Array, Array]:
        """Return the term and the flags of each written form."""
        with self._lock:  # A stemmer serves one thread at a time.
            known = self._entries.get
            table = np.frombuffer(b"".join([known(form) or self._add(form) for form in forms]), "<u8")
        return table[0::2], table[1::2].astype(np.uint16)

    def entry(self, form: str) -> bytes:
        """Return one form's term and flags, as two little-endian 64-bit numbers."""
        with self._lock:
            return self._entries.get(form) or self._add(form)

    def _add(self, form: str) -> bytes:
        if len(self._entries) > _MAX_ENTRIES:
            self._entries.clear()
        term, flags = self._describe(form)
        entry = self._entries[form] = _digest(term) + flags.to_bytes(8, "little")
        return entry

    def _describe(self, form: str) -> tuple[str, int]:
        if form.isspace():
            return "", Flag.SPACE
        word = unicodedata.normalize("NFKC", form).casefold().replace("’", "'")
        if not word.isalnum() and not any(map(str.isalnum, word)):
            return word, 0 if form in _JOINERS else Flag.PUNCTUATION
        flags = Flag.WORD | (Flag.CAPITAL if form[0].isupper() else 0)
        if word in self._outcomes:
            flags |= Flag.OUTCOME
        if self._is_negation(word):
            flags |= Flag.NEGATION
        is_stop = word in self._stop_words or word.partition("'")[0] in self._stop_words
        is_stop &= word not in self._outcomes
        word = self._spellings.get(word, word)
        if self._is_figure(word):
            flags |= Flag.FIGURE
            word = _THOUSANDS.sub("", word)
        if not word.isascii() and has_han(word):
            is_name, kind = word_class(word)
            flags |= Flag.HAN | kind << 10 | (Flag.NAME if is_name and not is_stop else 0)
        elif flags & Flag.NEGATION and self._is_contraction(word):
            word, is_stop = "not", True
        else:
            is_stop = is_stop or (len(word) == 1 and not flags & Flag.FIGURE)
            word = self._stem(word)
        return word, flags if is_stop else flags | Flag.CONTENT


@cache
def _snowball(name: str) -> str | None:
    try:
        Stemmer.Stemmer(name)
    except KeyError:
        return None
    return name


def stemmer_of(lang: str) -> str | None:
    return _snowball(rules_for(lang).stemmer or lang)


@lru_cache(maxsize=16)
def _lexicon(lang: str, stemmer: str | None) -> Lexicon:
    return Lexicon(lang, stemmer)


def lexicon_for(lang: str) -> Lexicon:
    return _lexicon(lang, stemmer_of(lang))


def with_version_1_terms(layout: Layout) -> Layout:
    """Key the words as stored tables of format 1 do: by English stems, if Snowball lacks the language."""
    if (stemmer := _snowball(layout.lang) or "english") == stemmer_of(layout.lang):
        return layout
    words = layout.words
    forms = layout.phrases(np.arange(len(words)), np.ones(len(words), dtype=np.int64))
    return replace(layout, words=replace(words, term=_lexicon(layout.lang, stemmer).describe(forms)[0]))
