"""A document's structure, from the file to the layout."""

import json

import pytest
from spacy.tokens import DocBin

from spacy_topicseg.components.base import preprocessor
from spacy_topicseg.doc.analysis import analyze, analyze_together
from spacy_topicseg.doc.members import members_of

CODE = "```yaml\n# Network settings\nserver:\n  port: 8443. Or not.\n\n# Storage\n```"
TABLE = "| Option | Default |\n|---|---|\n| `path` | |\n| Tries. Then stops. | 3 |"
MANUAL = f"""---
title: Widget
---
# Widget

## Install

Install it with **pip**. [The guide](https://example.org/zebra) has more.

Windows only

### Configure

{CODE}

{TABLE}

- one item
"""
MINUTES = "# 周会\n\n张伟 00:01:05\n先说预算。今年砍到八十万。\n\n李娜 00:02:10\n展会只保留上海那一场。\n"
SRT = "1\n00:00:01,000 --> 00:00:04,000\nThe council voted to close\n\n2\n00:00:04,000 --> 00:00:07,000\n<i>the library.</i> Mr.\n\n3\n01:00:07,500 --> 01:00:10,000\nLee objected.\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_markdown_keeps_its_text_and_its_blocks_decide_the_layout(saved, laid_out, ending):
    (document,) = saved("a.md", text := MANUAL.replace("\n", ending))
    assert document.text == text
    outer = [(each.kind, each.level) for each in document.blocks if each.kind != "markup"]
    assert [level for kind, level in outer if kind == "heading"] == [1, 2, 3]
    assert [kind for kind, _ in outer][-3:] == ["code", "table", "list"]
    layout = laid_out(document)
    texts = [each.replace(ending, "\n") for each in layout.sentence_texts]
    assert [t for t, is_prose in zip(texts, layout.sentences.is_prose) if not is_prose][1:] == [CODE, TABLE]
    assert [t for t, kind in zip(texts, layout.sentences.heading) if kind] == [
        "# Widget",
        "## Install",
        "### Configure",
    ]
    assert "[The guide](https://example.org/zebra) has more." in texts
    words = [text[a:b] for a, b in zip(layout.words.start, layout.words.end)]
    assert words[:11] == "Widget Install Install it with pip The guide has more Windows".split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<!-- draft -->\nThe dam burst. <!-- check -->", ["The dam burst."]),
        ('<img src="a.png">\nThe dam burst.', ["The dam burst."]),
        (
            "<div>\nThe dam burst.\n</div>\n\n<table><tr><td>It held.</td></tr></table>",
            ["The dam burst.", "It held."],
        ),
        ("The dam burst.<br>Farms flooded.", ["The dam burst.", "Farms flooded."]),
        ("[市长]: 渡轮周六开通。\n\n[a]: https://example.org", ["[市长]: 渡轮周六开通。"]),
        ("It killed ~~12~~ 40 of 10<sup>6</sup> <del>or so</del> fish.", ["It killed 40 of 10^6 fish."]),
        ("> Salt &amp; *pepper*\n> cost 2 * 3 \\*, or `a*b*c`.", ["Salt & pepper cost 2 * 3 *, or a*b*c."]),
        ("大**桥**封闭。\n渡轮开通。", ["大桥封闭。", "渡轮开通。"]),
        ("    The dam burst.\n\nRun:\n\n    make all", ["The dam burst.", "Run:"]),
        ("It fell.[^1]\n\n[^1]: Twice.", ["It fell.", "Twice."]),
    ],
)
def test_markdown_reads_as_it_shows(prose, text, expected):
    assert prose("a.md", text) == expected


def test_blocks_travel_with_the_doc(saved, pipeline):
    nlp, (manual,), (talk,) = pipeline("en"), saved("a.md", MANUAL), saved("a.srt", SRT)
    doc = nlp(
        preprocessor(nlp).joined(["Rain fell.", manual, {"text": "Sun.", "url": "https://a.example"}, talk])
    )
    json.dumps(doc.spans["documents"].attrs)
    (loaded,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    for each in (doc, doc.copy(), loaded, preprocessor(nlp).joined([loaded])):
        members = members_of(each, analyze(each))
        assert [member.blocks for member in members] == [(), manual.blocks, (), talk.blocks]
        assert members[2].link == "https://a.example"
        assert analyze(each).layout.sentence_texts == analyze(doc).layout.sentence_texts


def test_a_batch_and_a_stream_give_what_a_document_gives_alone(saved, pipeline, laid_out):
    earlier, documents = preprocessor(pipeline("en")), [*saved("a.srt", SRT), *saved("a.md", MANUAL)]
    alone = list(map(laid_out, documents))
    parts = analyze_together([earlier.joined([each]) for each in documents]).parts
    assert [(p.layout.blocks, p.layout.sentence_texts) for p in parts] == [
        (a.blocks, a.sentence_texts) for a in alone
    ]
    ((streamed, _),) = earlier.layouts(documents)
    assert streamed.words.term.tolist() == [term for each in alone for term in each.words.term.tolist()]


def test_a_parsers_boundaries_beside_markup_are_not_trusted(saved, pipeline):
    doc = preprocessor(pipeline("en")).joined(saved("a.md", "See [the guide](a.html) now. It helps."))
    for token in doc:
        token.is_sent_start = token.text in ("See", "[", "now", "It")
    assert analyze(doc).layout.sentence_texts == ["See [the guide](a.html) now.", "It helps."]


def test_fenced_code_is_known_in_a_plain_string(layout_of):
    layout = layout_of(f"## Install\n\nRun this. Then wait.\n{CODE}\nIt is done.", "en")
    assert layout.sentence_texts == ["## Install", "Run this.", "Then wait.", CODE, "It is done."]
    assert layout.sentences.is_prose.tolist() == [True, True, True, False, True]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_sentences_run_across_cues(saved, prose, ending):
    assert prose("a.srt", SRT.replace("\n", ending)) == [
        "The council voted to close the library.",
        "Mr. Lee objected.",
    ]
    assert [block.time for block in saved("a.srt", SRT)[0].blocks] == [1, 4, 3607.5]


def test_webvtt_has_voices_and_rolling_lines_are_read_once(saved):
    cues = [
        "<v Host>The dam burst",
        "<v Host>The dam burst\nat dawn.",
        "[Music]",
        "<v Ann Lee>Salt &amp; mud.",
    ]
    text = "WEBVTT\n\nNOTE draft\n\n" + "".join(
        f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues)
    )
    (document,) = saved("a.vtt", text)
    assert document.text == "The dam burst at dawn.\n\nSalt & mud."
    assert [(each.speaker, each.time) for each in document.blocks] == [
        ("Host", 0),
        ("Host", 1),
        ("Ann Lee", 3),
    ]


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (MINUTES, [("张伟", 65), ("李娜", 130)]),
        ("[00:05] Ann Lee: We start.\n[01:10] Bo: We stop.", [("Ann Lee", 5), ("Bo", 70)]),
        (
            "**Speaker 1** (0:05): We start.\n\n**Speaker 2** (1:10): We stop.",
            [("Speaker 1", 5), ("Speaker 2", 70)],
        ),
        ("0:05\nWe start.\n1:10\nWe stop.", [(None, 5), (None, 70)]),
        ("时间：14:30\n\n张伟 00:05\n结论：砍预算。\n李娜 01:10\n同意。", [("张伟", 5), ("李娜", 70)]),
        ("Place: Mill\n" + "Ann: Yes.\nBo: No.\n" * 2, [("Ann", None), ("Bo", None)] * 2),
        ("Ann: Yes.\nBo: No.\n" * 2, [("Ann", None), ("Bo", None)] * 2),
        ("北京：晴。\n上海：雨。\n广州：阴。\n深圳：晴。", []),
        ("学历：本科\n年龄：三十\n" * 3, []),
        ("一、薯片\n热量：很高。\n建议：少吃。\n二、坚果\n热量：不低。\n建议：适量。", []),
        (
            "新桥通车。\n以下是采访。\n" + "记者：顺利吗？\n王强：顺利。\n" * 2,
            [("记者", None), ("王强", None)] * 2,
        ),
        ("Title: It burst.\nSummary: It fell.\n" * 3, []),
        ("10:30 Police close the bridge.\n10:45 It falls.", []),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_transcripts_turns(saved, prose, name, text, turns):
    (document,) = saved(name, text)
    assert document.text == text
    assert [(b.speaker, b.time) for b in document.blocks if b.kind == "prose" and b.is_spoken] == turns
    assert not any(speaker and speaker in "".join(prose(name, text)) for speaker, _ in turns)


@pytest.mark.parametrize(
    ("label", "names", "times"),
    [
        ("[{name}] 10:0{n}:05\n", ["Ann Lee", "Bo"], [0, 60, 120, 180]),
        ("10:0{n}:05 From {name} to Everyone:\n\t", ["Ann Lee", "Bo"], [0, 60, 120, 180]),
        ("{name}   {n}:05\n", ["Lee, Ann", "Ortiz, Bo (Sales)"], [5, 65, 125, 185]),
        ("0:{n}:5.0 --> 0:{n}:35.120\n{name}\n", ["Ann Lee", "Bo"], [5, 65, 125, 185]),
        ("{name}(00:0{n}:05): ", ["产品部-张伟", "李娜（技术）"], [5, 65, 125, 185]),
        ("{name} 2031-05-09 10:0{n}:05\n", ["张伟", "李娜"], [None] * 4),
    ],
)
def test_the_labels_of_meeting_and_chat_programs(saved, prose, label, names, times):
    said = ["Is the dam safe?", "It is.", "Who checked it?", "We did."]
    text = "".join(label.format(name=names[n % 2], n=n) + f"{each}\n" for n, each in enumerate(said))
    turns = [(b.speaker, b.time) for b in saved("a.txt", text)[0].blocks if b.kind == "prose"]
    assert turns == list(zip(2 * names, times))
    assert prose("a.txt", text) == said


@pytest.mark.parametrize("between", [[], ["Bring your badge."]])
def test_a_timetable_is_no_transcript(prose, between):
    lines = [
        line
        for each in ("Keynote, Main Hall 10:30", "Lunch 12:30", "Awards 17:00")
        for line in (each, *between)
    ]
    assert prose("a.txt", "\n".join(lines) + "\n") == lines


def test_formulas_and_the_frames_of_notes_are_no_prose(prose):
    text = '!!! warning "Careful"\n    Shut the valve.\n\n:::tip\nOil it.\n:::\n\n> [!NOTE]\n> Wait.\n\n$$\nx = a\n$$'
    assert prose("a.md", text) == ["Shut the valve.", "Oil it.", "Wait."]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "* Release 2\n\n** Fixes\n\nIt no longer hangs.\n\n** Features\nIt sorts.\n\n* an item that\n  runs on\n",
            [("* Release 2", 1), ("** Fixes", 2), ("** Features", 2)],
        ),
        ("Buy these:\n* Fruit\n** Apples\n** Pears\n* Bread\n** Rye\n", []),
        ("It rained.\n\n** Bold words **\n\nIt cleared.\n\n** More of them **\n\nIt froze.", []),
    ],
)
def test_starred_lines_over_text_are_headings(saved, text, expected):
    (document,) = saved("NEWS.txt", text)
    headings = [each for each in document.blocks if each.kind == "heading"]
    assert [(document.text[each.start : each.end], each.level) for each in headings] == expected
