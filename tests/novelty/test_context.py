"""The same words say something else under another heading, or about another event."""

import pytest

from spacy_topicseg import compare, summarize

PAGES = {
    "en": (
        "# Ferries\n\n## Running\n\nKeld to Ardmore\n\n{}## Cancelled\n\n{}Ardmore to Lunt",
        "The night boat to Skerry",
        "Cancelled",
    ),
    "zh": ("供电通知\n\n一、已恢复\n\n青山镇。\n\n{}二、仍停电\n\n{}白沙村。", "河口街道。", "二、仍停电"),
}


def versions(lang):
    page, line, _ = PAGES[lang]
    return page.format(f"{line}\n\n", ""), page.format("", f"{line}\n\n")


@pytest.mark.parametrize("lang", PAGES)
def test_a_line_that_moves_to_another_heading_is_told_with_it(pipeline, lang):
    (old, new), (_, line, heading) = versions(lang), PAGES[lang]
    told = [each.text.strip("# ") for each in summarize(pipeline(lang), [new], old=[old])._.summary_sents]
    assert told == [heading, line]
    result = compare(pipeline(lang), [new], old=[old])
    assert [(each["heading"], each["text"]) for each in result["added"]] == [(heading, line)]


@pytest.mark.parametrize("lang", PAGES)
def test_only_the_last_version_counts(pipeline, lang):
    first, second = versions(lang)
    assert (
        summarize(pipeline(lang), [second], old=[first, second])._.summary_info["reason"] == "nothing is new"
    )
    assert PAGES[lang][1] in summarize(pipeline(lang), [first], old=[first, second])._.summary_text


def test_sections_may_change_places_and_a_reprint_its_headline(pipeline):
    sections = ["## Running\n\nThe day boat.", "## Cancelled\n\nThe night boat."]
    old, new = "\n\n".join(["# Ferries", *sections]), "\n\n".join(["# Boats today", *sections[::-1]])
    doc = summarize(pipeline("en"), [new], old=[old])
    assert [each._.novelty_status for each in doc.sents][1:] == ["known"] * 4


@pytest.mark.parametrize(("date", "status"), [("2031-01-09", "known"), ("2031-03-20", "new")])
def test_a_stock_sentence_is_news_again_after_a_month(pipeline, date, status):
    old = {"text": "Snow has cut off Keld. The pass is closed.", "date": "2031-01-08"}
    new = {"text": "A landslide has buried a farm above Keld. The pass is closed.", "date": date}
    doc = summarize(pipeline("en"), [new], old=[old])
    assert [each._.novelty_status for each in doc.sents] == ["new", status]
    assert ("The pass is closed." in doc._.summary_text) == (status == "new")
    assert not summarize(pipeline("en"), [old | {"date": date}], old=[old])._.summary_sents
