"""Turn a written word into a term: a stable 64-bit key, and flags that describe the word."""

import hashlib
import re
import threading
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS as ENGLISH_STOP_WORDS
from spacy.lang.zh.stop_words import STOP_WORDS as CHINESE_STOP_WORDS
from spacy.util import get_lang_class

from ..arrays import Array
from .cutting import is_name
from .layout import Flag
from .script import has_han

_MAX_ENTRIES = 300_000
_NEGATION = re.compile(
    r"(?:no|not|never|neither|nor|none|nobody|nothing|cannot|without|\w++(?<=n)'t)$"
    r"|(?:[并並从從尚绝絕毫决暂暫仍还還])?[不没沒未无無](?![仅僅但论論过過断斷少同久来來锡疑管])|并非|否认|否認"
)
_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_DIGITS = {word: str(value) for value, word in enumerate(_NUMBER_WORDS) if word != "one"}
_FIGURE = re.compile(
    r"[^\d\n]*+\d|(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|[mb]illion|trillion|dozen)s?$"
    r"|第?[一二两兩三四五六七八九十百千万萬亿億零〇]*[二两兩三四五六七八九十百千万萬亿億][一-龥]?$"
)
_OUTCOMES = frozenset(
    """rose risen fell fallen increased decreased won lost guilty innocent convicted acquitted approved
    rejected accepted refused confirmed denied opened reopened closed dead died
    alive survived succeeded failed legal illegal positive negative higher lower allowed
    banned arrested released profit loss safe unsafe
    上涨 下跌 上升 下降 增长 增加 减少 获胜 战胜 失利 有罪 批准 否决 同意 拒绝 承认 开放 关闭 封闭
    恢复 暂停 死亡 获救 成功 失败 合法 违法 阳性 阴性 允许 禁止 逮捕 释放 盈利 亏损""".split()
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_JOINERS = frozenset("-‐‑·'’")


def _digest(term: str) -> bytes:
    """Hash a term. Stored counts and the shipped tables depend on this function."""
    return hashlib.blake2b(term.encode(), digest_size=8).digest()


def term_key(term: str) -> int:
    return int.from_bytes(_digest(term), "little")


class Lexicon:
    """A language's stemmer and stop words. English and Chinese stop words hold in every language."""

    def __init__(self, lang: str) -> None:
        own_stop_words = get_lang_class(lang).Defaults.stop_words if lang else set()
        self._stop_words = ENGLISH_STOP_WORDS | CHINESE_STOP_WORDS | own_stop_words
        try:
            self._stemmer = Stemmer.Stemmer(lang, 0)
        except KeyError:
            self._stemmer = Stemmer.Stemmer("en", 0)
        self._lock = threading.Lock()
        self._entries: dict[str, bytes] = {}

    def describe(self, forms: Sequence[str]) -> tuple[Array, Array]:
        """Return the term and the flags of each written form."""
        with self._lock:  # A stemmer serves one thread at a time.
            if len(self._entries) > _MAX_ENTRIES:
                self._entries = {}
            known = self._entries.get
            table = np.frombuffer(b"".join([known(form) or self._add(form) for form in forms]), "<u8")
        return table[0::2], table[1::2].astype(np.uint16)

    def _add(self, form: str) -> bytes:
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
        if word in _OUTCOMES:
            flags |= Flag.OUTCOME
        if _NEGATION.match(word):
            flags |= Flag.NEGATION
        is_stop = word in self._stop_words or word.partition("'")[0] in self._stop_words
        is_stop &= word not in _OUTCOMES
        word = _DIGITS.get(word, word)
        if _FIGURE.match(word):
            flags |= Flag.FIGURE
            word = _THOUSANDS.sub("", word)
        if not word.isascii() and has_han(word):
            flags |= Flag.HAN | (Flag.NAME if not is_stop and is_name(word) else 0)
        elif flags & Flag.NEGATION and word.endswith("n't"):
            word, is_stop = "not", True
        else:
            is_stop = is_stop or (len(word) == 1 and not flags & Flag.FIGURE)
            word = self._stemmer.stemWord(word)
        return word, flags if is_stop else flags | Flag.CONTENT


@lru_cache(maxsize=16)
def lexicon_for(lang: str) -> Lexicon:
    return Lexicon(lang)
