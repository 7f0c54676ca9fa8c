"""What Chinese script changes: widths, lengths and the way pieces of text are joined."""

import re
from collections.abc import Iterable

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
# Han, kana and full-width punctuation: written with no spaces.
UNSPACED = f"{HAN}\u3001-\u30ff！（），：；？"
STOPS = "。！？"
CLOSERS = "\"'”’」』）)】\\]》"

has_han = re.compile(f"[{HAN}]").search
is_unspaced = re.compile(f"[{UNSPACED}]").match
_HAN_RUN = re.compile(f"[{HAN}]+")
_WORD = re.compile(f"[{HAN}\u3040-\u30ff]|[^\\s{HAN}\u3040-\u30ff]+")
_CLOSED = re.compile(f"[.!?…;:{STOPS}；：．।؟][{CLOSERS}*_ ]*(?:\\[\\d+\\])*$")
_CHINESE_END = re.compile(f"[{STOPS}][{CLOSERS}]*$")
_ONE_BREAK = r"(?<!\s) *(?:\r\n|[\r\n]) *(?!\s)"
_BREAK_IN_CHINESE = re.compile(f"(?<=[{UNSPACED}]){_ONE_BREAK}|{_ONE_BREAK}(?=[{UNSPACED}])")
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ％．]+")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SAMPLE_PIECES, _PIECE = 100, 200


def width(text: str) -> int:
    """Estimate the columns that text fills: two for a Chinese character, one for a letter."""
    return len(text) if text.isascii() else (len(text) + len(text.encode(errors="replace"))) // 2


def is_closed(line: str) -> bool:
    """Tell whether a line ends in punctuation that can end a paragraph."""
    return _CLOSED.search(line[-16:]) is not None


def narrow(text: str) -> str:
    """Turn full-width letters and digits into ASCII, keeping every offset."""
    return text if text.isascii() else _FULL_WIDTH.sub(lambda run: run[0].translate(_NARROW), text)


def count_characters(text: str) -> int:
    return len("".join(text.split()))


def count_words(text: str) -> int:
    """Count whitespace-separated words. A Chinese character counts as a word of its own."""
    return len(_WORD.findall(text) if not text.isascii() and has_han(text) else text.split())


def is_chinese(*texts: str) -> bool:
    """Tell whether half of the words, as `count_words` counts them, are Chinese. Long input is sampled."""
    sample = []
    for text in texts[:: len(texts) // _SAMPLE_PIECES + 1]:
        step = max(_PIECE, len(text) // _SAMPLE_PIECES)
        sample += [text[start : start + _PIECE] for start in range(0, len(text), step)]
    joined = " ".join(sample)
    return not joined.isascii() and 2 * sum(map(len, _HAN_RUN.findall(joined))) >= max(1, count_words(joined))


def join_sentences(sentences: Iterable[str], after_line: str = " ") -> str:
    """Join sentences with a space, except after a Chinese stop. `after_line` follows one that has no stop."""
    return "".join(
        text + ("" if _CHINESE_END.search(text) else " " if is_closed(text) else after_line)
        for text in sentences
    ).rstrip()


def one_line(text: str) -> str:
    """Fold white space into single spaces, and drop the line breaks inside Chinese."""
    return " ".join((text if text.isprintable() else _BREAK_IN_CHINESE.sub("", text)).split())
