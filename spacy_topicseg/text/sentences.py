"""Split one paragraph into sentences, in Chinese, another language or both."""

import re

import sentencex

from ..lang import rules_for
from ..lang.script import CLOSERS, STOPS, UNSPACED, has_han, width
from .common_words import is_common_word

# sentencex never splits inside quotes or brackets, so one stray mark can swallow a page.
_MAX_WIDTH = 400
_WINDOW = 8000
_ENCLOSING = re.compile("[\"'`“”‘’「」『』()（）\\[\\]《》]")
# sentencex takes a small letter or a digit after any stop, even a Chinese one, as the sentence going on.
_AFTER_STOP = re.compile(f"([{STOPS}][{CLOSERS}]* ?)[a-z0-9]")
_BEFORE_WORD = re.compile(f"[{UNSPACED}](?=[A-Za-z])")
_OPENERS = "“‘「『(（[《"
_ODD_SPACE = re.compile(r"[^\S ]")  # sentencex can panic on one beside a full stop.
_HALF_STRAIGHT = re.compile('(“[^“”"]*)"')  # Chinese sites often close a quotation so.
_LOOSE_QUOTE = re.compile(r'(?<=\w[.!?]) " (?=[A-Z])')  # Crawlers often set a closing one apart.
_BRACKETED = re.compile(f"【(?=[^】]{{0,60}}[{STOPS}!?][^】])[^【】]{{1,60}}】")
_REPOST = re.compile("//@")
_has_mark = re.compile(f"[.,;!?，；{STOPS}]").search
_SPOKEN_WIDTH, _LONGEST_UNMARKED = 100, 300
_DOTTED = re.compile(r"\b(?:[A-Z][a-z]{1,3}|[a-z]{1,6})(?=\. [a-z\d]$)")
_has_letter = re.compile(r"[^\W\d_]").search
_is_number_label = re.compile(r"\W*(?:\d+(?:\.\d+)*|[IVX]+|[一二三四五六七八九十]+)[.)]\s*$").match


def _library_starts(text: str, lang: str) -> list[int]:
    """sentencex takes quadratic time on a very long paragraph, so it gets one a window at a time."""
    starts: list[int] = []
    first = 0
    while True:
        found = sentencex.get_sentence_boundaries(lang, text[first : first + _WINDOW])[1:]
        own = [first + sentence["start_index"] for sentence in found]
        if first + _WINDOW >= len(text):
            return starts + own
        # The window's edge may have cut a quotation or an abbreviation, so its last part is read again.
        own = [start for start in own if first < start < first + _WINDOW * 3 // 4]
        starts += own
        first = own[-1] if own else first + _WINDOW // 2


def _with_quotes_closed(text: str) -> str:
    """Move each loose quotation mark up to its stop, or blank it if no quotation is open."""
    *parts, last = _LOOSE_QUOTE.split(text)
    return "".join(part + ('"  ' if part.count('"') % 2 else "   ") for part in parts) + last


def _follows_an_abbreviation(text: str, start: int) -> bool:
    """Tell "Eq. 2" and "approx. 40" from "It fell. 40 died": what is short and is no word runs on."""
    found = not text[start : start + 1].isupper() and _DOTTED.search(text, max(0, start - 8), start + 1)
    return bool(found and not is_common_word(found[0]))


def _starts(text: str, lang: str) -> list[int]:
    if text.isascii() or not has_han(text):
        rules, is_english = rules_for(lang), lang in ("en", "zh")
        starts = _library_starts(re.sub(rules.missed_stop, "!", text), rules.sentence_rules or lang)
        return [start for start in starts if not (is_english and _follows_an_abbreviation(text, start))]
    starts = _library_starts(_AFTER_STOP.sub(r"\1中", _HALF_STRAIGHT.sub(r"\1”", text)), "zh")
    # The Chinese rules know no abbreviations, so the English ones judge each full stop.
    doubtful = {start for start in starts if text[max(0, start - 3) : start].rstrip().endswith(".")}
    if doubtful:
        doubtful -= set(_library_starts(_BEFORE_WORD.sub(" ", text), "en"))
    return [start for start in starts if start not in doubtful]


def _starts_inside_quotes(text: str, lang: str) -> list[int]:
    starts = []
    for start in _starts(_ENCLOSING.sub(" ", text), lang):
        # The blanked marks went with the sentence before; those that open belong to this one.
        while start and _ENCLOSING.match(text[start - 1]) and _opens(text, start - 1):
            start -= 1
        starts.append(start)
    return starts


def _opens(text: str, index: int) -> bool:
    return text[index] in _OPENERS or text[index - 1 : index].isspace()


def _starts_in_speech(text: str, lang: str) -> list[int]:
    """Cut text that has no punctuation into pieces of about a sentence, where possible before a clause."""
    clause, starts = re.compile(f"(?:(?<= )|(?<=[{UNSPACED}]))(?:{rules_for(lang).opens_clause})"), [0]
    size = max(1, _SPOKEN_WIDTH * len(text) // width(text))
    while len(text) - starts[-1] > 2 * size and size * _LONGEST_UNMARKED < len(text) * _SPOKEN_WIDTH:
        first = starts[-1] + size * 2 // 3
        found = clause.search(text, first, first + size)
        starts.append(
            found.start()
            if found
            else text.find(" ", first + size // 3, first + size) + 1 or first + size // 3
        )
    return starts[1:]


def sentence_starts(paragraph: str, lang: str) -> list[int]:
    """Return the offset of each sentence in a paragraph that stands on one line."""
    if not paragraph.isprintable():
        paragraph = _ODD_SPACE.sub(" ", paragraph)
    if ' " ' in paragraph:
        paragraph = _with_quotes_closed(paragraph)
    edges = [0, *_starts(paragraph, lang), len(paragraph)]
    for start, end in list(zip(edges, edges[1:])):
        if 2 * (end - start) > _MAX_WIDTH and width(sentence := paragraph[start:end]) > _MAX_WIDTH:
            inner = _starts_inside_quotes(sentence, lang) if _ENCLOSING.search(sentence) else []
            edges += [start + offset for offset in inner]
        if 2 * (end - start) > _LONGEST_UNMARKED and not _has_mark(paragraph, start, end - 1):
            edges += [start + offset for offset in _starts_in_speech(paragraph[start:end], lang)]
    if headline := _BRACKETED.match(paragraph):  # A post's headline is one sentence, whatever marks it holds.
        edges = [edge for edge in edges if not 0 < edge < headline.end()] + [headline.end()]
    if "//@" in paragraph:
        edges += [each.start() for each in _REPOST.finditer(paragraph)]
    goes_on = re.compile(rules_for(lang).goes_on).match if len(edges) > 2 else None
    edges = sorted(
        {edge for edge in edges if not (goes_on and 0 < edge < len(paragraph) and goes_on(paragraph, edge))}
    )
    starts, after_label = [0], False
    for start, end in zip(edges, edges[1:]):
        # A list's number joins the sentence after it; other scraps join the one before.
        is_label = end - start < 12 and bool(_is_number_label(paragraph[start:end]))
        if start and not after_label and (is_label or _has_letter(paragraph, start, end)):
            starts.append(start)
        after_label = is_label
    return starts
