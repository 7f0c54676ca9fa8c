import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg import InputError
from spacy_topicseg.lang.jieba import cut
from spacy_topicseg.lang.script import count_words, join_sentences
from spacy_topicseg.text.dates import parse_date
from spacy_topicseg.text.layout import Flag


@given(st.text() | st.text("大会今天 \n,.3a'’é．"))
def test_cutting_keeps_every_character(text):
    assert "".join(cut(text)) == text
    assert all(cut(text))


def test_other_scripts_stay_whole():
    assert cut("大会在café花了1,000.5元，it's привет") == [
        *("大会", "在", "café", "花", "了", "1,000.5", "元", "，", "it's", " ", "привет")
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Bridges closed", "bridge closing"), ("ＧＤＰ增长３．５", "gdp增长3.5"), ("twelve 1,000", "12 1000")],
)
def test_spellings_share_terms(layout_of, first, second):
    assert layout_of(first).words.term.tolist() == layout_of(second).words.term.tolist()


@pytest.mark.parametrize("name", ["zh", "blank:zh", "en", "blank:en"])
def test_terms_are_words_whatever_the_tokens(layout_of, name):
    layout = layout_of("大会的 budget 通过了审议", name)
    content = layout.words.has(Flag.CONTENT).nonzero()[0]
    assert [layout.phrase(word) for word in content] == ["大会", "budget", "审议"]


def test_ngrams_stop_at_punctuation_but_not_at_a_hyphen(layout_of):
    layout = layout_of("Oil spill, clean-up crews. Go", "en")
    assert [layout.phrase(word, 2) for word in layout.ngrams[2].word] == ["Oil spill", "clean-up", "up crews"]
    assert [layout.phrase(word, 3) for word in layout.ngrams[3].word] == ["clean-up crews"]


def test_joining_and_counting():
    assert join_sentences(["好。", "标题", "Yes.", "No."]) == "好。标题 Yes. No."
    assert count_words("the 大会 met") == 4


@pytest.mark.parametrize(
    "text", ["2024-05-01", "2024/5/1", "２０２４年５月１日", "1 May 2024", "May 1, 2024", "20240501"]
)
def test_dates(text):
    assert parse_date(text) == datetime.datetime(2024, 5, 1)


@pytest.mark.parametrize("text", ["01/05/2024", "May 1", "soon", "2024年13月1日"])
def test_unclear_dates_are_refused(text):
    with pytest.raises(InputError, match=text):
        parse_date(text)
