"""Tell whether a sentence makes sense alone."""

import re

from ..text.script import count_words, has_han, is_closed, one_line

_PRONOUN = r"(?:[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|[Hh]im|[Tt]hem)\b"
_TIME_OR_WORK = r"(?:paper|article|report|study|work|year|month|week|weekend|morning|afternoon|evening|season|summer|winter)"
_LINK = (
    r"(?:(?:But|And|Yet|So|However|Meanwhile|Instead|Still|Also|Then|Now|Later|Moreover|Nevertheless),? )?"
)
_LEANS_BACK = re.compile(
    # A pronoun that comes before any name, at the start or after a short opening phrase.
    rf"\W*{_LINK}(?:(?:[A-Z][a-z]*(?: [a-z\d'-]+| [A-Z][a-z]+day){{0,6}}, |(?:In|On|At|By|When|After|If) (?:[a-z]+ ){{0,2}}(?:[A-Z]\w+ (?=they |he |she ))?)?{_PRONOUN}"
    rf"|[Ii]ts?\b(?! (?:is|was|has been|will be|would be|remains|seems) [^.,]{{0,30}}\b(?:that|to|whether|how|if|why)\b)"
    rf"|[Tt]h(?:is(?! {_TIME_OR_WORK}\b)|at|ese|ose(?! who\b))\b|[Ss]uch\b|[Tt]he (?:latter|former [a-z]+s\b|same\b|other\b)|[Bb]oth [a-z]+[sd]\b)"
    r"|(?:Therefore|Thus|Hence|Otherwise|As a result|On the other hand|Or|(?:[A-Z]\w+ ){1,2}said(?=[,.])|For (?:example|instance)|In (?:other words|contrast|that case|response))\b"
    # A quotation whose speaker is a pronoun.
    r"|[\"“`].*[,?!] ?(?:[\"”]|'') ?(?:he|she|they) [a-z]+"
    r"|\W*(?:(?:但是?|不过|然而|而且?|同时|此外|另外|随后|目前|据悉|所以)[，,]?)?"
    r"(?:[对为因由如据至从]此|此(?:举|外?人|事|言|话|案|番)|[他她它](?!人)|其(?![实次他它余中间])|其中|该|上述|[前后]者|这(?:[一些也是就样种将让使对]|意味)|例如|比如|也就是说|否则|不仅如此|果不其然|同日|片中|文中|因为(?![^。]*所以))"
    r"|[^，。：]{0,8}，[他她]们?(?:还|也|又)?(?:表示|说|称|认为|指出|强调|透露|回应)"
    r"|“[^”]*”[，,]?[他她]"
).match
_STARTS_BADLY = re.compile(r"[,;:.)\]”’，、；：）》]|[a-z]+\b(?![-.]?[A-Z\d])").match
_ENDS_BADLY = re.compile(r"(?:[:;：；?？]|\.\.\.|…)[\"”’ ]*$").search
_IS_BARE_QUOTE = re.compile(r"[\"“`「][^\"“”「」]*(?:[\"”」]|'')?$").match
# Chinese writers often leave the stop off a line that is a whole sentence.
_IS_WHOLE_LINE = re.compile(r".{16,}[\w”）》%]$", re.DOTALL).match
_PAIRS = dict(zip("“(（《", "”)）》"))
_MIN_WORDS, _MIN_CHINESE_WORDS = 4, 7


def leans_back(text: str) -> bool:
    """Tell whether a sentence refers to the one before it, as "He denied it." does."""
    text = one_line(text)
    return bool(_LEANS_BACK(text) or _IS_BARE_QUOTE(text))


def is_fragment(text: str, expects_stop: bool = True) -> bool:
    """Tell whether a sentence is cut short at either end, is too short to tell anything, or only asks."""
    is_chinese = not text.isascii() and bool(has_han(text))
    return bool(
        count_words(text) < (_MIN_CHINESE_WORDS if is_chinese else _MIN_WORDS)
        or (expects_stop and not is_closed(text) and not (is_chinese and _IS_WHOLE_LINE(text)))
        or (_STARTS_BADLY(text) and not (is_chinese and text[0].isalpha()))
        or _ENDS_BADLY(text[-8:])
        or any(text.count(opening) != text.count(closing) for opening, closing in _PAIRS.items())
        or (not is_chinese and (text.count('"') % 2 or text.istitle()))
    )
