"""Turn sentences into tokens that are the same however the text was typed or tokenized.

A token is a word, a number, a Han character, a pause or a symbol. Case, width, Traditional script, invisible
characters, quotation marks and the way a number is written make no difference.
"""

import re
import struct
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

import numpy as np

from ..lang import rules_for
from ..lang.script import HAN, has_han
from ..util.arrays import Array, opens_run
from .layout import Flag
from .lexicon import lexicon_for, term_key
from .unit_terms import character_keys

TOKEN = np.dtype([("term", "<u8"), ("flags", "<u8"), ("exact", "<u8"), ("numeral", "S16")])
"""`term` is as in a layout's words, and `exact` tells "fall" from "falls". `numeral` is a numeral's text."""
END, _NUMERAL = 1 << 16, 1 << 17
"""A flag besides those of `Flag`: the token that closes each sentence."""
_ROW = struct.Struct("<3Q16s")
_END_MARK = "\0"
_CACHED = 2**18
_CHUNK = re.compile(f"[{HAN}]|[^\\s{HAN}]+")
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)*|(?<![\w.])\.\d+"
_LETTER = f"[^\\W\\d_{HAN}]|[\\u0300-\\u1fff]"  # with the marks of Indic and other scripts
_PIECE = re.compile(f"[{HAN}]|(?:(?<![^\\W_])-[$£€¥]?)?(?:{_NUMBER})|(?:{_LETTER})+|\\S")
_RAISED = re.compile("[²³¹⁰⁴-⁹]+")
_PAUSES = ",;:、—"
_MEANINGFUL = "%‰?/&§"


class Retyper:
    def __init__(self, lang: str) -> None:
        self.rules, self._lexicon = rules_for(lang), lexicon_for(lang)
        self._retypings = [(re.compile(pattern), form) for pattern, form in self.rules.retypings]
        self._is_numeral = re.compile(rf"{self.rules.numeral}|[0-9.,]{{1,16}}$").match
        self._chunk = lru_cache(_CACHED)(self._read_chunk)
        self._token = lru_cache(_CACHED)(self._read_token)
        self._number = lru_cache(_CACHED)(self._read_number)

    def __call__(self, sentences: Sequence[str]) -> Array:
        """Return `(tokens,)` of `TOKEN`: each sentence's tokens, and then its `END`."""
        text = f" {_END_MARK} ".join([*(each.replace(_END_MARK, " ") for each in sentences), ""])
        for pattern, form in self._retypings:
            text = pattern.sub(form, text)
        # Most stops and commas are taken off here, so that fewer chunks are distinct.
        text = text.replace(". ", " ").replace(", ", " , ")
        chunks = _CHUNK.findall(text) if not text.isascii() and has_han(text) else text.split()
        return self._with_numbers_joined(np.frombuffer(b"".join(map(self._chunk, chunks)), TOKEN))

    def _read_chunk(self, chunk: str) -> bytes:
        if chunk.isascii() and chunk.isalpha():
            return self._read_token(chunk)
        if not chunk.isascii():
            chunk = unicodedata.normalize("NFKC", _RAISED.sub(r"^\g<0>", chunk)).replace("−", "-")
            chunk = "".join(each for each in chunk if unicodedata.category(each) not in ("Cf", "Cs"))
        return b"".join(map(self._token, _PIECE.findall(chunk)))

    def _read_token(self, form: str) -> bytes:
        if form == _END_MARK:
            return _ROW.pack(1, END, 1, b"")
        if not form[-1].isalnum() and len(form) == 1:
            if form in _PAUSES:
                return _ROW.pack(term_key(form), Flag.PUNCTUATION, 2, b"")
            if form not in _MEANINGFUL and (unicodedata.category(form)[0] != "S" or form == "`"):
                return b""
        word, is_han = form.casefold(), has_han(form)
        for fold in self.rules.fold_character if is_han else ():
            form = word = fold(word)
        is_numeral = self._is_numeral(word)
        value = self._value([word]) if is_numeral else None
        term, flags = struct.unpack("<2Q", self._lexicon.entry(value or form))
        if is_han and not value:
            term = int(character_keys(np.array([ord(word[0])], np.uint64))[0])
            flags = flags & (Flag.NEGATION | Flag.CONTENT) | Flag.WORD | Flag.HAN
        elif flags == Flag.PUNCTUATION:
            flags = 0
        if is_numeral:
            return _ROW.pack(term, flags | _NUMERAL, term_key(value or word), word.encode())
        return _ROW.pack(term, flags, term_key(word), b"")

    def _value(self, words: Sequence[str]) -> str | None:
        """Return the number that a run of numerals stands for, in digits."""
        first, *rest = (word.replace(",", "") for word in words)
        is_figure = re.fullmatch(r"[0-9]*\.?[0-9]+", first)
        if is_figure and not rest:
            return f"{Decimal(first):f}"
        if first[0].isdigit() and (not is_figure or rest[0][0].isdigit()):
            return None
        for read in self.rules.number_readers:
            if is_figure and (scale := read(["1", *rest])) and str(scale).rstrip("0") == "1":
                return f"{(Decimal(first) * Decimal(scale)).normalize():f}"
            if (value := read([first, *rest])) is not None:
                return f"{Decimal(str(value)).normalize():f}"
        return None

    def _read_number(self, numerals: tuple[bytes, ...]) -> bytes | None:
        value = self._value([each.decode() for each in numerals])
        return self._token(value) if value else None

    def _with_numbers_joined(self, tokens: Array) -> Array:
        is_numeral = (tokens["flags"] & _NUMERAL) != 0
        edges = np.append(opens_run(is_numeral).nonzero()[0], len(tokens))
        runs = (is_numeral[edges[:-1]] & (edges[1:] - edges[:-1] > 1)).nonzero()[0]
        if not len(runs):
            return tokens
        tokens, is_kept, numerals = tokens.copy(), np.ones(len(tokens), dtype=bool), tokens["numeral"]
        for first, end in zip(edges[runs].tolist(), edges[runs + 1].tolist()):
            if end - first < 20 and (token := self._number(tuple(numerals[first:end].tolist()))):
                tokens[first], is_kept[first + 1 : end] = np.frombuffer(token, TOKEN)[0], False
        return tokens[is_kept]


@lru_cache(maxsize=16)
def retyper_for(lang: str) -> Retyper:
    return Retyper(lang)
