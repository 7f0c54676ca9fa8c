import textwrap
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_topicseg

MANUAL = "# Widget\n\n## Install\n\nRun [the installer](https://example.org).\n\n```sh\n# not a heading\n```\n\n## Configure\n\n### Linux\n\nEdit the settings file.\n"
MINUTES = "# 周会\n\n## 一、预算\n\n张伟 00:01:05\n今年市场预算砍到八十万。\n\n## 二、上线\n\n王强 01:10:30\n上线推迟到六月十五号。\n"
PIECES = [
    "# A",
    "## B",
    "### C",
    "一、总则",
    "（一）增收。多种粮食。",
    "1.1 Scope",
    "Short line",
    "The river rose.",
    "```\ncode\n```",
]


def titles(topics):
    return [(each["title"], titles(each["topics"])) if each["topics"] else each["title"] for each in topics]


def test_headings_nest(run):
    Path("widget.md").write_text(MANUAL, encoding="utf-8")
    (record,) = run("outline", "widget.md", "--json").records
    assert titles(record["topics"]) == [("Widget", ["Install", ("Configure", ["Linux"])])]
    assert run("outline", "widget.md").out.splitlines()[:3] == [
        "# Widget",
        "",
        "- **Install**: Run the installer.",
    ]
    assert run("outline", "widget.md", "widget.md", "--json", "--jobs", 2).records[0] == record
    refused = run("outline", "widget.md", "--chapters")
    assert (refused.status, "no times" in refused.err) == (1, True)


def test_a_recording_gets_chapter_lines(run):
    Path("minutes.txt").write_text(MINUTES, encoding="utf-8")
    assert run("outline", "minutes.txt").out == "0:00 一、预算\n1:10:30 二、上线\n"
    assert (
        "- **一、预算** (1:05): 今年市场预算砍到八十万。" in run("outline", "minutes.txt", "--markdown").out
    )
    topic = run("segment", "minutes.txt", "--granularity", "section", "--json").records[0]["topics"][1]
    assert (topic["path"], topic["time"], topic["speakers"]) == (["周会", "二、上线"], 4230, ["王强"])


def test_text_stays_text(run):
    Path("a.txt").write_text("## <script>a</script>\n\nIt [fell](x).\n\n## *B*\n\nIt rose.", encoding="utf-8")
    assert r"- **\<script>a\</script>**" in run("outline", "a.txt", "--html", "a.html").out
    page = Path("a.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;a" in page and "<script" not in page


@pytest.mark.parametrize(("lang", "words"), [("en", ["planet"]), ("zh", ["行星", "天文"])])
def test_the_model_finds_topics_where_there_are_no_headings(pipeline, subjects, lang, words):
    articles = ["\n\n".join(subject) for subject in subjects(lang)]
    text = "\n\n".join(articles)
    (outline,) = spacy_topicseg.outline(pipeline(lang), text)
    assert [text[topic["start"] : topic["end"]] for topic in outline["topics"]] == articles
    assert any(word in outline["topics"][2]["title"].lower() for word in words)
    assert words[0] in outline["topics"][2]["summary"]
    assert outline["topics"][2]["title"] in spacy_topicseg.render([outline]).html


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=10))
def test_topics_tile_the_text_and_lie_in_their_parents(pipeline, pieces):
    text, nlp = "\n\n".join(pieces), pipeline("zh")

    def check(topics, start, end):
        assert start <= topics[0]["start"] and topics[-1]["end"] == end
        assert all(text[a["end"] : b["start"]].isspace() for a, b in pairwise(topics))
        for topic in topics:
            assert topic["title"] and topic["start"] < topic["end"]
            if topic["topics"]:
                check(topic["topics"], topic["start"], topic["end"])

    with nlp.select_pipes(enable="paragraph_segmenter"):
        topics = spacy_topicseg.outline(nlp, text)[0]["topics"]
    assert topics[0]["start"] == 0
    check(topics, 0, len(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("第一条 租金\n每月六千元。\n第二条 期限\n租期一年。", ["第一条 租金", "第二条 期限"]),
        (
            "第一章 总则\n第二章 登记\n第三章 处罚\n第一章 总则\n制定本条例。\n第二章 登记\n应当登记。",
            ["第一章 总则", "第二章 登记"],
        ),
        (
            "1. Use of the Work.\n\nYou may copy it.\n\n2. Warranty.\n\nThere is none.",
            ["1. Use of the Work.", "2. Warranty."],
        ),
        (
            "Gates\n=====\n\nThey leak.\n\nSeals\n-----\nThey are old.\n\nPumps\n=====\n\nThey work.",
            [("Gates", ["Seals"]), "Pumps"],
        ),
    ],
)
def test_headings_in_plain_text(run, text, expected):
    Path("a.txt").write_text(text, encoding="utf-8")
    assert titles(run("outline", "a.txt", "--json").records[0]["topics"])[-2:] == expected


def test_a_section_of_code_has_no_summary(run):
    Path("a.md").write_text("## Build\n\n```sh\nmake\n```\n\n## Run\n\n- Open the valve.", encoding="utf-8")
    topics = run("outline", "a.md", "--json").records[0]["topics"]
    assert [(each["title"], each["summary"]) for each in topics] == [
        ("Build", ""),
        ("Run", "Open the valve."),
    ]


def test_a_summary_keeps_dotted_names_whole_and_has_no_tick_box(pipeline, tmp_path):
    sentence = "In a terminal, the input is a tty.ReadStream by default."
    (tmp_path / "a.md").write_text(f"## Input\n\n{sentence}\n\n## Tasks\n\n- [ ] Write the release notes.")
    topics = spacy_topicseg.outline(pipeline("en"), spacy_topicseg.read(tmp_path / "a.md"))[0]["topics"]
    assert [each["summary"] for each in topics] == [sentence, "Write the release notes."]


def test_a_summary_of_a_hard_wrapped_section_has_whole_sentences(pipeline):
    clauses = [
        "The tenant shall keep the garden, the paths and the gate in good order and shall not cut down any tree.",
        "THE HOUSE IS LET AS IT STANDS AND THE OWNER GIVES NO WARRANTY OF ANY KIND AS TO ITS ROOF OR DRAINS.",
        "The rent falls due on the first day of each month and shall be paid into the bank account of the owner.",
    ]
    text = "\n\n".join(f"{n}. Clause\n\n{textwrap.fill(each, 40)}" for n, each in enumerate(clauses, 1))
    topics = spacy_topicseg.outline(pipeline("en"), [text])[0]["topics"]
    assert [each["summary"] for each in topics] == clauses
