import pytest

from spacy_topicseg import summarize


@pytest.mark.parametrize(
    ("lang", "wanted", "subject"),
    [
        ("en", {"free ferry", "Corran Aggregates", "deep cracks"}, "Harwick bridge"),
        ("zh", {"深层裂缝", "维修费用"}, "青岚大桥"),
    ],
)
def test_phrases_are_whole_and_new(pipeline, story, lang, wanted, subject):
    phrases = summarize(pipeline(lang), story(lang, "new"), old=story(lang, "old"))._.novel_phrases
    assert wanted <= set(list(phrases)[:8])
    assert list(phrases.values()) == sorted(phrases.values(), reverse=True)
    assert not any(phrase in other for phrase in phrases for other in {subject, *phrases} - {phrase})
    assert subject not in phrases


def test_dates_bylines_and_datelines_are_no_phrases(pipeline):
    text = "By Jane Smithers\n\nHARWICK (Reuters) - A free ferry started on Tuesday, 6 October 2011 at 3 p.m., officials said."
    assert set(pipeline("en")(text)._.novel_phrases) <= {"free ferry", "officials"}
    assert "free ferry" in pipeline("en")(text)._.novel_phrases


def test_a_slogan_is_one_phrase(pipeline):
    text = "我们要推进“清水绿岸鱼翔浅底”行动。各区都要落实“清水绿岸鱼翔浅底”的要求。"
    phrases = summarize(
        pipeline("zh"), [text], old=["我们要推进治水行动。各区都要落实要求。"]
    )._.novel_phrases
    assert list(phrases) == ["清水绿岸鱼翔浅底"]
