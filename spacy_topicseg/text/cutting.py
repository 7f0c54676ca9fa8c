"""Cut text into words: Chinese by jieba's dictionary, and other scripts at their edges."""

import re

from .script import HAN

_LETTER = f"[^\\W_{HAN}]"
# jieba would cut these into single characters, or at an apostrophe or a thousands separator.
_WHOLE = re.compile(
    f"(?![{HAN}])(\\s+|(?:[A-Za-z]\\.){{2,}}"
    f"|{_LETTER}+(?:(?:[\u0300-\u036f]+|['’](?=[a-z])|(?<=\\d)(?:[.．](?=\\d)|,(?=\\d{{3}}))){_LETTER}*)*)"
)


def cut(text: str) -> list[str]:
    """Return words, marks and runs of white space which, joined, are exactly `text`."""
    import rjieba  # Importing it loads the dictionary, which text with no Chinese never needs.

    pieces: list[str] = []
    for index, piece in enumerate(_WHOLE.split(text)):
        if index % 2 or len(piece) == 1:
            pieces.append(piece)
        elif piece:
            pieces += rjieba.cut(piece)
    return pieces


def is_name(word: str) -> bool:
    """Tell whether jieba takes a Chinese word for the name of a person, place or body."""
    import rjieba

    return any(tag.startswith(("nr", "ns", "nt")) for _, tag in rjieba.tag(word))
