"""Cut text into words: Chinese by jieba's dictionary, and other scripts at their edges."""

import importlib
import re
from functools import cache
from typing import Any

from .script import HAN

_NAME_TAGS = ("nr", "ns", "nt")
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


def is_name(word: str) -> bool:
    """Tell whether jieba takes a Chinese word for the name of a person, place or body."""
    return any(tag[:2] in _NAME_TAGS for _, tag in _jieba().tag(word))
