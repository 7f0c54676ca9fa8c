"""Exports, feeds and mail."""

import datetime
import io
import json
from email.message import EmailMessage

import pytest

from spacy_topicseg import InputError
from spacy_topicseg.readers import source


def parts(documents):
    return [(each.text, each.title, each.date, each.link) for each in documents]


@pytest.mark.parametrize(
    "header",
    [
        "标题,正文,发布时间,来源,链接",
        "Headline,Body,Published At,Source,URL",
        "title,内容,pub_date,媒体,link",
    ],
)
def test_columns_go_by_the_names_that_exports_use(saved, header):
    (document,) = saved("a.csv", f"{header}\n爆炸,三人死亡。,2024-05-01,日报,https://example.org/1\n")
    assert (*parts([document]), document.source) == (
        ("三人死亡。", "爆炸", "2024-05-01", "https://example.org/1"),
        "日报",
    )


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", "no,head,when,story\n7,Dam,2024-05-01,Rain."),
        ("a.jsonl", '{"no": "7", "head": "Dam", "when": "2024-05-01", "story": "Rain."}'),
    ],
)
def test_options_name_the_other_columns(saved, name, data):
    fields = {"text_field": "story", "title_field": "head", "date_field": "when", "id_field": "no"}
    (document,) = saved(name, data, **fields)
    assert (document.id, *parts([document])) == ("7", ("Rain.", "Dam", "2024-05-01", None))
    with pytest.raises(InputError, match="'day': give one of 'no', 'head', 'when', 'story' in --date-field"):
        saved(name, data, **fields | {"date_field": "day"})


@pytest.mark.parametrize(
    ("data", "texts"),
    [
        ("text\nIt burst, and flooded.\nRoads shut.", ["It burst, and flooded.", "Roads shut."]),
        ("text\t\t\nIt burst.\tnorth\t4", ["It burst."]),
        (
            'id\ttext\n1\t"Run," he said.\n2\t"It fell\n3\tIt was 6"\n',
            ['"Run," he said.', '"It fell', 'It was 6"'],
        ),
        ('id\ttext\n1\t"One.\nTwo ""three""."\n', ['One.\nTwo "three".']),
    ],
)
def test_tsv_is_split_at_tabs_and_swallows_no_row(saved, data, texts):
    assert [each.text for each in saved("a.tsv", data)] == texts


def test_an_unclosed_quote_costs_one_row(saved):
    errors = []
    documents = saved("a.csv", 'id,text\n1,"It fell\n2,Rain.\n3,Sun.\n', on_error=errors.append)
    assert ([each.id for each in documents], len(errors)) == (["2", "3"], 1)


@pytest.mark.parametrize(
    "value",
    [
        {"Text": "Rain.", "tags": ["flood"]},
        {"content": "Rain.", "tags": ["flood"]},
        {"message": "ok", "data": {"list": [{"正文": "Rain."}]}},
    ],
)
def test_a_json_record_is_told_from_a_wrapper(saved, value):
    assert [each.text for each in saved("a.json", json.dumps(value))] == ["Rain."]


@pytest.mark.parametrize("stream_from", [40, 2**20])
def test_a_line_that_is_cut_inside_a_character_is_named(saved, monkeypatch, stream_from):
    monkeypatch.setattr(source, "_STREAM_FROM", stream_from)
    errors, data = [], ('{"text": "大桥封闭。"}\n' * 3).encode()[:-4]
    assert len(saved("a.jsonl", data, on_error=errors.append)) == 2
    assert len(errors) == 1 and "a.jsonl:3" in str(errors[0])


def test_one_damaged_byte_does_not_garble_a_text(saved):
    with pytest.warns(UserWarning, match="damaged characters"):
        assert saved("a.txt", "It’s a caf".encode() + b"\xe9")[0].text == "It’s a caf\ufffd"


def test_excel_is_read_sheet_by_sheet(saved):
    book, notes = pytest.importorskip("openpyxl").Workbook(), []
    for row in (
        ["导出"],
        [],
        ["标题", "正文", "发布时间"],
        ["爆炸", "三人死亡。", datetime.datetime(2024, 5, 1, 14, 30)],
    ):
        book.active.append(row)
    book.create_sheet("Totals").append(["rows", 1])
    hidden = book.create_sheet("Draft")
    hidden.sheet_state, hidden["A1"], hidden["A2"] = "hidden", "text", "Secret."
    book.save(buffer := io.BytesIO())
    documents = saved("a_20240503.xlsx", buffer.getvalue(), on_skip=notes.append)
    assert parts(documents) == [("三人死亡。", "爆炸", "2024-05-01T14:30:00", None)]
    assert documents[0].id.endswith(":Sheet:4") and len(notes) == 1 and "Totals" in notes[0]


RSS = """<?xml version="1.0"?><rss version="2.0"><channel><title>News</title><item><title>Dam &amp; mill</title>
<link>https://example.org/1</link><pubDate>2021-03-09</pubDate>
<description>&lt;p&gt;It burst.&lt;/p&gt;&lt;p hidden&gt;Draft&lt;/p&gt;&lt;p&gt;Roads shut.&lt;/p&gt;</description></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Dam &amp; mill</title><link href="https://example.org/1"/>
<updated>2024-01-01</updated><published>2021-03-09</published><summary>It burst.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>It burst.</p><p>Roads shut.</p></div></content></entry></feed>"""


@pytest.mark.parametrize(("name", "data"), [("a.rss", RSS), ("a.xml", RSS), ("a.atom", ATOM), ("a", ATOM)])
def test_a_feed_gives_its_items(saved, name, data):
    assert parts(saved(name, data)) == [
        ("It burst.\n\nRoads shut.", "Dam & mill", "2021-03-09", "https://example.org/1")
    ]


def test_a_feed_that_is_cut_short_gives_its_whole_items(saved):
    errors, data = [], RSS.replace("</channel></rss>", "<item><description>It")
    assert len(saved("a.rss", data, on_error=errors.append)) == 1
    assert "cut short after item 1" in str(errors[0])


def test_mail_gives_its_body_and_counts_attachments(saved):
    message, notes = EmailMessage(), []
    message["Subject"], message["Date"] = "大桥", "Tue, 09 Mar 2021 10:00:00 +0800"
    message.set_content("大桥周一封闭。", charset="gb2312", cte="base64")
    expected = ("大桥周一封闭。", "大桥", "Tue, 09 Mar 2021 10:00:00 +0800", None)
    plain = message.as_bytes()
    assert parts(saved("a.eml", plain)) == [expected]
    assert parts(saved("a.eml", plain.replace(b"base64\n\n", b"base64  \n \n"))) == [expected]
    message.add_alternative("<p>大桥<b>周一</b>封闭。</p>", subtype="html")
    message.add_attachment(b"\0", maintype="image", subtype="png")
    box = b"".join(
        b"From a@example.org Tue Mar  9 10:00:00 2021\n" + each for each in (plain, message.as_bytes())
    )
    assert parts(saved("a.mbox", box, on_skip=notes.append)) == [expected] * 2
    assert len(notes) == 1 and "attachments were not read: 1" in notes[0]


def test_newswire_gives_only_its_text(saved):
    data = "<DOC><BYLINE><P>By Jane</P></BYLINE><TEXT><![CDATA[Rain & 1 < 2.]]></TEXT><SUBJECT><P>FLOODS</P></SUBJECT></DOC>"
    assert [each.text for each in saved("a.xml", data)] == ["Rain & 1 < 2."]
