"""Cut text into words: Chinese by jieba's dictionary, and other scripts at their edges."""

import importlib
import re
from functools import cache, lru_cache
from typing import Any

from .script import HAN

_NAME_TAGS = ("nr", "ns", "nt")
_USER_FREQUENCY = 1000
"""About that of an everyday word, so that a user's word also wins where its edge could join a neighbour."""
_ALL_HAN = re.compile(f"[{HAN}]+")
_LETTER = f"[^\\W_{HAN}]"
# jieba would cut these into single characters, or at an apostrophe or a thousands separator.
_WHOLE = re.compile(
    f"(?![{HAN}])(\\s+|(?:[A-Za-z]\\.){{2,}}"
    f"|{_LETTER}+(?:(?:[\u0300-\u036f]+|['’](?=[a-z])|(?<=\\d)(?:[.．](?=\\d)|,(?=\\d{{3}}))){_LETTER}*)*)"
)


@cache
def _jieba() -> Any:
    """Importing it loads the dictionary, which text with no Chinese never needs."""
    return importlib.import_module("rjieba")


@lru_cache(maxsize=4)
def _with_words(user_words: str) -> tuple[Any, re.Pattern[str]]:
    """Return a jieba that knows the words, and a pattern for those that it would never see whole."""
    jieba, mixed = _jieba().Jieba(), []
    for word in sorted(user_words.split("\n"), key=len):
        if _ALL_HAN.fullmatch(word):
            jieba.add_word(word, max(jieba.suggest_freq(word), _USER_FREQUENCY), "n")
        else:
            mixed.append(re.escape(word))
    inside_a_word = "(?<=[A-Za-z0-9])(?=[A-Za-z0-9])"
    return jieba, re.compile(f"(?!{inside_a_word})({'|'.join(mixed[::-1]) or '(?!)'})(?!{inside_a_word})")


def cut(text: str, user_words: str = "") -> list[str]:
    """Return words, marks and runs of white space which, joined, are exactly `text`.

    `user_words` has a word on each line. As one string, it is quick to look up.
    """
    if not user_words:
        return _cut(text, _jieba())
    jieba, mixed = _with_words(user_words)
    parts = enumerate(mixed.split(text))
    return [piece for index, part in parts for piece in ([part] if index % 2 else _cut(part, jieba))]


def _cut(text: str, jieba: Any) -> list[str]:
    pieces: list[str] = []
    for index, piece in enumerate(_WHOLE.split(text)):
        if index % 2 or len(piece) == 1:
            pieces.append(piece)
        elif piece:
            pieces += jieba.cut(piece)
    return pieces


def is_name(word: str) -> bool:
    """Tell whether jieba takes a Chinese word for the name of a person, place or body."""
    return any(tag[:2] in _NAME_TAGS for _, tag in _jieba().tag(word))
