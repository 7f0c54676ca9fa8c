import sqlite3
from contextlib import closing

import pytest

from spacy_topicseg import InputError, digest, group, summarize
from spacy_topicseg.stories.profiles import Profiles
from spacy_topicseg.workflows.story_store import opened


@pytest.fixture
def story(story):
    """The example's last article hardly names the bridge, so here it opens with a recap."""

    def recapped(lang, part):
        first, second = story(lang, part)
        recap = story(lang, "old")[0].split("\n\n")[1]
        return [first, second.replace("\n\n", f"\n\n{recap}\n\n", 1) if part == "new" else second]

    return recapped


@pytest.fixture
def inbox(story, subjects):
    """Return the example story's articles, and three on other subjects."""

    def inbox(lang, parts=("old", "new")):
        bridge = [
            {"id": f"{part}{n}", "text": text} for part in parts for n, text in enumerate(story(lang, part))
        ]
        return bridge + [
            {"id": f"other{n}", "text": "\n\n".join(own)} for n, own in enumerate(subjects(lang))
        ]

    return inbox


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_document_is_in_one_story_whatever_the_order(pipeline, inbox, lang):
    documents = [*inbox(lang), {"id": "blank", "text": " "}]
    for order in (documents, documents[::-1]):
        assert sorted(map(sorted, group(pipeline(lang), order))) == [
            ["blank"],
            ["new0", "new1", "old0", "old1"],
            ["other0"],
            ["other1"],
            ["other2"],
        ]


def test_an_empty_inbox(pipeline):
    assert group(pipeline("en"), []) == digest(pipeline("en"), []) == []


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_story_is_told_against_what_was_read_of_it(pipeline, inbox, story, lang):
    first, *others = digest(pipeline(lang), inbox(lang, ["new"]), old=story(lang, "old"))
    assert (first._.story["documents"], first._.story["is_followed"]) == (["new0", "new1"], True)
    assert first._.story["title"] in [text.split("\n")[0] for text in story(lang, "new")]
    expected = summarize(pipeline(lang), story(lang, "new"), old=story(lang, "old"))
    assert first._.summary_text == expected._.summary_text
    assert [(bool(doc._.summary_text), doc._.story["is_followed"]) for doc in others] == [(True, False)] * 3


def test_reprints_count_once(pipeline, inbox):
    documents = inbox("en", ["new"])
    reprints = [{"id": f"copy{n}", "text": f"{documents[-1]['text']}\n\nPage {n}"} for n in range(5)]
    stories = [doc._.story for doc in digest(pipeline("en"), documents + reprints)]
    assert stories[0]["documents"] == ["new0", "new1"]
    assert sorted(len(each["documents"]) for each in stories) == [1, 1, 2, 6]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_story_keeps_its_identity_and_is_told_once(pipeline, inbox, story, tmp_path, lang):
    nlp, state = pipeline(lang), tmp_path / "state"
    monday = digest(nlp, inbox(lang, ["old"]), state=state)
    (tuesday,) = digest(nlp, inbox(lang), state=state)
    assert tuesday._.story["story"] == monday[0]._.story["story"]
    assert [each._.novelty_status == "known" for each in tuesday.sents] == [
        each._.novelty_status == "known"
        for each in summarize(nlp, story(lang, "new"), old=story(lang, "old")).sents
    ]
    assert {"en": "free ferry", "zh": "免费渡轮"}[lang] in tuesday._.summary_text
    assert digest(nlp, inbox(lang), state=state) == []


def test_an_edited_document_is_read_again(pipeline, inbox, tmp_path):
    documents, added = inbox("en"), "A diver died on Sunday while inspecting the pier."
    digest(pipeline("en"), documents, state=tmp_path / "state")
    documents[0]["text"] += f"\n{added}"
    (doc,) = digest(pipeline("en"), documents, state=tmp_path / "state")
    assert doc._.summary_text == added


def test_a_story_that_did_not_fit_stays_unread(pipeline, inbox, tmp_path):
    assert not any(
        doc._.summary_text for doc in digest(pipeline("en"), inbox("en"), state=tmp_path / "s", budget=1)
    )
    assert [
        bool(doc._.summary_text) for doc in digest(pipeline("en"), inbox("en"), state=tmp_path / "s")
    ] == [True] * 4


def test_other_files_are_refused_as_state_and_left_whole(pipeline, inbox, tmp_path):
    (tmp_path / "notes").write_text("Dear diary")
    digest(pipeline("en"), inbox("en"), state=tmp_path / "english")
    digest(pipeline("en"), [], state=tmp_path / "newer")
    for name, command in (("newer", "PRAGMA user_version = 99"), ("other", "CREATE TABLE t (a)")):
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(command)
    for name, cause in {
        "notes": "cannot be used",
        "newer": "newer",
        "other": "another kind",
        "english": "'en'",
    }.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(InputError, match=cause):
            digest(pipeline("zh"), inbox("zh"), state=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_one_summary_shares_its_budget_and_counts_what_it_leaves_out(pipeline, inbox):
    for budget in (25, 180):
        info = summarize(pipeline("en"), inbox("en"), budget=budget)._.summary_info
        told = {each["document"] if "other" in each["document"] else "bridge" for each in info["sentences"]}
        assert len(told) + info["stories_left_out"] == 4
        assert (len(told) == 4) == (budget == 180) == (info["note"] is None)


def test_an_old_collection_or_a_query_keeps_a_summary_on_its_story(pipeline, inbox, story):
    for keywords in ({"old": story("en", "old")}, {"query": "bridge repairs"}):
        info = summarize(pipeline("en"), inbox("en", ["new"]), **keywords)._.summary_info
        assert {each["document"] for each in info["sentences"]} <= {"new0", "new1"}
        assert info["stories_left_out"] == 3


def test_hundreds_of_reprints_are_one_story(pipeline, story, subjects):
    copies = [f"{story('en', 'old')[0]}\nEdition {n}." for n in range(400)]
    assert list(map(len, group(pipeline("en"), [*copies, subjects("en")[2][0]]))) == [400, 1]


def test_a_store_gives_the_counts_that_it_had_when_it_was_opened(pipeline, tmp_path):
    """A related story is told against what was read before this run, not against this run's news."""
    counts = pipeline("en").get_pipe("topic_signature").count(["The dam burst."])
    for n_before in (0, 2):
        with opened(tmp_path / "state") as store:
            for _ in range(2):
                store.add("dam", 1, Profiles.joined([]), counts)
                assert store.counts("dam").n_documents == n_before


def test_the_title_is_of_the_last_day(pipeline):
    reports = [
        {"title": title, "date": f"2031-05-0{day}", "text": f"{n} people died in the Keld quarry landslide."}
        for day, title, n in (
            (1, "Three dead", 3),
            (1, "3 killed", "Three"),
            (2, "Toll is nine", "Nine more"),
        )
    ]
    assert [doc._.story["title"] for doc in digest(pipeline("en"), reports)] == ["Toll is nine"]


@pytest.mark.parametrize(
    ("stub", "titles"),
    [
        (
            "Details are on our site.",
            ["Keld ferry cancelled until Friday", "Council approves forty new homes"],
        ),
        ("详情请见官网。", ["明日全市停课", "市政府批准新建四百套保障房"]),
    ],
)
def test_a_stubs_news_is_in_its_title(pipeline, tmp_path, stub, titles):
    nlp, items = (
        pipeline("en" if stub.isascii() else "zh"),
        [{"title": each, "text": stub} for each in titles],
    )
    assert group(nlp, [*items, items[0]]) == [[0, 2], [1]]
    for n_items, title in enumerate(titles, 1):
        (doc,) = digest(nlp, items[:n_items], state=tmp_path / "state")
        assert (doc._.story["title"], doc._.summary_text) == (title, stub)
    assert not digest(nlp, items, state=tmp_path / "state")
    later = {"title": titles[0] + (", and on Monday" if stub.isascii() else "至下周一"), "text": stub}
    (doc,) = digest(nlp, [later], state=tmp_path / "state")
    assert (doc._.story["title"], doc._.summary_text) == (later["title"], stub)
