"""An outline as Markdown, as chapter lines, and as what its page shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ..lang.script import is_chinese, one_line
from .views import View

Topic = Mapping[str, Any]
_MARKDOWN = re.compile(r"[\\`*\[\]<~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|^[-+>#=]|(?<=\s)#+$")


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def place_of(topic: Topic, in_chinese: bool) -> str:
    """Say where a topic starts: at a time, on a page, or nothing."""
    if topic["time"] is not None:
        return clock(topic["time"])
    return "" if topic["page"] is None else f"第{topic['page']}页" if in_chinese else f"p. {topic['page']}"


def outline_view(outline: Topic) -> View:
    """A heading over the whole document is its name, and what stands under it is its outline."""
    name, summary, topics = outline["title"] or str(outline["id"]), "", outline["topics"]
    in_chinese = is_chinese(*(f"{topic['title']} {topic['summary']}" for topic in topics))
    if len(topics) == 1 and topics[0]["topics"]:
        name, summary, topics = (topics[0][key] for key in ("title", "summary", "topics"))

    def placed(own: Sequence[Topic]) -> list[View]:
        return [
            {**each, "place": place_of(each, in_chinese), "topics": placed(each["topics"])} for each in own
        ]

    return {"name": name, "summary": summary, "topics": placed(topics), "is_chinese": in_chinese}


def markdown_lines(view: View) -> Iterator[str]:
    def items(topics: Sequence[Topic], indent: str) -> Iterator[str]:
        for topic in topics:
            place = f" ({topic['place']})" if topic["place"] else ""
            summary = f": {_escaped(topic['summary'])}" if topic["summary"] else ""
            yield f"{indent}- **{_escaped(topic['title']) or '…'}**{place}{summary}"
            yield from items(topic["topics"], indent + "  ")

    yield from (f"# {_escaped(view['name'])}", "")
    yield from items(view["topics"], "")


def chapter_lines(view: View) -> list[str]:
    """Return a line for each main topic that has a later time. Players want the first at 0:00."""
    lines, latest = list[str](), -1
    for topic in view["topics"]:
        if topic["time"] is not None and int(topic["time"]) > latest:
            lines.append(f"{clock(topic['time'] if lines else 0)} {one_line(topic['title'])}")
            latest = int(topic["time"])
    return lines


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", one_line(text))
