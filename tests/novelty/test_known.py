import pytest

from spacy_topicseg.novelty.counts import Counts
from spacy_topicseg.novelty.known import known_sentences

EN = "Police in Harwick said on Monday that 12 people were injured and 3 were rescued when the ferry hit the old stone bridge."
ZH = "警方周一表示，渡轮在北京撞上旧石桥，造成12人受伤，司机李明已被送往当地医院接受治疗。"


@pytest.mark.parametrize(
    ("old", "new", "is_known"),
    [
        (EN, EN, True),
        (EN, EN.upper().replace(" ", "  "), True),
        (EN, EN.replace("12", "twelve").replace("hit", "struck"), True),
        (
            EN,
            "When the ferry hit the old stone bridge, 12 people were injured, police in Harwick said.",
            True,
        ),
        (EN, EN.replace("12", "15"), False),
        (EN, EN.replace("12", "x").replace("3", "12").replace("x", "3"), False),
        (EN, EN.replace("Harwick", "Eastfield"), False),
        (EN, EN.replace("were injured", "were not injured"), False),
        ("No survivors were found in the wreck.", "Survivors were found in the wreck.", False),
        ("The mayor did not resign over the deal.", "The mayor didn't resign over the deal.", True),
        ("Harwick Rovers beat Eastfield.", "Eastfield beat Harwick Rovers.", False),
        (
            "Shares in the ferry company rose sharply in early trading.",
            "Shares in the ferry company fell sharply in early trading.",
            False,
        ),
        ("The dam burst at dawn. Farms flooded.", "The dam burst at dawn, farms flooded.", True),
        (ZH, ZH.replace("12", "１２").replace("，", ","), True),
        (ZH, ZH.replace("表示", "称").replace("造成", "导致"), True),
        (ZH, ZH.replace("12", "15"), False),
        (ZH, ZH.replace("李明", "王芳"), False),
        (ZH, ZH.replace("已被", "未被"), False),
    ],
)
def test_what_is_known(layout_of, old, new, is_known):
    counts = Counts.merge([Counts.of(layout_of("Rain fell. 天气晴朗。")), Counts.of(layout_of(old))])
    assert known_sentences(layout_of(new), counts).tolist() == [is_known]
