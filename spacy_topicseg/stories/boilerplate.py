"""Find the greetings and footers that a sender or a site puts in every text. They would link any stories."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..lang.script import HAN, is_closed, width

_TAIL, _MIN_LEADS, _SHORT = 1200, 3, 20  # characters; texts; columns
_BRIEF, _RELATED = 240, 0.25  # columns; a share of words
_ANY_WORD, _WORD = (re.compile(rf"(?=([{HAN}]{{2}}))|([^\W\d_{HAN}]{{{n}}})[^\W{HAN}]*") for n in (3, 4))


def without_boilerplate(texts: Sequence[str]) -> list[str]:
    """Blank the last lines of each text that two others have too. Offsets stay as they are.

    The three must open on different subjects, or they are reprints.
    """
    tails = [text[-_TAIL:].split("\n") for text in texts]
    leads: dict[str, list[str]] = defaultdict(list)
    for text, lines in zip(texts, tails):
        opening = (line.strip() for line in text[:_TAIL].split("\n"))
        if lead := next((line for line in opening if width(line) > _SHORT and is_closed(line)), None):
            for line in lines:
                leads[line].append(lead)
    common = {line for line, own in leads.items() if len(own) >= _MIN_LEADS and line.strip() and _vary(own)}
    return [
        text
        if common.isdisjoint(lines)
        else text[:-_TAIL] + "\n".join(" " * len(line) if line in common else line for line in lines)
        for text, lines in zip(texts, tails)
    ]


def may_be_stub(text: str, title: str) -> bool:
    """Tell a brief text that lacks most of its title, as "Details are on our site." does."""
    words = _words(title, _ANY_WORD) if len(text) <= _BRIEF and width(text) <= _BRIEF else set()
    return len(words) > 1 and 2 * len(words & _words(text, _ANY_WORD)) < len(words)


def _vary(leads: Iterable[str]) -> bool:
    subjects: list[set[str]] = []
    for words in map(_words, dict.fromkeys(leads)):
        subjects += [] if any(_are_related(words, other) for other in subjects) else [words]
        if len(subjects) == _MIN_LEADS:
            return True
    return False


def _words(text: str, pattern: re.Pattern[str] = _WORD) -> set[str]:
    """Return pairs of Han characters, and the first letters of other words."""
    return {pair or stem for pair, stem in pattern.findall(text.lower())}


def _are_related(words: set[str], others: set[str]) -> bool:
    return len(words & others) > _RELATED * min(len(words), len(others))
