"""Write to a terminal or a pipe. A user's text stays text: it never reaches a terminal as commands."""

import json
import re
import sys
from typing import Any

# Control characters, line separators and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def show(text: str = "") -> None:
    print(_escaped(text))


def show_json(value: Any) -> None:
    show(json.dumps(value, ensure_ascii=False))


def note(message: object) -> None:
    print(_escaped(" ".join(str(message).split())), file=sys.stderr)


def complain(error: object) -> None:
    note(f"topicseg: error: {error}")
