import numpy as np
import pytest

from spacy_topicseg.text.days import AGES, named_ages


def ages(layout, day):
    found = named_ages(layout, np.array([day], dtype="datetime64[s]"))
    return [[AGES[each] if each >= 0 else None for each in row] for row in found]


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("5月9日，大桥封闭。", "that is today"),
        ("8日晚，大桥封闭。", "1 day ago"),
        ("大桥于4月30日封闭。", "10 days ago"),
        ("大桥建于1998年。", "long ago"),
        ("渡轮将于6月1日开通。", "to come"),
        ("建于1998年的大桥5月9日封闭。", "that is today"),
        ("大桥长1998米。", None),
    ],
)
def test_a_sentence_has_the_age_of_its_nearest_date(layout_of, text, age):
    assert ages(layout_of(text), "2024-05-09")[0] == [age]


def test_a_narrative_stays_at_its_last_date(layout_of):
    layout = layout_of("大桥已经封闭。1998年，大桥通车。当时车辆很少。5月9日，抢修开始。工人连夜施工。")
    assert ages(layout, "2024-05-09")[1] == [None, None, "long ago", None, "that is today"]


def test_an_undated_document_gives_no_ages(layout_of):
    assert ages(layout_of("5月9日，大桥封闭。"), None) == [[None], [None]]
