"""A title is no summary sentence, but may be the only news."""

import pytest

from spacy_topicseg import digest, render, summarize
from spacy_topicseg.novelty.counts import dump_counts, load_counts

BODY = (
    "The board of the rowing club meets at ten in the boathouse. The treasurer will present the accounts for "
    "the year, which show a small surplus. Members will then vote on the purchase of two new boats."
)
MEETING, CANCELLED = ({"title": each, "text": BODY} for each in ("Board meeting", "CANCELLED: Board meeting"))
NOTE = "new title: “CANCELLED: Board meeting”"


def test_a_known_text_under_a_new_title_gets_a_note(pipeline):
    nlp = pipeline("en")
    stored = load_counts(dump_counts(nlp.get_pipe("topic_signature").count([MEETING])))[0]
    for old in ([MEETING], stored):
        assert summarize(nlp, [CANCELLED], old=old)._.summary_info["note"] == NOTE
        assert summarize(nlp, [MEETING], old=old)._.summary_info["note"] is None


@pytest.mark.parametrize(
    ("lang", "old", "title", "body"),
    [
        ("en", "Rain is forecast.", "Residents told to leave at once", "The river rose two metres overnight."),
        ("zh", "主队周六迎战客队。", "青山队三比一夺冠", "比赛在大雨中进行。"),
    ],
)  # fmt: skip
def test_a_title_that_a_brief_text_does_not_repeat_gets_a_note(pipeline, lang, old, title, body):
    def told(new):
        doc = summarize(pipeline(lang), [new], old=[old])
        return doc._.summary_text, doc._.summary_info["note"]

    assert (
        told(f"# {title}\n\n{body}")
        == told({"title": title, "text": body})
        == (body, f"new title: “{title}”")
    )
    assert told({"title": body[:-1], "text": body}) == (body, None)
    assert (
        digest(pipeline(lang), [{"title": title, "text": body}] * 2, old=[old])[0]._.summary_info["note"]
        is None
    )


def test_a_digest_reports_a_new_title_once(pipeline, tmp_path):
    days = [[MEETING], [MEETING, CANCELLED], [MEETING, CANCELLED, BODY]]
    first, second, third = (digest(pipeline("en"), each, state=tmp_path / "read") for each in days)
    assert [doc._.summary_info["note"] for doc in first + second] == [None, NOTE] and not third
    assert NOTE in render(second).html


def test_a_new_title_is_noted_though_the_text_has_grown(pipeline):
    doc = summarize(pipeline("en"), [CANCELLED | {"text": f"{BODY} Tea will be served."}], old=[MEETING])
    assert NOTE in doc._.summary_info["note"]


def test_a_reply_has_no_new_title(pipeline):
    doc = summarize(pipeline("en"), [MEETING | {"title": "RE: Fwd: Board meeting"}], old=[MEETING])
    assert doc._.summary_info["note"] is None


def test_a_digest_quotes_each_new_title_of_one_text(pipeline):
    (doc,) = digest(pipeline("en"), [MEETING | {"title": "MOVED: Board meeting"}, CANCELLED], old=[MEETING])
    assert doc._.summary_info["note"] == "new titles: “MOVED: Board meeting”, “CANCELLED: Board meeting”"


def test_a_title_with_no_text_is_the_text(pipeline):
    doc = summarize(pipeline("en"), [{"title": "The meeting is cancelled", "text": ""}], old=[MEETING])
    assert doc._.summary_text == "The meeting is cancelled"
