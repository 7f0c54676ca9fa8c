"""Find the turns of a transcript: who speaks, and when."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..lang import rules_for
from ..lang.fields import NO_SPEAKERS
from ..lang.script import HAN, is_closed
from .blocks import HEADING, MARKUP, PROSE, Block, between, code_blocks, in_order, markup_of
from .headings import is_markdown_heading
from .structure import block_paragraphs

NAME = (
    rf"(?:[{HAN}][{HAN}·]{{0,7}}(?: ?[A-Z\d]{{1,2}}(?![\d:]\d))?"
    r"|[A-ZÀ-Þ][\w.'’-]{0,24}(?: (?:[A-ZÀ-Þ][\w.'’-]{0,24}|\d\d?(?!:?\d)|van|von|de)){0,3})"
)
# Beside a time, a name may be as a company's directory has it: "Lee, Ann (Sales)" or 产品部-张伟.
_ROLE = r"(?: ?[(（][^\d()（）\r\n]{1,20}[)）])?"
FULL_NAME = rf"{NAME}(?:(?:, |[-_ ]){NAME}){{0,2}}{_ROLE}"
_TIME = r"\d{1,3}:(?:\d\d?:\d\d?\.\d{1,3}|[0-5]\d(?::[0-5]\d)?(?:[.,]\d{1,3})?)"
_STAMP = rf"[\[(（【]?({_TIME})(?: ?(?:-+>?|–) ?{_TIME})?[\])）】]?"
_DAY = r"\d{4}[-/]\d\d?[-/]\d\d?"
_CLOCK = rf"{_TIME}[ \u202f]?[AaPp][Mm]"
_SENT = rf"\[?\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}},? (?:{_CLOCK}|{_TIME})\]?(?: -)? "  # in a chat's export
_COLON = r"\*{0,2} ?(?::(?![\d/])|：)\*{0,2}"
_END = r"\*{0,2}[ \t]*(?=[\r\n])"
# The break between a cue's times and a name on a line of its own.
_BELOW = rf"(?:(?<=\.\d)|(?<=\.\d\d)|(?<=\.\d{{3}}))\r?\n(?={FULL_NAME}\r?\n[^\d\s])"
# The groups are a time and a name, in either order. A bare 10:30 before text is the time of day, and so
# is one after a date.
_LABEL = re.compile(
    rf"(?<![^\r\n])[ \t\u3000]*\*{{0,2}}(?:"
    rf"{_STAMP}(?:{_BELOW}| From |[ \t-]*)\*{{0,2}}({FULL_NAME})(?: to {NAME})?(?:{_COLON}|{_END})"
    rf"|\[?({FULL_NAME})\]?\*{{0,2}}[ \t:：]{{0,8}}(?:{_DAY} {_TIME}|(?<!\d)\[?{_CLOCK}\]?|(?<!\d){_STAMP})"
    rf"(?:{_COLON}|{_END}|(?<=[\])）】])\*{{0,2}})"
    rf"|(?:(?=[\[(（【]|\d+:\d+:)|(?={_TIME}{_END})){_STAMP}"
    rf"|\[?({NAME}{_ROLE})\]?{_COLON}|{_SENT}({FULL_NAME})(?:{_COLON}|{_END}))[ \t]*"
)
_MORNING = 6 * 3600
"""No recording starts this late, so such times are a clock's."""
_DAYS_END = 24 * 3600
_MIN_UNTIMED, _MANY = 4, 10
_MAX_LINES_A_TURN = 12
_ASKS = re.compile(r".*[?？]")
_SOLID = re.compile(r"\S(?:.*\S)?", re.DOTALL)


def with_turns(text: str, blocks: Sequence[Block] = ()) -> tuple[Block, ...]:
    """Return a transcript's blocks with speakers and times, and labels as markup; another's as they are."""
    labels = [] if any(block.is_spoken for block in blocks) else _turn_labels(list(_labels(text)), text)
    if not _is_transcript(labels, text):
        return tuple(blocks)
    blocks = blocks or _plain_blocks(text)
    outer = [block for block in blocks if block.kind != MARKUP]
    starts = [block.start for block in outer]
    holders = (outer[max(0, bisect_right(starts, label.start) - 1)] for label in labels if outer)
    labels = [
        label for label, block in zip(labels, holders) if block.kind == PROSE and label.start < block.end
    ]
    if not _is_transcript(labels, text):
        return tuple(blocks)
    if (start := next((label.time for label in labels if label.time is not None), 0)) >= _MORNING:
        labels = [
            each if each.time is None else each._replace(time=max(0.0, each.time - start)) for each in labels
        ]
    return in_order([*_turns(text, outer, labels), *labels, *markup_of(blocks)])


def _labels(text: str) -> Iterator[Block]:
    for match in _LABEL.finditer(text):
        stamp, name = match[1] or match[4] or match[5], match[2] or match[3] or match[6] or match[7]
        parts = reversed(stamp.replace(",", ".").split(":")) if stamp else ()
        time = sum(float(part) * 60**power for power, part in enumerate(parts)) if stamp else None
        if not name or name.lower() not in NO_SPEAKERS:
            yield Block(match.end() - len(match[0].lstrip()), match.end(), MARKUP, speaker=name, time=time)


def _turn_labels(labels: list[Block], text: str) -> list[Block]:
    """Leave out what only looks like a label, such as "Place:" above the talk or "Note:" inside a turn."""
    timed = {label.speaker for label in labels if label.time is not None}
    if 2 * sum(label.time is not None for label in labels) >= len(labels):
        if timed == {None}:  # A time on a line of its own may stand above each name.
            below = [
                b.speaker for a, b in pairwise(labels) if not a.speaker and not text[a.end : b.start].strip()
            ]
            timed.update(below * (len(set(below)) < len(below)))
        labels = [label for label in labels if label.speaker in timed]
        following = next((label.time for label in labels[1:] if label.time is not None), 0)
        is_clock = len(labels) > 2 and (labels[0].time or 0) > following
        return labels[is_clock:]
    names = Counter(label.speaker for label in labels)
    rows = [row for row, label in enumerate(labels) if names[label.speaker] > 1]
    return labels[rows[0] : rows[-1] + 1] if rows else []


def _is_transcript(labels: Sequence[Block], text: str) -> bool:
    """Labels must be frequent, and either their times go on or a few names keep coming back."""
    if len(labels) < 2:
        return False
    n_lines = sum(map(bool, text.splitlines()))
    if len(labels) * _MAX_LINES_A_TURN < n_lines:
        return False
    times = [label.time for label in labels if label.time is not None]
    names = Counter(label.speaker for label in labels)
    n_turns = sum(count for count in names.values() if count > 1)
    if len(times) > 1 and 2 * len(times) >= len(labels):
        # In a timetable, nothing is said, or "Lunch 12:30" is the only line of its name.
        n_said = sum(not text[a.end : b.start].isspace() for a, b in pairwise(labels))
        if 4 * n_said < len(labels) or (2 * n_turns < len(labels) and _MORNING <= 60 * times[0] < _DAYS_END):
            return False
        return sum(a <= b for a, b in pairwise(times)) >= 0.8 * (len(times) - 1)
    if len(names) < 2 or n_turns < max(_MIN_UNTIMED, 0.6 * len(labels), n_lines / 4):
        return False
    return n_turns > _MANY * len(names) or _is_conversation(labels, text, n_lines)


def _is_conversation(labels: Sequence[Block], text: str, n_lines: int) -> bool:
    """Tell a few turns from a form, whose values have no stops, and from the fields of a list's entries.

    Fields such as "Verdict:" stand between the entries' own lines, and ask nothing.
    """
    turns = [text[a.end : b.start].strip() for a, b in pairwise(labels)]
    n_questions = sum(bool(_ASKS.match(turn)) for turn in turns)
    takes_turns = 6 * n_questions >= len(turns) or 4 * len(labels) >= 3 * n_lines
    return takes_turns and 3 * sum(is_closed(turn[-20:]) for turn in turns) > len(turns)


def _plain_blocks(text: str) -> tuple[Block, ...]:
    blocks = code_blocks(text)
    paragraphs = list(block_paragraphs(text, blocks, rules_for("")))
    for each, end in zip(paragraphs, [*(each.start for each in paragraphs[1:]), len(text)]):
        if each.block is None:
            end = each.start + len(text[each.start : end].rstrip())
            level = len(each.text) - len(each.text.lstrip("#")) if is_markdown_heading(each.text) else 0
            blocks.append(Block(each.start, end, HEADING if level else PROSE, level))
            blocks.append(Block(each.start, each.start + level, MARKUP))
    return in_order(blocks)


def _turns(text: str, outer: Sequence[Block], labels: Sequence[Block]) -> Iterator[Block]:
    """Cut prose at each label. A label on a line of its own joins the text after it."""
    opening, turn = None, Block(0, 0, MARKUP)
    for block in outer:
        if block.kind != PROSE:
            opening, turn = None, Block(0, 0, MARKUP) if block.kind == HEADING else turn
            yield block._replace(speaker=turn.speaker, time=turn.time)
            continue
        own = {label.start: label for label in between(labels, block.start, block.end)}
        for start, end in pairwise(sorted({block.start, *own, block.end})):
            if label := own.get(start):
                speaker = label.speaker or turn.speaker
                time = turn.time if label.time is None and opening is not None else label.time
                turn = label._replace(speaker=speaker, time=time)
                opening = start if opening is None else opening
            if said := _SOLID.search(text, max(start, turn.end), end):
                first = said.start() if opening is None else opening
                yield block._replace(start=first, end=said.end(), speaker=turn.speaker, time=turn.time)
                opening = None
