"""The formats: each one's endings and reader."""

import importlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..doc.documents import Document
from ..errors import InputError
from .source import Source
from .starred import starred_headings
from .underlines import underlined_headings


class Format(NamedTuple):
    endings: tuple[str, ...]
    module: str
    """It has `read_<format>`, and is imported only when it is needed."""


FORMATS = {
    "text": Format((".txt", ".text"), "formats"),
    "markdown": Format((".md", ".markdown"), "markdown"),
    "html": Format((".html", ".htm", ".xhtml", ".shtml"), "web"),
    "docx": Format((".docx", ".docm"), "word"),
    "pdf": Format((".pdf",), "pdf"),
    "srt": Format((".srt",), "subtitles"),
    "vtt": Format((".vtt",), "subtitles"),
    "jsonl": Format((".jsonl", ".ndjson"), "structured"),
    "json": Format((".json",), "structured"),
    "csv": Format((".csv", ".tsv"), "tables"),
    "excel": Format((".xlsx", ".xlsm"), "tables"),
    "feed": Format((".rss", ".atom"), "feeds"),
    "mail": Format((".eml", ".mbox"), "mail"),
    "docbin": Format((".spacy",), "structured"),
    "sgml": Format((".sgml", ".sgm", ".xml"), "sgml"),
}
FORMAT_OF = {ending: name for name, each in FORMATS.items() for ending in each.endings}
UNSUPPORTED = (".doc", ".rtf", ".odt", ".epub", ".xls", ".ods", ".pptx", ".msg")
# Standard input and the TAC files have no ending to go by.
_OPENINGS = re.compile(
    r'\s*(?:(?P<jsonl>\{\s*")|(?P<pdf>%pdf-)|(?P<vtt>(?-i:WEBVTT))|(?P<srt>\d+\s*\n\d\d:\d\d:\d\d,\d+ -->)'
    r"|(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!doctype r[^>]*>\s*)*+"
    r"(?:(?P<html><!doctype html|<html)|(?P<sgml><doc[ >])|(?P<feed><(?:rss|feed|rdf:rdf)[\s>])))",
    re.IGNORECASE | re.DOTALL,
)


def format_of(source: Source) -> str:
    if source.suffix in UNSUPPORTED:
        raise InputError(f"{source.suffix} files cannot be read: save it as .docx, .xlsx, .eml or .txt")
    name, head = FORMAT_OF.get(source.suffix), source.stream.peek(2000)[:2000]
    if name == "jsonl" and head.lstrip()[:1] == b"[":
        return "json"
    opening = _OPENINGS.match(
        head.replace(b"\0", b"").decode("ascii", "ignore")
        if head[:1] in b"\xef\xfe\xff"
        else head.decode("latin-1")
    )
    shown = opening and opening.lastgroup
    return "feed" if name == "sgml" and shown == "feed" else name or shown or "text"


def read_as(name: str, source: Source) -> Iterator[Document]:
    return getattr(importlib.import_module(f"{__package__}.{FORMATS[name].module}"), f"read_{name}")(source)


def read_text(source: Source) -> Iterator[Document]:
    text = source.text()
    yield source.document(text, starred_headings(text) or underlined_headings(text))
