"""Numbered lines: which are headings, which are a list, and how they nest."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg import chunks, outline
from spacy_topicseg.lang import rules_for
from spacy_topicseg.text.numbering import list_items, number_of, series_of

BODY = {"en": "The pump runs at night. It rests by day.", "zh": "水泵夜间运行。白天停机检修。"}


def titles(topics):
    return [(each["title"], titles(each["topics"])) if each["topics"] else each["title"] for each in topics]


def text_of(lines, lang):
    return "\n\n".join(BODY[lang] if line == "_" else line for line in lines.split("|"))


@pytest.mark.parametrize(
    ("lang", "lines", "expected"),
    [
        ("en", "1 Aims|_|2 Methods|2.1 Sampling|_|3 Results|_|Appendix A|_", ["1 Aims", ("2 Methods", ["2.1 Sampling"]), "3 Results", "Appendix A"]),
        ("zh", "1 范围|_|2 术语|_|3 要求|_", ["1 范围", "2 术语", "3 要求"]),
        ("en", "1. Aims|_|2. Steps|1. Unplug it|2. Open it|3. Clean it|_|3. Warranty|_", ["1. Aims", "2. Steps", "3. Warranty"]),
        ("zh", "一、情况|_|1、水务局|2、交通局|_|二、安排|_", ["一、情况", "二、安排"]),
        ("en", "1. Aims|_|2. Design|2.1 Data|2.1.1 Rows|2.1.1.1 Keys|_", ["1. Aims", ("2. Design", [("2.1 Data", [("2.1.1 Rows", ["2.1.1.1 Keys"])])])]),
        ("en", "1. Who pays?|_|2. When?|_", ["1. Who pays?", "2. When?"]),
        ("zh", "第一章 来客|_|第二章 快跑！|_|第三章 原来如此……|_", ["第一章 来客", "第二章 快跑！", "第三章 原来如此……"]),
        ("zh", "一、谁来付费？|_|二、何时生效？|_", ["一、谁来付费？", "二、何时生效？"]),
        ("en", "CHAPTER I.|The Well|_|Chapter 2: The Pump|_|Chapter Three|_", ["CHAPTER I. The Well", "Chapter 2: The Pump", "Chapter Three"]),
        ("en", "1. Terms.|_|2. Rent. It is due monthly.|3. Repairs. The owner pays.", ["1. Terms.", "2. Rent.", "3. Repairs."]),
        ("en", "1. Aims|_|Run this:|    # force it\n    make all|_|2. Use|_", ["1. Aims", "2. Use"]),
    ],
)  # fmt: skip
def test_an_outline_follows_the_numbers(pipeline, lang, lines, expected):
    assert titles(outline(pipeline(lang), [text_of(lines, lang)])[0]["topics"]) == expected


def test_a_page_number_and_its_running_head_are_no_section(pipeline):
    text = text_of("1 Yearly Report|_|2 Yearly Report|_|3 Yearly Report|_", "en")
    assert not any(each["path"] for each in chunks(pipeline("en"), [text], max_length=70))


def test_a_clause_has_its_own_path_and_its_title_is_not_its_summary(pipeline):
    text = text_of(f"1. Terms.|_|2. Rent. {BODY['en']}|3. Repairs. {BODY['en']}", "en")
    paths = [each["path"] for each in chunks(pipeline("en"), [text], max_length=60)]
    assert paths == [["1. Terms."], ["2. Rent."], ["3. Repairs."]]
    assert all(each["summary"] in BODY["en"] for each in outline(pipeline("en"), [text])[0]["topics"])


@pytest.mark.parametrize(
    ("line", "path"),
    [("第二十一章 总则", (21,)), ("（十）附则", (10,)), ("XIV. Fees", (14,)), ("Part Twelve", (12,)), ("3.10 Use", (3, 10))],
)  # fmt: skip
def test_numerals_are_read(line, path):
    assert number_of(line, rules_for("")).path == path


@given(st.integers(2, 30), st.integers(1, 3))
def test_a_count_is_a_list_or_a_series_by_what_lies_between(n, step):
    numbers = {step * index: number_of(f"{index + 1}. Item", rules_for("en")) for index in range(n)}
    assert list_items(numbers) == (set(numbers) if step == 1 else set())
    assert (series_of(numbers) == [list(numbers)]) == (step > 1)
