import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg import compare, read, render, summarize
from spacy_topicseg.novelty.diff import differences
from spacy_topicseg.report.comparison import pieces

VERSIONS = {
    "en": (
        "The council will build 400 homes this year. Buses are free for pupils. The old swimming pool will be repaired. Libraries open on Sundays.",
        "Buses are free for pupils. Libraries open on Sundays and holidays. A solar farm will power the town hall. The council will build 650 homes this year.",
        ("400", "650", "solar farm", "swimming pool"),
    ),
    "zh": (
        "今年全市新建保障房400套。学生乘公交车免费。旧游泳馆将得到修缮。图书馆周日照常开放。",
        "學生乘公交車免費。图书馆周日和节假日照常开放。大力发展低空经济。今年全市新建保障房650套。",
        ("400", "650", "低空经济", "游泳馆"),
    ),
}


def marked(sentence):
    return [sentence["text"][start:end] for start, end in sentence["differences"]]


@pytest.mark.parametrize("lang", VERSIONS)
def test_two_versions(pipeline, lang):
    old, new, (before, after, added, dropped) = VERSIONS[lang]
    result = compare(pipeline(lang), [{"id": "b", "text": new}], old=["", old])
    first, second = result["changed"]
    assert (marked(first["old"]), marked(first), marked(second["old"])) == ([before], [after], [])
    assert (first["document"], first["old"]["document"]) == ("b", 1)
    assert (new[first["start"] : first["end"]], old[first["old"]["start"] : first["old"]["end"]]) == (
        first["text"],
        first["old"]["text"],
    )
    assert (
        [added in each["text"] for each in result["added"]]
        == [dropped in each["text"] for each in result["dropped"]]
        == [True]
    )
    assert added in [each["text"] for each in result["new_phrases"][:2]]
    assert dropped in result["dropped_phrases"][0]["text"]
    assert f"<del>{before}</del>" in render(result).html


SENTENCES = st.lists(
    st.sampled_from(
        [
            f"The {what} {verb} {n} days."
            for what in ("dam", "ferry")
            for verb in ("leaked for", "shut for")
            for n in (2, 30)
        ]
        + ["Rain fell."]
    ),
    unique=True,
)


@given(SENTENCES, SENTENCES)
def test_every_difference_is_reported_once(pipeline, new, old):
    result = compare(pipeline("en"), " ".join(new), old=" ".join(old))
    assert sorted(each["text"] for each in result["added"] + result["changed"]) == sorted(set(new) - set(old))
    assert {each["text"] for each in result["dropped"] + [each["old"] for each in result["changed"]]} == set(
        old
    ) - set(new)


def test_a_long_table_shows_only_the_rows_that_changed(pipeline, tmp_path):
    rows = "".join(f"| Berth {n} | {{}} | open all year |\n" for n in range(300))
    for name, fee in (("old.md", 40), ("new.md", 55)):
        fees = [fee if n in (7, 250) else 40 for n in range(300)]
        (tmp_path / name).write_text(
            "Fees are due.\n\n| Place | Fee | Note |\n|---|---|---|\n" + rows.format(*fees)
        )
    new, old = (list(read(tmp_path / name)) for name in ("new.md", "old.md"))
    (change,) = compare(pipeline("en"), new, old=old)["changed"]
    assert (marked(change), marked(change["old"])) == (["55"] * 2, ["40"] * 2)
    assert "".join(pieces(change, change["old"])).splitlines() == [
        "| Place | Fee | Note |",
        *(f"| Berth {n} | 55 | open all year |" for n in (7, 250)),
    ]


def test_an_update_says_that_it_leaves_out_a_changed_table(pipeline, tmp_path):
    for name, text, fee in (("old.md", "Fees are due.", 40), ("new.md", "The harbour shuts in May.", 55)):
        (tmp_path / name).write_text(f"{text}\n\n| Place | Fee |\n|---|---|\n| Berth | {fee} |\n")
    doc = summarize(pipeline("en"), read(tmp_path / "new.md"), old=read(tmp_path / "old.md"))
    assert doc._.summary_info["note"] == "1 new table or block of code is left out"


def test_a_row_that_only_loses_words_is_shown_on_both_sides():
    old = {"text": "| Dish |\n| Tea |\n| Soup only |", "differences": [[24, 28]]}
    assert pieces({"text": "| Dish |\n| Tea |\n| Soup |", "differences": []}, old) == ["| Dish |\n| Soup |"]


@given(
    *[st.lists(st.sampled_from(["| a | 1 |", "| a | 2 |", "| 茶 | |", "|b|1|"]), min_size=1, max_size=6)] * 2
)
def test_every_row_that_the_other_table_lacks_is_shown(ours, theirs):
    texts = "\n".join(ours), "\n".join(theirs)
    new, old = ({"text": text, "differences": own} for text, own in zip(texts, differences(*texts)))
    shown = "".join(pieces(new, old)).splitlines()
    assert set(ours) - set(theirs) <= set(shown) <= set(ours) and shown[0] == ours[0]


def test_a_title_that_alone_has_changed_is_a_difference(pipeline):
    text = "We meet at the Anchor at seven."

    def titles(new, old):
        result = compare(pipeline("en"), [{"text": text, "title": new}], old=[{"text": text, "title": old}])
        assert ("Nothing has changed" in render(result).html) == (not any(result.values()))
        return {key: [each["text"] for each in rows] for key, rows in result.items() if rows}

    assert titles("CANCELLED: Dinner", "Dinner") == {
        "new_titles": ["CANCELLED: Dinner"],
        "dropped_titles": ["Dinner"],
    }
    assert titles("Re: Dinner", "Dinner") == titles("Dinner", None) == titles(None, "Dinner") == {}
