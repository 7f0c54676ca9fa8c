"""Damaged files end in documents or in an `InputError`, and any blocks give a sound layout.

`FUZZ_ROUNDS` makes it run for longer, and `FUZZ_SEED` on other input.
"""

import os
import random
from itertools import pairwise

import numpy as np
import pytest

from spacy_topicseg import InputError
from spacy_topicseg.components.base import preprocessor
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.text.dates import parse_date

ROUNDS, SEED = int(os.environ.get("FUZZ_ROUNDS", 40)), os.environ.get("FUZZ_SEED", "")
WORDS = [
    "The dam burst. ",
    "大桥封闭。",
    "it ",
    "Mr. ",
    "７",
    "10",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    "\t",
    "\u3000",
    "\f",
    "\x85",
    "é",
    "😀",
    "²",
    '"',
]
MARKUP = "<p> </p> <br> <del> </del> <sup> </sup> <pre> <code> <table> <tr> <td> </table> <ul> <li> <h1> </h1> <div> </div> <!-- --> &amp; &#10; &nbsp; &#12; &#x1b; <![CDATA[ ]]> <![ <a/href=x> <figcaption> <article> <time/datetime=1>".split()
FRAGMENTS = {
    "a.txt": (
        "",
        ["Ann: ", "张伟 00:01:05\n", "[0:05] ", "\n1:10\n", "Bo (2:00): ", "\n```\n", "\n# ", "**"],
    ),
    "a.md": (
        "",
        [
            *MARKUP,
            *"* ** ~~ ` \\ [ ] ](x) ![ [^1] [^1]: [a]: <http://a.b> |".split(),
            "\n```\n",
            "\n# ",
            "\n> ",
            "\n- ",
            "---\n",
            "+++\n",
            "\n===\n",
            "\n    ",
            "\n|-|-|\n",
            "date: ",
            "\nAnn 0:05\n",
        ],
    ),
    "a.html": (
        "",
        [
            *MARKUP,
            "<title>",
            "</title>",
            "<body hidden>",
            "<html>",
            "<frameset>",
            "发布时间：2024-05-01",
            "<td colspan=²>",
        ],
    ),
    "a.sgml": (
        "<DOC>",
        [*MARKUP, *"<DOC> </DOC> <TEXT> </TEXT> <DATE> <BYLINE> </BYLINE> <HEADLINE> <topic>".split()],
    ),
    "a.srt": (
        "1\n00:00:01,000 --> 00:00:02,000\n",
        ["\n\n2\n00:00:03,000 --> 00:00:04,000\n", "<i>", "{\\an8}", "- ", "ANN: ", "[Music]", "-->"],
    ),
    "a.vtt": (
        "WEBVTT\n\n",
        ["\n\n00:01.000 --> 00:02.000\n", "<v Ann>", "<v >", "NOTE ", "STYLE\n", ">> ", "-->", "&lt;"],
    ),
    "a.csv": ("date,text\n", [",", ";", '""', "01/05/24,", "13/5/2024,", "5月1日"]),
    "a.tsv": ("id\ttext\n", ["\t", '"', ","]),
    "a.json": (
        "",
        [
            '{"text": "Rain."}',
            '{"a": [',
            "]}",
            "[",
            "]",
            ",",
            '{"body": 1, "date": {}}',
            '{"text": "\\ud83d"}',
        ],
    ),
    "a.rss": (
        '<rss version="2.0"><channel><item><description>',
        [*MARKUP, *"</description> </item> <item> <title> <pubDate> </rss> &lt;p&gt; &#xD800;".split()],
    ),
    "a.eml": (
        "Subject: a",
        [
            "\nDate: 1",
            "\nContent-Type: text/html; charset=x\n",
            "=?gb2312?B?",
            "\nFrom: <",
            "\nContent-Type: multipart/mixed; boundary=b\n",
            "\n--b\n",
            "<p>",
        ],
    ),
}


def check(layout):
    sentences, words, text = layout.sentences, layout.words, layout.text
    assert "".join("".join(layout.sentence_texts).split()) == "".join(text.split())
    assert (sentences.start[words.sentence] <= words.start).all()
    outer = [block for block in layout.blocks if block.kind != "markup"]
    assert all(a.end <= b.start for blocks in (outer, layout.markup) for a, b in pairwise(blocks))
    for block in layout.markup:
        assert not ((block.start <= words.start) & (words.start < block.end)).any()
    for block in outer:
        inside = (block.start <= sentences.start) & (sentences.start < block.end)
        assert block.kind not in ("code", "table") or np.array_equal(sentences.is_prose[inside], [False])


@pytest.mark.parametrize("name", FRAGMENTS)
def test_any_file_is_read_or_refused(saved, pipeline, name):
    (opening, fragments), chance = FRAGMENTS[name], random.Random(name + SEED)
    for _ in range(ROUNDS):
        pool = chance.sample(WORDS, 8) + chance.sample(fragments, chance.randint(1, len(fragments)))
        text, errors = opening + "".join(chance.choices(pool, k=chance.randint(0, 40))), []
        print(repr(text))
        for document in saved(name, text, on_error=errors.append, on_skip=errors.append):
            nlp = pipeline(chance.choice(["en", "zh", "blank:zh"]))
            doc = preprocessor(nlp).joined([document] * chance.randint(1, 2))
            assert doc.text.startswith(document.text)
            check(analyze(nlp(doc)).layout)


def test_any_date_is_read_or_refused():
    parts = "2024 24 5 05 13 0 99999999999 - / . : T Z + 年 月 日 下午 点 May Mon pm , ٣ ²".split()
    chance = random.Random(SEED)
    for _ in range(50 * ROUNDS):
        text = "".join(chance.choices([*parts, " "], k=chance.randint(1, 9)))
        try:
            assert parse_date(text).tzinfo is None
        except InputError as error:
            assert "2024-05-01" in str(error)
