"""Tell whether a sentence makes sense alone."""

import re

from ...lang import Rules
from ...lang.script import count_words, has_han, is_closed, one_line

_STARTS_BADLY = re.compile(r"[,;:.)\]”’，、；：）》]|[a-z]+\b(?![-.]?[A-Z\d])").match
_ENDS_BADLY = re.compile(r"(?:[:;：；?？]|\.\.\.|…)[\"”’ ]*$").search
_IS_BARE_QUOTE = re.compile(r"[\"“`「][^\"“”「」]*(?:[\"”」]|'')?$").match
# Chinese writers often leave the stop off a line that is a whole sentence.
_IS_WHOLE_LINE = re.compile(r".{16,}[\w”）》%]$", re.DOTALL).match
_PAIRS = dict(zip("“(（《", "”)）》"))
_MIN_WORDS, _MIN_CHINESE_WORDS = 4, 7


def leans_back(text: str, rules: Rules) -> bool:
    """Tell whether a sentence refers to the one before it, as "He denied it." does."""
    text = one_line(text)
    return bool(re.match(rules.leans_back, text) or _IS_BARE_QUOTE(text))


def is_fragment(text: str, expects_stop: bool = True) -> bool:
    """Tell whether a sentence is cut short at either end, is too short to tell anything, or only asks."""
    has_chinese = not text.isascii() and bool(has_han(text))
    return bool(
        count_words(text) < (_MIN_CHINESE_WORDS if has_chinese else _MIN_WORDS)
        or (expects_stop and not is_closed(text) and not (has_chinese and _IS_WHOLE_LINE(text)))
        or (_STARTS_BADLY(text) and not (has_chinese and text[0].isalpha()))
        or _ENDS_BADLY(text[-8:])
        or any(text.count(opening) != text.count(closing) for opening, closing in _PAIRS.items())
        or (not has_chinese and (text.count('"') % 2 or text.istitle()))
    )
