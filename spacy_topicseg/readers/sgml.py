"""The newswire SGML of the TAC and DUC collections, and their topic statements."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser

from ..doc.documents import Document
from ..errors import InputError
from ..lang.fields import MONTH
from ..lang.script import one_line
from ..text.dates import date_in_name, parse_date, readings, written_date
from ..text.paragraphs import paragraph_texts
from .dating import best_date
from .source import Source

_RECORDS = ("doc", "topic")
_FIELDS = {
    **dict.fromkeys(("text", "narrative", "narr", "leadpara", "lp"), "text"),
    **dict.fromkeys(("headline", "title", "head", "hl"), "title"),
    **dict.fromkeys(("docno", "num"), "id"),
    **dict.fromkeys(("date_time", "date", "dateline"), "dates"),
}
_NOT_TEXT = "byline section length graphic subject type correction correction-date slug trailer".split()
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_FULL_DATE = re.compile(rf"{MONTH} \d\d?, \d{{4}}")


def _unquoted(section: re.Match[str]) -> str:
    """Such a section holds either HTML or plain text."""
    return section[1] if re.search(r"</\w+>", section[1]) else html.escape(section[1])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.records: list[dict[str, list[str]]] = []
        self.is_open = False
        self._field = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # A topic statement lists its documents as empty DOC elements.
        if tag in _RECORDS and not (self.is_open and tag == "doc" and "topic" in self.records[-1]):
            self.records.append(defaultdict(list, {tag: [], "id": [dict(attrs).get("id") or ""]}))
            self.is_open, self._field = True, ""
        elif self.is_open and tag in _NOT_TEXT and not self._field:
            self._field = "other"
        elif self.is_open and (tag in _FIELDS or tag == "p"):
            self._field = _FIELDS.get(tag, self._field or "text")
            self.records[-1][self._field].append("\0" * (tag == "p"))

    def handle_endtag(self, tag: str) -> None:
        if self.is_open and tag in _RECORDS and tag in self.records[-1]:
            self.is_open = False
        elif tag in _FIELDS or (tag in _NOT_TEXT and self._field == "other"):
            self._field = ""

    def handle_data(self, data: str) -> None:
        if self.is_open and self._field not in ("", "other"):
            self.records[-1][self._field][-1] += data


def read_sgml(source: Source) -> Iterator[Document]:
    parser = _Parser()
    with source.parsing("SGML"):
        parser.feed(_CDATA.sub(_unquoted, source.marked_up_text()))
        parser.close()
    if not parser.records:
        raise InputError("it has no <DOC> element")
    for number, record in enumerate(parser.records[: -1 if parser.is_open else None], 1):
        # A P element is one paragraph however it is wrapped; other text has to show its own.
        parts = [
            [one_line(part[1:])] if part[:1] == "\0" else paragraph_texts(part) for part in record["text"]
        ]
        id_ = "".join(record["id"]).strip() or f"{source.name}:{number}"
        title = one_line(" ".join(record["title"]).replace("\0", ""))
        text = "\n\n".join(text for part in parts for text in part if text)
        date = best_date(_date(record["dates"], "".join(record["id"])), source.name)
        yield Document(text, id_, date, title or None)
    if parser.is_open:
        raise InputError(f"it ends inside document {len(parser.records)}")


def _date(fields: list[str], id_: str) -> str | None:
    """A dateline is often only a place, so take the first full date, or else the one in the id."""
    for text in fields:
        try:
            full = _FULL_DATE.search(text := one_line(text.replace("\0", "")))
            return written_date(parse_date(full[0] if full and not readings(text) else text))
        except InputError:
            continue
    return date_in_name(id_)
