"""SRT and WebVTT subtitles, as running text with a block for each cue."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import has_han, is_closed, one_line, width
from ..text.sentences import sentence_starts
from ..text.transcripts import FULL_NAME, NAME
from .pieces import Piece, written
from .source import Source

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(r"(?m)^[ \t>-]*(?:\[[^][\n]*\]|[♪♫ ]+)[ \t]*$")
_LEADING_SOUND = re.compile(r"^\[[a-z ]{3,30}\] (?=[A-Z])")
_SMALL_NAME = r"[a-z][\w.'-]{1,24}(?: [a-z][\w.'-]{1,24})?"  # as people type theirs into a call
_SPEAKER = re.compile(rf"(?:>> ?|- ?)?(?:({FULL_NAME}|{_SMALL_NAME}) ?(?::\s|：)|\[({NAME})\]:?\s)")
_TURN = re.compile(r">> ?|- ?(?=\D)")
_PAUSE = 1.5  # seconds
_UNPUNCTUATED_WIDTH = 160


class _Cue(NamedTuple):
    start: float
    end: float
    text: str


def read_srt(source: Source) -> Iterator[Document]:
    import srt

    # The library takes quadratic time on long runs of blanks or digits, which no cue needs.
    text = re.sub(r"(\s{4}|\d{40})(?:(?<=\s)\s+|(?<=\d)\d+)", r"\1", re.sub("\r\n?", "\n", source.text()))
    try:
        cues = [_Cue(c.start.total_seconds(), c.end.total_seconds(), c.content) for c in srt.parse(text)]
    except (srt.SRTParseError, ValueError, OverflowError):
        raise InputError("it is not SRT subtitles, or is damaged") from None
    yield _document(source, cues)


def read_vtt(source: Source) -> Iterator[Document]:
    import webvtt

    def seconds(stamp: str) -> float:
        return sum(float(part) * 60**power for power, part in enumerate(reversed(stamp.split(":"))))

    # The library would end a cue at a line of blanks, with which YouTube opens many.
    text = re.sub(r"(-->[^\r\n]{0,200}\r?\n)[ \t]+\r?\n", r"\1", source.text().lstrip())
    try:
        captions = webvtt.from_buffer(io.StringIO(text, newline=None)).captions
    except (webvtt.errors.MalformedFileError, webvtt.errors.MalformedCaptionError, ValueError, IndexError):
        raise InputError("it is not WebVTT subtitles, or is damaged") from None
    yield _document(source, [_Cue(seconds(c.start), seconds(c.end), c.raw_text) for c in captions])


def _document(source: Source, cues: Sequence[_Cue]) -> Document:
    text, blocks = written(_pieces(sorted(cues, key=lambda cue: cue.start)))
    if not text:
        raise InputError("it has no subtitles")
    return source.document(text, blocks)


def _lines(cues: Sequence[_Cue]) -> Iterator[tuple[_Cue, str | None]]:
    """Yield each line that is said, with its voice. Rolling captions show a line again above the next."""
    shown: list[str] = []
    last_end = 0.0
    for cue in cues:
        parts = [None, *_VOICE.split(cue.text)]
        lines = [
            (one_line(line), voice and html.unescape(voice).strip())
            for voice, part in zip(parts[::2], parts[1::2])
            for line in _SOUND.sub("", html.unescape(_TAG.sub("", part or ""))).splitlines()
            if line.strip()
        ]
        is_rolling = cue.start - last_end < 0.1 and (len(lines) > 1 or cue.end - cue.start < 0.1)
        is_repeated = is_rolling and bool(lines) and [lines[0][0]] == shown[-1:]
        shown, last_end = [line for line, _ in lines], cue.end
        yield from ((cue._replace(text=line), voice) for line, voice in lines[is_repeated:])


def _pieces(cues: Sequence[_Cue]) -> Iterator[Piece]:
    """A paragraph ends with a speaker's turn, or where a cue and a sentence end together."""
    lines = list(_lines(cues))
    labels = [_SPEAKER.match(line.text) for line, _ in lines]
    names = Counter(label[1] for label in labels if label)
    labels = [each if each and (not each[0][0].islower() or names[each[1]] > 1) else None for each in labels]
    are_labelled = 3 * sum(map(bool, labels)) > len(cues) > 1
    has_stops = 20 * sum(is_closed(line.text) for line, _ in lines) >= len(lines)
    last, speaker, size = _Cue(0, 0, ""), None, 0
    for (line, voice), label in zip(lines, labels):
        text, turn = line.text, _TURN.match(line.text)
        name = label and (label[1] or label[2])
        if label and name and not voice and (are_labelled or (name.isupper() and name.isascii())):
            text, voice = text[label.end() :], name
        elif turn:
            text = text[turn.end() :]
        text = _LEADING_SOUND.sub("", text)
        if has_stops:
            ends = is_closed(last.text) and _opens_sentence(last.text, text)
        else:  # Chinese subtitles end a clause with the line, and nothing else shows where.
            ends = line.start - last.end > _PAUSE or size > (0 if has_han(text) else _UNPUNCTUATED_WIDTH)
        runs_on = not (ends or turn or (voice or speaker) != speaker)
        speaker = voice or (None if turn else speaker)
        yield Piece(text, speaker=speaker, time=line.start, runs_on=runs_on)
        last, size = line._replace(text=text), size * runs_on + width(text)


def _opens_sentence(before: str, text: str) -> bool:
    return any(abs(start - len(before)) < 2 for start in sentence_starts(f"{before} {text}", "en")[1:])
