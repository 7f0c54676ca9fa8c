"""The newswire SGML of the TAC and DUC collections, and their topic statements."""

from collections import defaultdict
from collections.abc import Iterator
from html.parser import HTMLParser

from ..doc.documents import Document
from ..errors import InputError
from ..lang.script import one_line
from ..text.dates import date_in_name, parse_date
from ..text.paragraphs import paragraph_texts
from .source import Source

_RECORDS = ("doc", "topic")
_FIELDS = {
    **dict.fromkeys(("text", "narrative", "narr", "leadpara", "lp"), "text"),
    **dict.fromkeys(("headline", "title", "head", "hl"), "title"),
    **dict.fromkeys(("docno", "num"), "id"),
    **dict.fromkeys(("date_time", "date", "dateline"), "dates"),
}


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
        elif self.is_open and (tag in _FIELDS or tag == "p"):
            self._field = _FIELDS.get(tag, self._field or "text")
            self.records[-1][self._field].append("\0" * (tag == "p"))

    def handle_endtag(self, tag: str) -> None:
        if self.is_open and tag in _RECORDS and tag in self.records[-1]:
            self.is_open = False
        elif tag in _FIELDS:
            self._field = ""

    def handle_data(self, data: str) -> None:
        if self.is_open and self._field:
            self.records[-1][self._field][-1] += data


def read_sgml(source: Source) -> Iterator[Document]:
    parser = _Parser()
    parser.feed(source.text())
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
        yield Document(text, id_, _date(record["dates"], id_), title or None)
    if parser.is_open:
        raise InputError(f"it ends inside document {len(parser.records)}")


def _date(fields: list[str], id_: str) -> str | None:
    """A dateline is often only a place, so take the first full date, or else the one in the id."""
    for text in fields:
        try:
            return parse_date(text.replace("\0", "")).isoformat().removesuffix("T00:00:00")
        except InputError:
            continue
    return date_in_name(id_)
