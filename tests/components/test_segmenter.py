import pytest
import spacy
from spacy.tokens import Doc

import spacy_topicseg
from spacy_topicseg import SettingError
from spacy_topicseg.doc import long_tokens
from spacy_topicseg.lang import rules_for
from spacy_topicseg.text.headings import MARKED, find_headings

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


def test_a_short_line_stays_in_its_section():
    sections = ["## Install\n\nInstall it with pip.\n\nWindows only", "## Licence\n\nThe code is under MIT."]
    assert texts(segmenter("en", granularity="section")("\n\n".join(sections))) == sections


def test_points_that_open_with_a_title_are_sections():
    points = [
        "今年要着重抓好以下几个方面工作。",
        "（一）大力提振消费。实施消费品以旧换新，扩大养老、托育等服务消费，改善消费环境。",
        "（二）加快建设现代产业体系。培育商业航天、低空经济等新兴产业，推动传统制造业改造升级。",
        "（三）做好三农工作。稳定粮食播种面积，严守耕地红线，拓宽农民增收渠道。",
    ]
    assert texts(segmenter("zh", granularity="section")("\n\n".join(points))) == points


def test_lines_that_count_from_01_are_sections_and_page_numbers_are_not():
    bodies = [
        "地铁有变化\n\n末班车推迟\n\n间隔缩短\n\n新增电梯",
        "医保有调整\n\n报销比例提高\n\n异地不用备案\n\n家人也能用",
    ]
    sections, nlp = (
        [f"0{n}\n\n{body}" for n, body in enumerate(bodies, 1)],
        segmenter("zh", granularity="section"),
    )
    assert texts(nlp("\n\n".join(sections))) == sections
    assert MARKED not in find_headings(["1", "It rained.", "2", "It poured."], rules_for("en"))


@pytest.mark.parametrize("marks", [("## Part {0}", "### Step {1}"), ("{0}. Part", "{0}.{1} Step")])
def test_a_manual_is_cut_at_its_main_headings_by_default(marks):
    body = "Open the widget panel, and save the widget."
    parts = [
        "\n\n".join(
            [marks[0].format(n), body, *(f"{marks[1].format(n, step)}\n\n{body}" for step in range(1, 5))]
        )
        for n in range(1, 7)
    ]
    assert texts(segmenter("en")("\n\n".join(parts))) == parts


@pytest.mark.parametrize(
    ("lang", "turns", "subject", "unwanted"),
    [
        (
            "en",
            ["Priya: Yeah. Okay. Mm, the battery, yeah.", "Oskar: Okay, um, Priya, yeah, the battery. Mm."],
            "battery",
            "yeah okay mm um priya oskar",
        ),
        (
            "zh",
            ["张伟：谢谢，谢谢李娜。我们说预算。", "李娜：谢谢张伟，感谢大家，预算不够。"],
            "预算",
            "谢谢 感谢 张伟 李娜",
        ),
    ],
)
def test_keywords_are_no_fillers_or_speakers(pipeline, lang, turns, subject, unwanted):
    doc = pipeline(lang)("\n".join(turns * 3))
    keywords = doc.spans["topics"][0]._.topic_keywords
    assert keywords[0] == subject
    assert not {word.lower() for word in keywords} & set(unwanted.split())


def test_many_long_tokens_are_split_as_few_are(monkeypatch):
    def split():
        words, heads, deps = (
            ["Mid", "Llanfairpwll", "flooded", "again"],
            [1, 2, 2, 2],
            ["amod", "nsubj", "ROOT", "advmod"],
        )
        doc = Doc(spacy.blank("en").vocab, words, heads=heads, deps=deps, ents=["O", "B-GPE", "O", "O"])
        doc.spans["own"] = [doc[1:3]]
        doc = long_tokens.without_long_tokens(doc, 7)
        return [(t.text_with_ws, t.head.i) for t in doc], [
            span.text for span in (*doc.ents, *doc.spans["own"], *doc.sents)
        ]

    in_place = split()
    monkeypatch.setattr(long_tokens, "_MAX_IN_PLACE", 0)
    assert split() == in_place
