"""Cut text into words: Chinese by jieba's dictionary, and other scripts at their edges."""

import importlib
import re
from functools import cache
from typing import Any

from .script import HAN

_NAME_TAGS = ("nr", "ns", "nt")
# Nouns, verbal nouns, verbs, adjectives, set phrases, times and measures, and words that it does not know.
_CLASSES = {
    "n": 1,
    "j": 1,
    "s": 1,
    "vn": 2,
    "v": 3,
    "a": 4,
    "b": 4,
    "l": 5,
    "i": 5,
    "t": 6,
    "m": 6,
    "q": 6,
    "x": 7,
}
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


def cut(text: str) -> list[str]:
    """Return words, marks and runs of white space which, joined, are exactly `text`."""
    jieba = _jieba()
    pieces: list[str] = []
    for index, piece in enumerate(_WHOLE.split(text)):
        if index % 2 or len(piece) == 1:
            pieces.append(piece)
        elif piece:
            pieces += jieba.cut(piece)
    return pieces


def word_class(word: str) -> tuple[bool, int]:
    """Tell whether jieba takes a Chinese word for a name; and give its part of speech, from 0 to 7."""
    tags = [tag for _, tag in _jieba().tag(word)]
    return any(tag[:2] in _NAME_TAGS for tag in tags), _CLASSES.get(tags[-1], _CLASSES.get(tags[-1][0], 0))
