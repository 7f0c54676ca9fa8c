"""The same article, saved in each format and encoding, reads the same."""

import csv
import datetime
import gzip
import html
import io
import json
import subprocess
import sys
import textwrap
import zipfile

import numpy as np
import pytest

import spacy_topicseg
from spacy_topicseg import InputError, read
from spacy_topicseg.components.base import preprocessor
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.readers import source

TITLES = {"en": "Evening digest", "zh": "晚间新闻摘要"}


def as_markdown(title, paragraphs):
    first = paragraphs[0].split(" ")
    marked = (
        " ".join([f"**{first[0]}**", *first[1:]]) if len(first) > 1 else f"[{first[0]}](https://example.org)"
    )
    body = "\n\n".join([marked, "```\nprint(1)\n```", "![A photo](a.png)", *paragraphs[1:]])
    return f"---\ndate: 2024-05-09\n---\n{title}\n===\n\n{body}\n".encode()


def as_html(title, paragraphs):
    body = "".join(
        f"<p>{html.escape(p[:9])}<b>{html.escape(p[9:20])}</b>{html.escape(p[20:])}</p>" for p in paragraphs
    )
    return f"""<!doctype html><html><head><title>{title}</title><script>var a = 1;</script>
    <meta property="article:published_time" content="2024-05-09"></head><body>
    <nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article><h1>{title}</h1>{body}</article>
    <footer>Contact the newsroom</footer></body></html>""".encode()


def as_docx(title, paragraphs):
    file, buffer = pytest.importorskip("docx").Document(), io.BytesIO()
    file.core_properties.created = datetime.datetime(2024, 5, 9)
    file.add_heading(title, 1)
    for paragraph in paragraphs:
        file.add_paragraph(paragraph)
    file.save(buffer)
    return buffer.getvalue()


def as_pdf(title, paragraphs):
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    font = {} if title.isascii() else {"fontName": "STSong-Light", "wordWrap": "CJK"}
    body = ParagraphStyle("body", fontSize=11, leading=14, spaceAfter=8, firstLineIndent=22, **font)
    story = [Paragraph(title, ParagraphStyle("head", fontSize=18, leading=30, **font))]
    story += [Paragraph(html.escape(paragraph), body) for paragraph in paragraphs]

    def footer(canvas, page):
        canvas.drawString(100, 10, f"Courier, page {page.page}")

    buffer = io.BytesIO()
    SimpleDocTemplate(buffer, pagesize=(420, 330), title=title).build(story, footer, footer)
    return buffer.getvalue()


def record(title, paragraphs):
    return {"title": title, "date": "2024-05-09", "text": "\n\n".join(paragraphs)}


def as_csv(title, paragraphs, separator=","):
    buffer = io.StringIO()
    rows = [
        ["Exported news"],
        [],
        ["Title", "Date", "Text"],
        record(title, paragraphs).values(),
        ["", "", ""],
    ]
    csv.writer(buffer, delimiter=separator).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig")


def as_sgml(title, paragraphs):
    body = "".join(
        f"<P>\n{textwrap.fill(html.escape(p), 30, break_on_hyphens=False)}\n</P>\n" for p in paragraphs
    )
    head = f"<HEADLINE>\n{title}\n</HEADLINE>\n<DATELINE>HARWICK, May 9</DATELINE>"
    return f'<DOC id="AFP_ENG_20240509.0001" type="story">\n{head}\n<TEXT>\n{body}</TEXT>\n</DOC>\n'.encode()


FORMATS = {
    "a.MD": as_markdown,
    "a.html": as_html,
    "a.docx": as_docx,
    "a.pdf": as_pdf,
    "a.jsonl": lambda *article: json.dumps(record(*article)).encode() + b"\r\n\r\n",
    "a.json.GZ": lambda *article: gzip.compress(
        json.dumps({"articles": [record(*article)]}, indent=2).encode()
    ),
    "a.csv": as_csv,
    "b.csv": lambda *article: as_csv(*article, separator=";"),
    "AFP_ENG_20240509.0001": as_sgml,
}


@pytest.mark.parametrize("lang", TITLES)
@pytest.mark.parametrize("name", FORMATS)
def test_text_heading_title_and_date_carry_through(tmp_path, pipeline, subjects, name, lang):
    paragraphs = [paragraph for subject in subjects(lang) for paragraph in subject]
    (tmp_path / name).write_bytes(FORMATS[name](TITLES[lang], paragraphs))
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0")
    with pytest.warns(UserWarning, match=r"files of other kinds were not read: 1 \.png"):
        (document,) = read(tmp_path)
    layout = analyze(preprocessor(pipeline(lang)).joined([document])).layout
    sentences = layout.sentences
    firsts = sentences.opens_paragraph.nonzero()[0]
    extents = zip(
        sentences.start[firsts], np.maximum.reduceat(sentences.end, firsts), sentences.is_prose[firsts]
    )
    found = [layout.readable(start, end) for start, end, is_prose in extents if is_prose]
    if name.lower().endswith((".md", ".html", ".docx", ".pdf")):
        assert found.pop(0) == TITLES[lang]
    assert found == paragraphs
    assert document.title == TITLES[lang]
    assert document.date.startswith("2024-05-09") or name == "a.pdf"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_encodings(tmp_path, encoding):
    text = "市政府週四宣布，潛水員在受損橋墩上發現多處深層裂縫，大橋將封閉至明年三月。\r\n維修費用預計為3800萬元。免費渡輪將於週六開通。"
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert [each.text for each in read(tmp_path)] == [text]
    (tmp_path / "a.txt").write_bytes(text[:3].encode(encoding))
    assert [each.text for each in read(tmp_path, encoding=encoding)] == [text[:3]]


def test_full_width_forms_give_the_same_result(pipeline, story):
    wide = {ord(each): ord(each) + 0xFEE0 for each in "0123456789."}
    new, old = story("zh", "new"), story("zh", "old")
    docs = [
        spacy_topicseg.summarize(pipeline("zh"), texts, old=old, budget=90)
        for texts in (new, [t.translate(wide) for t in new])
    ]
    assert docs[0]._.summary_text.translate(wide) == docs[1]._.summary_text


def test_plain_markdown_keeps_its_offsets(tmp_path):
    text = "# Title\r\n\r\nRain fell,\r\nand 2 * 3 rivers rose.\r\n\r\n- one item\r\n"
    (tmp_path / "a.md").write_bytes(text.encode())
    assert [each.text for each in read(tmp_path)] == [text]


def test_a_large_file_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "_STREAM_FROM", 20)
    (tmp_path / "a.jsonl").write_text(
        "".join(f'{{"text": "第{n}条"}}\n' for n in range(50)), encoding="utf-8-sig"
    )
    assert [each.text for each in read(tmp_path)] == [f"第{n}条" for n in range(50)]


WITHOUT_FONTS = """
import ctypes, sys
from pypdfium2 import raw
from spacy_topicseg import read
raw.FPDF_DestroyLibrary()
config, folders = raw.FPDF_LIBRARY_CONFIG(version=2), (ctypes.c_char_p * 2)(sys.argv[1].encode(), None)
config.m_pUserFontPaths = ctypes.cast(folders, type(config.m_pUserFontPaths))
raw.FPDF_InitLibraryWithConfig(config)
print(ascii(next(iter(read(sys.argv[1]))).text))
"""


def test_a_pdf_loses_no_character_on_a_machine_that_lacks_its_font(tmp_path):
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(tmp_path / "a.pdf"), initialFontName="STSong-Light", initialFontSize=12)
    for x, text in ((100, "大桥今天"), (148, "不"), (160, "能通行。")):
        canvas.drawString(x, 400, text)
    canvas.save()
    printed = subprocess.check_output([sys.executable, "-c", WITHOUT_FONTS, tmp_path], text=True)
    assert printed.strip() == ascii("大桥今天不能通行。")


@pytest.mark.parametrize("turn", [0, 90])
def test_pdf_lines_are_put_back_as_they_are_seen(tmp_path, turn):
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    canvas = Canvas(str(tmp_path / "a.pdf"), pagesize=(600, 600))
    canvas.translate(600 * bool(turn), 0)
    canvas.rotate(turn)
    canvas.saveState()
    canvas.scale(20, 20)  # The size of this heading is in its matrix alone.
    canvas.setFont("Helvetica", 1)
    canvas.drawString(5, 25, "Floods")
    canvas.restoreState()
    canvas.drawString(100, 460, "The river rose over the old embank-")
    canvas.drawString(100, 446, "ment and the farms, in the night.")
    canvas.setFont("STSong-Light", 12)
    canvas.drawString(100, 400, "他说大桥安全。", charSpace=12)
    canvas.drawString(136, 400, "：")
    canvas.save()
    expected = [
        "# Floods",
        "The river rose over the old embankment and the farms, in the night.",
        "他说：大桥安全。",
    ]
    assert next(iter(read(tmp_path / "a.pdf"))).text.split("\n\n") == expected


def scan():
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(io.BytesIO())
    canvas.rect(10, 10, 50, 50)
    return canvas.getpdfdata()


def inflated():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2**21)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", scan, "a.pdf: it has no text layer"),
        ("a.pdf", lambda: scan()[:200], "damaged"),
        ("a.docx", lambda: b"PK\3\4 cut short", "damaged"),
        ("a.docx", inflated, "over 1 MiB"),
        ("a.txt.gz", lambda: gzip.compress(b" " * 2**21), "over 1 MiB"),
        ("a.txt.gz", lambda: gzip.compress(b"Rain fell.")[:-9], "gzip data is damaged"),
        ("a.json", lambda: b'[\n{"text": "Rain."},\n{oops}]', "a.json:3: invalid JSON"),
        ("a.csv", lambda: b"id,story\n1,Rain.", "one of 'id', 'story' in --text-field"),
        ("a.csv", lambda: b"id,text\n1,Rain.\n2,Rain, then sun.", "a.csv:3: the row has 3 cells"),
        ("a.sgml", lambda: b"<DOC><TEXT>Rain", "ends inside document 1"),
        ("a.html", lambda: b"<html><body></body></html>", "no article"),
        ("a.xlsx", inflated, "over 1 MiB"),
        ("a.xlsx", lambda: b"PK\3\4 cut short", "not an Excel workbook"),
        *((f"a.{end}", lambda: b" " * 2**21, "over 1 MiB") for end in ("srt", "vtt", "rss", "eml")),
        ("a.srt", lambda: b"Rain fell.", "not SRT"),
        ("a.vtt", lambda: b"Rain fell.", "not WebVTT"),
        ("a.rss", lambda: b"Rain fell.", "not an RSS or Atom feed"),
        ("a.rss", lambda: b'<!DOCTYPE rss [<!ENTITY a "b">]><rss/>', "declares entities"),
        ("a.eml", lambda: b"Rain fell.", "not a mail message"),
        ("a.txt", lambda: "Мост закроют на ремонт в понедельник.".encode("cp1251"), "--encoding"),
        ("a.doc", lambda: b"\xd0\xcf", "save it as"),
    ],
)
def test_a_bad_file_is_named(tmp_path, monkeypatch, name, data, cause):
    monkeypatch.setattr(source, "MAX_BYTES", 2**20)
    (tmp_path / name).write_bytes(data())
    with pytest.raises(InputError, match=cause):
        list(read(tmp_path))


def test_a_missing_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml.etree", None)
    (tmp_path / "a.docx").touch()
    with pytest.raises(InputError, match=r"spacy-topicseg\[docx\]"):
        list(read(tmp_path))


def test_mail_tells_what_was_written_and_not_who_is_quoted(prose):
    head = "From: ann@example.org\nSubject: No ferry today\n\n"
    reply = "Agreed.\n\nOn 3 May 2031 at 09:10, Bo <bo@example.org> wrote:\n> We sail at 10:30 from here:\n> Pier two."
    assert prose("a.eml", head + reply) == ["Agreed.", "We sail at 10:30 from here:", "Pier two."]
    assert prose("b.eml", head) == ["No ferry today"]


def test_a_blogs_line_that_links_back_to_an_item_is_no_prose(prose):
    link, text = '<a href="https://example.org/1">Dam holds</a>', "The dam held all night."
    body = html.escape(f"<p>{text}</p><p>The post {link} appeared first on <a>Keld News</a>.</p>")
    item = f"<title>Dam holds</title><link>https://example.org/1</link><description>{body}</description>"
    assert prose(
        "a.rss", f'<rss version="2.0"><channel><title>Keld News</title><item>{item}</item></channel></rss>'
    ) == [text]
