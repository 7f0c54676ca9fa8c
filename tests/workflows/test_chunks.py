import json
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_topicseg
from spacy_topicseg import SettingError, chunks
from spacy_topicseg.segmentation import chunking

CODE = "```yaml\n# Network settings\nserver:\n  port: 8443\n\nstorage:\n  path: /var/lib/widget\n```"
TABLE = "| Option | Default |\n|---|---|\n| port | 8443 |\n| path | |"
MANUAL = f"# Widget\n\n## Install\n\nRun the installer.\n\n## Configure\n\n### Linux\n\nPut this in the file:\n\n{CODE}\n\n{TABLE}\n"
PIECES = [
    "The river rose.",
    "Dams held, and farms dried;",
    "大桥封闭了。",
    "渡轮，周六开通",
    "## Notes",
    "一、总则",
    CODE,
    "x" * 40,
    "Ann: yes",
    "…",
]
LENGTHS = [
    len,
    lambda text: len(text.split()),
    lambda text: 2 + len(text.encode()) // 3,
    lambda text: len(text) + 3 * text.count(". T"),
]


def read(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return spacy_topicseg.read(folder / name)


@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", "", "\n", "\n\n"])), max_size=20),
    st.sampled_from(["en", "zh"]),
    st.sampled_from(LENGTHS),
    st.integers(4, 120),
    st.sampled_from([0, 0, 0.3, 0.9]),
)
def test_chunks_are_slices_under_the_cap_that_cover_the_text(pipeline, parts, lang, length, cap, share):
    text, overlap = "".join(piece + gap for piece, gap in parts), int(share * cap)
    found, seen = list(chunks(pipeline(lang), [text], cap, length, overlap)), set()
    for chunk in found:
        assert chunk["text"] == text[chunk["start"] : chunk["end"]] == chunk["text"].rstrip() != ""
        assert length(chunk["text"]) <= cap
        seen.update(range(chunk["start"], chunk["end"]))
    assert all(character.isspace() or at in seen for at, character in enumerate(text))
    for one, other in pairwise(found):
        assert one["start"] < other["start"] and one["end"] < other["end"]
        assert other["start"] >= one["end"] or length(text[other["start"] : one["end"]]) <= overlap
    among = chunks(pipeline(lang), ["## Rain\n\nIt fell.", {"id": 0, "text": text}], cap, length, overlap)
    assert not found or list(among)[-len(found) :] == found


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(-5, 40)), min_size=1, max_size=8), st.integers(5, 20)
)
def test_the_split_is_the_cheapest_of_all(pieces, cap):
    sizes, costs = np.array(pieces).T

    def total(starts):
        parts = np.split(sizes, starts[1:])
        if any(len(part) > 1 and part.sum() > cap for part in parts):
            return np.inf
        return costs[starts].sum() + chunking._SCRAP * sum(part.sum() < 4 for part in parts)

    splits = ([0, *rest] for n in range(len(sizes)) for rest in combinations(range(1, len(sizes)), n))
    assert total(chunking.cheapest_split(costs, sizes.cumsum() - sizes, sizes.cumsum(), cap, 4)) == min(
        map(total, splits)
    )


@given(
    st.lists(
        st.sampled_from(
            [*PIECES[:8], "don't", "(U.S.)", "e.g.,", " ", "\n\n", "\xa0", "\u3000", "a-b", ":)"]
        ),
        max_size=15,
    )
)
def test_a_string_gives_the_chunks_of_its_doc(pipeline, pieces):
    nlp, text = pipeline("en"), "".join(pieces)
    assert list(chunks(nlp, [text], 30)) == list(chunks(nlp, [nlp.make_doc(text)], 30))


def test_chunks_know_their_headings(pipeline, tmp_path):
    found = list(chunks(pipeline("en"), read(tmp_path, "widget.md", MANUAL)))
    assert [chunk["path"] for chunk in found] == [["Widget", "Install"], ["Widget", "Configure", "Linux"]]
    assert [chunk["title"] for chunk in found] == ["Install", "Linux"]
    assert [chunk["path"] for chunk in chunks(pipeline("en"), MANUAL)] == [chunk["path"] for chunk in found]
    assert json.loads(json.dumps(found)) == found


@pytest.mark.parametrize("overlap", [0, 20])
def test_code_and_tables_stay_whole_or_are_cut_between_lines(pipeline, tmp_path, overlap):
    def texts(cap):
        return [
            each["text"]
            for each in chunks(pipeline("en"), read(tmp_path, "a.md", MANUAL), cap, overlap=overlap)
        ]

    assert all(any(block in text for text in texts(len(CODE))) for block in (CODE, TABLE))
    assert {line for text in texts(45) for line in text.splitlines()} > set(
        f"{CODE}\n{TABLE}".splitlines()
    ) - {""}


def test_there_are_no_scraps(pipeline):
    text = "The river rose again on Monday night. " * 5 + "It fell."
    assert min(len(chunk["text"]) for chunk in chunks(pipeline("en"), text, 190)) > 40


def test_chunks_end_with_their_topics_and_overlap_by_sentences(pipeline, subjects):
    articles = ["\n\n".join(subject) for subject in subjects("zh")]
    assert [chunk["text"] for chunk in chunks(pipeline("zh"), "\n\n".join(articles), 400)] == articles
    first, second = chunks(pipeline("en"), " ".join(f"Gate {n} held." for n in range(9)), 90, overlap=15)
    assert second["text"].startswith(first["text"][-12:] + " Gate")


def test_a_transcript_gives_times_and_speakers(pipeline):
    turns = ["张伟 00:01:05\n今年市场预算砍到八十万。", "李娜 00:02:10\n线下展会只保留上海那一场。"]
    found = chunks(pipeline("zh"), "\n\n".join(turns), 40)
    assert [(each["text"], each["time"], each["speakers"], each["page"]) for each in found] == [
        (turns[0], 65, ["张伟"], None),
        (turns[1], 130, ["李娜"], None),
    ]


@pytest.mark.parametrize("setting", [{"max_length": 0}, {"overlap": 500}, {"length": 3}])
def test_bad_settings_are_named_at_once(pipeline, setting):
    with pytest.raises(SettingError, match=next(iter(setting))):
        chunks(pipeline("en"), [], **setting)


def test_markdown_in_a_string_is_cut_as_in_a_file(pipeline):
    rows = "".join(f"| gate {n} | opens at dawn. Shuts at dusk. |\n" for n in range(12))
    text = f"## Gates {{#gates}}\n\n| Gate | Hours |\n|---|---|\n{rows}"
    found = list(chunks(pipeline("en"), [text], max_length=120, overlap=20))
    assert len(found) > 3 and all(each["path"] == ["Gates"] and each["text"][0] in "#|" for each in found)
