"""Find what has run into the start of a sentence: a dateline, a byline or a headline."""

import re

import numpy as np

from ..lang.script import HAN, narrow
from ..util.arrays import Array, distinct, find, sums_before
from .layout import Flag, Layout

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
AGENCY = r"(?:AP|AFP|UPI|EPA|PA|CNN|Reuters|REUTERS|Xinhua|Bloomberg|Getty Images|Associated Press)"
_CITY = r"[A-Z][A-Z.'-]{2,20}(?: [A-Z][A-Z.'-]{1,20}){0,4}(?:, [A-Z][\w. ]{1,24}?){0,2}"
_NEXT = r"(?=[\"“']?[A-Z\d])"
_CLOCK = rf"(?:\d{{4}}|{MONTH} \d\d?),? (?:at )?\d\d?[.:]\d\d ?(?:[ap]m )?(?:BST|GMT|UTC|[ECMP][DS]?T)"
_REPORTER = r"[（(][^）)]{1,30}[）)]\s*"
# Each pattern ends where the sentence proper starts, and is tried only if the text holds one of its signs.
_LEAD_INS = [
    (signs, re.compile(pattern, re.DOTALL).match)
    for signs, pattern in [
        (("--", "—", "–"), rf"(?:.{{0,300}}? )??{_CITY} ?(?:\([\w./ ]{{2,24}}\) ?)?(?:--|—|–)\s*{_NEXT}"),
        ((" - ",), rf"{_CITY} (?:\([\w./ ]{{2,24}}\) )?- {_NEXT}"),
        ((")",), rf"(?:(?:.{{0,300}}? )?\({AGENCY}\) ?(?:--|[—–-])|\({AGENCY}\))\s*{_NEXT}"),
        (("ST ", "MT ", "TC ", "DT ", "ET "), rf".{{0,400}}\b{_CLOCK}\s+{_NEXT}"),
        (("Last updated",), rf".{{0,300}}\bLast updated at \d\d:\d\d (?:GMT |ET )?(?:Help )?{_NEXT}"),
        (("Photo",), rf".{{0,300}}\bPhoto(?:graph)?: (?:[\w.' -]{{0,40}}/){{0,3}}{AGENCY}\s+{_NEXT}"),
        (('"""', "' "), r'"""|\' (?=[A-Z])'),
        (("By ",), rf"By (?:[A-Z][\w'-]+ ){{2,3}}[\w ,]{{0,40}}?\b[A-Z]+ News(?:, [A-Z][\w-]+)? {_NEXT}"),
        (
            ("【", "电", "讯", "消息", "记者"),
            rf"(?:【[^】]{{1,24}}】\s*|[（(][^）)]{{0,10}}记者[^）)]{{1,24}}[）)]\s*|本报讯\s*"
            rf"|[^，。；“]{{0,16}}(?:\d月\d+日|[社网报闻])(?:专?电|讯|消息)(?:\s*{_REPORTER}|[\s：:，,]+)"
            r"){1,3}(?=[\w“《])",
        ),
    ]
]
# A headline in capitals, or a Chinese one that a space parts from a long sentence.
_HEADLINE = re.compile(
    rf"(?:[A-Z]{{2,}} ){{4,}}(?=[A-Z][a-z])|[{HAN}：]{{8,24}} (?=[{HAN}][^ ]{{24,}}。)"
).match
_HAS_SIGN = re.compile("|".join(re.escape(sign) for signs, _ in _LEAD_INS for sign in signs)).search
_LONGEST_LEAD_IN, _SHORTEST_REST = 440, 8
_OPENERS = frozenset(
    "The A An In On At As But It He She They We There This These When While After If".split()
)
_TAKES_NAME = frozenset(
    "told tells said says wrote called named titled newspaper film book song show".split()
)
_HEAD_SENTENCES, _FLAT_SENTENCES, _HEADLINE_WORDS = 2, 5, 20


def without_datelines(layout: Layout, token_starts: Array) -> Layout:
    """Cut each such beginning off as a heading, which no summary takes."""
    lead_ins = [
        start + size
        for start, text in zip(layout.sentences.start.tolist(), layout.sentence_texts)
        if (size := (_HAS_SIGN(text) and _lead_in(text)) or ((match := _HEADLINE(text)) and match.end()))
    ]
    cuts = distinct(np.array(lead_ins + _seams(layout), dtype=np.int64))
    cuts = cuts[find(token_starts, cuts)[1]]
    return layout.with_headings_before(cuts) if len(cuts) else layout


def _lead_in(text: str) -> int:
    head = narrow(text[:_LONGEST_LEAD_IN])
    matches = (match(head) for signs, match in _LEAD_INS if any(sign in head for sign in signs))
    return max(
        (each.end() for each in matches if each and each.end() < len(text) - _SHORTEST_REST), default=0
    )


def _seams(layout: Layout) -> list[int]:
    """Find where crawled text has lost a line break: at a capital where no name stands."""
    words, document = layout.words, layout.document
    is_flat = np.bincount(document, layout.sentences.opens_paragraph) == 1
    is_flat &= np.bincount(document) >= _FLAT_SENTENCES
    is_capital, is_content, index = words.has(Flag.CAPITAL), words.has(Flag.CONTENT), layout.vocabulary[1]
    inside = is_capital & ~words.opens_phrase & is_flat[document][words.sentence]
    if not inside.any():
        return []
    n_small, n_capital = np.bincount(index, ~is_capital), np.bincount(index, is_capital & ~words.opens_phrase)
    usually_small = (n_small > np.maximum(0, 2 * n_capital - 2))[index] & is_content
    in_head = (sums_before(np.ones_like(document), document) < _HEAD_SENTENCES)[words.sentence]
    seams = []
    suspects = inside & np.roll(is_content, 1) & (~is_content | (in_head & usually_small))
    for word in suspects[:-1].nonzero()[0].tolist():
        after_capital, before_capital = is_capital[word - 1], is_capital[word + 1]
        if (own := layout.phrase(word)) in _OPENERS:
            is_seam = not after_capital or not (before_capital or own == "A")
            is_seam &= not before_capital or layout.phrase(word - 1) not in _TAKES_NAME
        else:
            is_seam = is_content[word] and not after_capital and not before_capital
        if is_seam:
            seams.append(word)
    # A headline in title case runs up to the subject of the first verb, which is the first small word.
    is_small, taken = is_content & ~is_capital & ~words.has(Flag.FIGURE), set(seams)
    for first in words.sentence.searchsorted(layout.document_edges[:-1][is_flat]).tolist():
        for last in (first - 1 + is_small[first : first + _HEADLINE_WORDS].nonzero()[0][:1]).tolist():
            if (
                usually_small[first : last + 1].sum() >= 3
                and inside[last]
                and taken.isdisjoint(range(first, last + 1))
            ):
                seams.append(last)
    return [start for start in words.start[seams].tolist() if layout.text[start - 1] == " "]
