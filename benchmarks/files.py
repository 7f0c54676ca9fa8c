"""Each reader, on the same articles saved in its format."""

import csv
import gzip
import html
import io
import json
import tempfile
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

import spacy
from measure import Row, articles, seconds
from spacy.tokens import DocBin

import spacy_topicseg

Article = list[str]
_N_ARTICLES = 200


def _plain(article: Article) -> str:
    return "\n\n".join(article)


def _tagged(article: Article) -> str:
    return "".join(f"<p>{html.escape(paragraph)}</p>\n" for paragraph in article)


def _html(article: Article) -> bytes:
    menu = "".join(f'<li><a href="/{n}">Section {n}</a></li>' for n in range(40))
    body = f"<nav><ul>{menu}</ul></nav><article><h1>News</h1>{_tagged(article)}</article>"
    return f"<!doctype html><html><head><title>News</title></head><body>{body}</body></html>".encode()


def _docx(article: Article) -> bytes:
    import docx

    file, buffer = docx.Document(), io.BytesIO()
    for paragraph in article:
        file.add_paragraph(paragraph)
    file.save(buffer)
    return buffer.getvalue()


def _pdf(article: Article) -> bytes:
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    buffer = io.BytesIO()
    SimpleDocTemplate(buffer).build([Paragraph(html.escape(paragraph)) for paragraph in article])
    return buffer.getvalue()


def _json_lines(texts: list[Article]) -> bytes:
    return "\n".join(json.dumps({"text": _plain(each)}, ensure_ascii=False) for each in texts).encode()


def _csv(texts: list[Article]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([["text"], *([_plain(each)] for each in texts)])
    return buffer.getvalue().encode()


def _srt(article: Article) -> bytes:
    cues = enumerate(textwrap.wrap(" ".join(article), 60), 1)
    times = "00:{0:02}:{1:02},000 --> 00:{0:02}:{1:02},900"
    return "".join(f"{n}\n{times.format(*divmod(n, 60))}\n{line}\n\n" for n, line in cues).encode()


def _excel(texts: list[Article]) -> bytes:
    import openpyxl

    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for text in ["text", *map(_plain, texts)]:
        book.active.append([text])
    book.save(buffer)
    return buffer.getvalue()


def _rss(texts: list[Article]) -> bytes:
    items = "".join(f"<item><description>{html.escape(_tagged(each))}</description></item>" for each in texts)
    return f'<rss version="2.0"><channel>{items}</channel></rss>'.encode()


_ONE_TO_A_FILE: dict[str, Callable[[Article], bytes]] = {
    "txt": lambda article: _plain(article).encode(),
    "md": lambda article: f"# News\n\n*Today:* {_plain(article)}".encode(),
    "html": _html,
    "docx": _docx,
    "pdf": _pdf,
    "srt": _srt,
    "eml": lambda article: f"Subject: News\n\n{_plain(article)}".encode(),
}
_ALL_IN_A_FILE: dict[str, Callable[[list[Article]], bytes]] = {
    "jsonl": _json_lines,
    "jsonl.gz": lambda texts: gzip.compress(_json_lines(texts)),
    "json": lambda texts: json.dumps(list(map(_plain, texts))).encode(),
    "csv": _csv,
    "xlsx": _excel,
    "rss": _rss,
    "sgml": lambda texts: "".join(f"<DOC><TEXT>{_tagged(each)}</TEXT></DOC>" for each in texts).encode(),
    "spacy": lambda texts: DocBin(docs=spacy.blank("en").pipe(map(_plain, texts))).to_bytes(),
}


def readers(folder: Path) -> Iterator[Row]:
    english, chinese = (articles(folder, lang)[:_N_ARTICLES] for lang in ("en", "zh"))
    floor = seconds(list, map(spacy_topicseg.load("en").make_doc, map(_plain, english)))
    sets = {f".{ending}": list(map(write, english)) for ending, write in _ONE_TO_A_FILE.items()}
    sets |= {f".{ending}": [write(english)] for ending, write in _ALL_IN_A_FILE.items()}
    sets |= {
        f"Chinese {name} .txt": [_plain(each).encode(name) for each in chinese]
        for name in ("UTF-8", "GB18030")
    }
    yield [f"{_N_ARTICLES} articles", "ms each", "x tokenizing English"]
    for name, files in sets.items():
        with tempfile.TemporaryDirectory() as scratch:
            for number, data in enumerate(files):
                Path(scratch, f"{number}{name[name.index('.') :]}").write_bytes(data)
            best = min(seconds(list, spacy_topicseg.read(scratch)) for _ in range(2))
        yield [name, f"{1000 * best / _N_ARTICLES:.2f}", f"{best / floor:.2f}"]
