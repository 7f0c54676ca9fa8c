import pytest
import spacy

import spacy_topicseg
from spacy_topicseg import SettingError

METHODS = [{"method": {"@misc": "spacy_topicseg.FuChen.v1"}}, {}]


def segmenter(lang, **settings):
    nlp = spacy_topicseg.load(
        lang, exclude=["paragraph_segmenter", "topic_signature", "ilp_update_summarizer"]
    )
    nlp.add_pipe("paragraph_segmenter", config=settings)
    return nlp


def texts(doc):
    return [topic.text for topic in doc.spans["topics"]]


@pytest.mark.parametrize("name", ["zh", "blank:zh", "zh_pkuseg", "mixed"])
def test_topics_have_keywords_and_confidence(pipeline, subjects, name):
    articles = ["\n\n".join(subject) for subject in subjects("zh")]
    doc = pipeline(name)("\n\n".join(articles))
    assert texts(doc) == articles
    for topic, word in zip(doc.spans["topics"], ["苹果", "前锋", "行星"]):
        assert word in topic._.topic_keywords
        assert 0.5 < topic._.topic_confidence <= 1
    assert doc[1:3]._.topic_keywords is None


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("heading", ["一、今日要闻", "## 要闻", "要闻", "# 第二版\n\n## 要闻"])
def test_a_heading_opens_the_topic_that_it_introduces(subjects, method, heading):
    articles = ["\n\n".join([heading, *subject]) for subject in subjects("zh")]
    assert texts(segmenter("zh", **method)("\n\n".join(articles))) == articles


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("n_topics", [1, 2, 3, 9, 11])
def test_n_topics_is_exact(subjects, method, n_topics):
    articles = ["\n\n".join(subject) for subject in subjects("zh")]
    doc = segmenter("zh", n_topics=n_topics, **method)("\n\n".join(articles))
    assert len(texts(doc)) == n_topics
    assert n_topics != 3 or texts(doc) == articles


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("layout", ["paragraphs", "one line", "a sentence a line"])
def test_subjects_come_apart_in_any_layout(pipeline, subjects, lang, layout):
    space = " " * (lang == "en")
    joiner = {"paragraphs": "\n\n", "one line": space, "a sentence a line": "\n"}[layout]
    articles = [joiner.join(subject) for subject in subjects(lang)]
    if layout == "a sentence a line":
        articles = [
            article.replace(". ", ".\n").replace("。", "。\n").replace("\n\n", "\n").strip()
            for article in articles
        ]
    assert texts(pipeline(lang)(joiner.join(articles))) == articles


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_short_article_stays_whole(pipeline, story, lang):
    for article in story(lang, "old") + story(lang, "new"):
        assert len(texts(pipeline(lang)(article))) == 1


def test_a_byline_closes_its_article(pipeline, subjects):
    articles = ["\n\n".join([*subject, "（来源：青岚日报）"]) for subject in subjects("zh")]
    assert texts(pipeline("zh")("\n\n".join(articles))) == articles


def test_sections_follow_the_headings_of_one_article(subjects):
    sections = [f"## Part {n}\n\n{text}" for n, text in enumerate(subjects("en")[0])]
    assert texts(segmenter("en", granularity="section")("\n\n".join(sections))) == sections


def test_a_language_with_no_table(pipeline):
    articles = [
        "Die Winzer an der Mosel erwarten nach dem späten Frost eine kleine Ernte.\n\n"
        "Der Frost traf die Reben im April, als viele Winzer schon auf eine gute Ernte hofften.\n\n"
        "An der Mosel wollen die Winzer ihre Reben nun mit Kerzen vor Frost schützen.",
        "Der Stürmer Jonas Keller schoss Borussia am Samstag mit zwei Toren ins Finale.\n\n"
        "Keller traf per Kopf und per Elfmeter, und Borussia gewann das Spiel mit drei Toren.\n\n"
        "Der Trainer von Borussia lobte den Stürmer nach dem Spiel und plant mit Keller im Finale.",
    ]
    assert texts(pipeline("de")("\n\n".join(articles))) == articles


def test_impossible_counts_are_refused():
    with pytest.raises(SettingError, match=r"n_topics=3 .* 2 sentences"):
        segmenter("en", n_topics=3)("It rained. It poured.")
    with pytest.raises(SettingError, match="max_length=12"):
        segmenter("en", n_topics=1, max_length=12)("It rained. It poured.")


@pytest.mark.parametrize("method", METHODS)
def test_a_loose_cap_changes_nothing(subjects, method):
    articles = ["\n\n".join(subject) for subject in subjects("zh")]
    assert texts(segmenter("zh", max_length=200, **method)("\n\n".join(articles))) == articles


def test_a_sentence_or_token_over_the_cap_is_cut():
    doc = segmenter("en", max_length=20)("The river rose, and then it fell again. " + "x" * 45)
    assert texts(doc)[:2] == ["The river rose,", "and then it fell"]
    assert max(map(len, texts(doc))) <= 20


def test_two_instances_keep_their_own_results(subjects):
    nlp = segmenter("zh")
    nlp.add_pipe("paragraph_segmenter", "whole", config={"n_topics": 1, "spans_key": "whole"})
    doc = nlp("\n\n".join(p for subject in subjects("zh") for p in subject))
    assert (len(doc.spans["topics"]), len(doc.spans["whole"])) == (3, 1)
    assert doc.spans["whole"][0]._.topic_keywords != doc.spans["topics"][0]._.topic_keywords


def test_earlier_sentence_boundaries_are_respected():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", config={"punct_chars": [";"]})
    nlp.add_pipe("paragraph_segmenter", config={"n_topics": 2})
    doc = nlp("Rain fell. Roads shut; rivers rose. Dams held.")
    assert texts(doc) == [s.text for s in doc.sents] == ["Rain fell. Roads shut;", "rivers rose. Dams held."]


@pytest.mark.parametrize("setting", [{"granularity": "chapter"}, {"n_topics": 0}, {"max_length": -1}])
def test_bad_settings_are_named(setting):
    with pytest.raises(SettingError, match=next(iter(setting))):
        segmenter("en", **setting)


def test_an_error_in_a_batch_is_laid_on_its_own_doc():
    nlp, failed = spacy.blank("en"), []
    segmenter = nlp.add_pipe("paragraph_segmenter", config={"n_topics": 2})
    segmenter.set_error_handler(lambda name, pipe, docs, error: failed.extend(doc.text for doc in docs))
    docs = list(nlp.pipe(["Rain fell. Rivers rose.", "One sentence.", "Dams held. Farms dried."]))
    assert ([len(doc.spans["topics"]) for doc in docs], failed) == ([2, 2], ["One sentence."])


def test_texts_before_a_bad_one_still_come_out_of_the_pipe(pipeline):
    docs = pipeline("en").pipe(["Rain fell.", "Rivers rose.", None])
    assert [next(docs).spans["topics"][0].text for _ in range(2)] == ["Rain fell.", "Rivers rose."]
    with pytest.raises(ValueError, match="NoneType"):
        next(docs)
