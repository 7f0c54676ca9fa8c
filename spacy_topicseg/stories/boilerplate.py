"""Find the greetings and footers that a sender or a site puts in every text. They would link any stories."""

from collections import defaultdict
from collections.abc import Sequence

from ..lang.script import is_closed, width

_TAIL, _MIN_LEADS, _SHORT = 1200, 3, 20  # characters; texts; columns


def without_boilerplate(texts: Sequence[str]) -> list[str]:
    """Blank the last lines of each text that two others have too. Offsets stay as they are.

    The three must open with different sentences, or they are reprints.
    """
    tails = [text[-_TAIL:].split("\n") for text in texts]
    leads: dict[str, set[str]] = defaultdict(set)
    for text, lines in zip(texts, tails):
        opening = (line.strip() for line in text[:_TAIL].split("\n"))
        if lead := next((line for line in opening if width(line) > _SHORT and is_closed(line)), None):
            for line in lines:
                leads[line].add(lead)
    common = {line for line, own in leads.items() if len(own) >= _MIN_LEADS and line.strip()}
    return [
        text
        if common.isdisjoint(lines)
        else text[:-_TAIL] + "\n".join(" " * len(line) if line in common else line for line in lines)
        for text, lines in zip(texts, tails)
    ]
