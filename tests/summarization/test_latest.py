"""The latest state wins, nothing is told twice, and no doubt makes news vanish."""

from dataclasses import replace

import numpy as np
import pytest
import spacy

from spacy_topicseg import summarize
from spacy_topicseg.summarization.salience.overtaking import Overtaken, OvertakingModel
from spacy_topicseg.text.live_pages import reports


def sentences(nlp, new, **keywords):
    return [sentence.text for sentence in summarize(nlp, new, **keywords)._.summary_sents]


@pytest.mark.parametrize(
    ("lang", "early", "late"),
    [
        (
            "en",
            "Four people were killed when the Keld dam burst, police said.",
            "The death toll from the Keld dam burst has risen to 52, police said.",
        ),
        ("en", "The flood in Keld killed 4 people.", "Officials said 52 people had died in the Keld flood."),
        ("en", "Two walkers are missing on Mount Ard.", "Both walkers were found alive on Tuesday."),
        ("zh", "警方正在追捕嫌疑人周某。", "周某已于今晨落网。"),
        ("en", "Thirty miners are still trapped.", "Six miners are still trapped."),
        ("zh", "云山县发布大风黄色预警。", "云山县发布大风橙色预警。"),
        ("zh", "云山隧道火灾已造成4人死亡。", "云山隧道火灾死亡人数上升至52人。"),
    ],
)
def test_only_the_latest_figure_is_told(pipeline, lang, early, late):
    new = [{"text": late, "date": "2024-05-07"}, {"text": early, "date": "2024-05-06"}]
    assert sentences(pipeline(lang), new) == [late]


@pytest.mark.parametrize(
    ("lang", "early", "late"),
    [
        ("en", "The Keld fire killed 4 people.", "The Keld fire has cost insurers 52 million pounds."),
        (
            "en",
            "The aid agency says 5,000 people died in the quake.",
            "The aid agency says two million people need shelter.",
        ),
        ("zh", "云山隧道火灾造成4人死亡。", "云山隧道修复费用约为5200万元。"),
    ],
)
def test_a_later_figure_for_something_else_overtakes_nothing(pipeline, lang, early, late):
    new = [{"text": early, "date": "2024-05-06"}, {"text": late, "date": "2024-05-07"}]
    assert sentences(pipeline(lang), new) == [early, late]


@pytest.mark.parametrize(
    ("lang", "new"),
    [
        ("en", ["A fire closed the port.", "Prices rose.", "The judge resigned."]),
        ("zh", ["港口关闭了。", "物价上涨。", "法官辞职了。"]),
    ],
)
def test_short_plain_reports_are_all_told(pipeline, lang, new):
    assert sentences(pipeline(lang), new) == new


def test_a_reworded_old_fact_loses_to_news(pipeline):
    old = ["At least 52 people died when the Keld dam burst on Monday, officials said."]
    news = "The water minister resigned on Friday."
    new = [f"Officials put the number killed in Monday's Keld dam burst at 52. {news}"]
    assert sentences(pipeline("en"), new, old=old, budget=13) == [news]


def test_news_that_two_reports_end_with_is_told_once(pipeline):
    last = "A second collapse buried thirty workers in the shaft."
    new = [f"A fire broke out at the Keld mine on Monday. {last}", f"Rescuers rushed to the Keld pit. {last}"]
    assert sentences(pipeline("en"), new).count(last) == 1


def test_news_comes_with_the_known_sentence_that_it_needs(pipeline):
    known, news = "Judge Ann Roe met the panel on Monday.", "She resigned over the fraud inquiry."
    assert sentences(pipeline("en"), [f"{known} {news} The day was mild."], old=[known], budget=15) == [
        known,
        news,
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "The pier collapsed and killed nine people on Friday, June 7, 2024.",
        "Nine people were killed in a raid by UNIFIL — Lebanon has demanded an inquiry.",
        "6月7日，码头坍塌。",
        "【不实】码头已经坍塌并造成九人死亡。",
    ],
)
def test_news_is_never_cut_or_dropped_for_its_looks(pipeline, sentence):
    assert sentences(pipeline("zh" if "码" in sentence else "en"), [sentence]) == [sentence]


def test_a_line_added_like_a_heading_is_reported(pipeline, story):
    line, old = "UPDATE: Nine people were killed", story("en", "old")[0]
    assert sentences(pipeline("en"), [f"{line}\n\n{old}"], old=[old]) == [line]
    assert sentences(pipeline("en"), [f"{line}\n\n{old}\nThe road is shut."], old=[old]) == [
        line,
        "The road is shut.",
    ]


def test_doubtful_text_is_given_with_a_note_if_nothing_else_is_new(pipeline):
    doc = summarize(pipeline("en"), ["Sign up for our newsletter."])
    assert doc._.summary_text == "Sign up for our newsletter."
    assert "may be a caption" in doc._.summary_info["note"]


def test_a_query_that_nothing_matches_says_so(pipeline, story):
    doc = summarize(pipeline("en"), story("en", "new"), query="volcano")
    assert doc._.summary_text
    assert doc._.summary_info["note"] == "nothing matches the query"


def test_a_large_share_is_filled(pipeline, subjects):
    text = "\n\n".join(
        paragraph.replace(".", f" in zone {n}.")
        for n in range(40)
        for own in subjects("en")
        for paragraph in own
    )
    info = summarize(pipeline("en"), [text], budget=0.5)._.summary_info
    assert 0.95 * info["budget"] < info["length"] <= info["budget"]


@spacy.registry.misc("tests.NoFerries.v1")
def no_ferries():
    return lambda layout: ["ferry" in text for text in layout.sentence_texts]


@spacy.registry.misc("tests.DoubtsDetails.v1")
def doubts_details(doubt: float):
    return lambda layout: [doubt * ("Nobody" in text) for text in layout.sentence_texts]


@pytest.mark.parametrize("doubt", [0.55, 0.85])
def test_a_doubtful_line_that_would_have_fitted_is_not_left_out_in_silence(story, doubt):
    nlp = spacy.blank("en")
    nlp.add_pipe(
        "ilp_update_summarizer", config={"filter": {"@misc": "tests.DoubtsDetails.v1", "doubt": doubt}}
    )
    roomy, tight = (summarize(nlp, story("en", "new")[:1], budget=budget) for budget in (100, 25))
    assert "Nobody" not in roomy._.summary_text
    assert [doc._.summary_info["note"] for doc in (roomy, tight)] == [
        "1 possible caption or advert is left out",
        None,
    ]


def test_the_filter_can_be_replaced_or_turned_off(pipeline, story):
    def told(junk_filter):
        nlp = spacy.blank("en")
        nlp.add_pipe("ilp_update_summarizer", config=junk_filter)
        return nlp(f"{story('en', 'new')[0]}\nSign up for our newsletter today.")._.summary_text

    found = [
        told({"budget": 500, **own})
        for own in ({}, {"filter": None}, {"filter": {"@misc": "tests.NoFerries.v1"}})
    ]
    assert [("ferry" in text, "newsletter" in text) for text in found] == [
        (True, False),
        (True, True),
        (False, True),
    ]


@pytest.mark.parametrize(("lang", "budget", "news"), [("en", 60, "until March"), ("zh", 90, "明年三月")])
def test_a_lead_that_recaps_the_story_still_tells_its_headlines_news(pipeline, story, lang, budget, news):
    assert news in sentences(pipeline(lang), story(lang, "new"), old=story(lang, "old"), budget=budget)[0]


@pytest.mark.parametrize(
    ("lang", "line", "rest"),
    [
        (
            "en",
            "Year 2 swimming moved to 14 March because the pool is shut",
            "Parents who have paid will be refunded for the lost week\nThe coach leaves the main gate at nine and is back at noon.",
        ),
        (
            "zh",
            "东门停车场6月3日起封闭施工，为期两个月",
            "已缴费的车主可以申请退款。\n施工期间车辆改停北门广场。",
        ),
    ],
)
def test_a_statement_that_looks_like_a_heading_is_told(pipeline, lang, line, rest):
    assert line in sentences(pipeline(lang), [f"{line}\n\n{rest}"])


def test_a_stored_filter_that_never_saw_headings_clears_none():
    line, nlp = "Year 2 swimming moved to 14 March because the pool is shut", spacy.blank("en")
    summarizer = nlp.add_pipe("ilp_update_summarizer")
    text = f"{line}\n\nParents who have paid will be refunded."
    assert line in sentences(nlp, [text])
    summarizer.filter = summarizer.filter.from_bytes(
        replace(summarizer.filter, knows_headings=False).to_bytes()
    )
    assert line not in sentences(nlp, [text])


@pytest.mark.parametrize("config", [{}, {"filter": None}])
@pytest.mark.parametrize(
    ("lang", "title", "heading"),
    [("en", "Bridge to stay shut until spring", "What happens next"), ("zh", "青岚大桥封闭情况", "后续安排")],
)
def test_plain_headings_are_not_told(story, config, lang, title, heading):
    nlp = spacy.blank(lang)
    nlp.add_pipe("ilp_update_summarizer", config={"budget": 2000, **config})
    first, second = story(lang, "new")
    summary = sentences(nlp, ["\n\n".join([title, first, heading, second])])
    assert len(summary) > 5
    assert not {title, heading} & set(summary)


def test_the_facts_of_a_post_in_short_lines_are_all_told(pipeline):
    facts = ["下周二全天停水", "涉及城东六个小区", "夜间有大风降温", "沿河步道临时封闭"]
    lines = [
        "点击蓝字 关注我们",
        "街坊们注意啦",
        "01",
        *facts[:2],
        "02",
        *facts[2:],
        "编辑：阿禾",
        "喜欢就点个在看吧",
    ]
    assert [each for each in sentences(pipeline("zh"), ["\n".join(lines)]) if each != lines[1]] == facts


def test_a_guess_gives_way_to_the_outcome(pipeline):
    early, late = "The pilot is feared to have died.", "The pilot was found alive and taken to hospital."
    new = [{"text": early, "date": "2024-05-06"}, {"text": late, "date": "2024-05-07"}]
    assert sentences(pipeline("en"), new) == [late]


def test_a_doubt_does_not_silence_a_whole_story():
    nlp = spacy.blank("en")
    config = {"filter": {"@misc": "tests.DoubtsDetails.v1", "doubt": 0.45}}
    nlp.add_pipe("ilp_update_summarizer", config=config)
    new = ["Nobody stirred on the moor.", "The central bank raised interest rates on Friday."]
    assert sentences(nlp, new) == new


def test_lines_with_no_stop_stay_apart_in_the_text(pipeline):
    lines = [
        "Dropped support for Python 3.9",
        "The default timeout is now 30 seconds",
        "Logs are kept for a week",
    ]
    assert summarize(pipeline("en"), ["\n".join(lines)])._.summary_text == "\n".join(lines)


def test_a_headline_is_not_told_beside_the_sentence_that_it_repeats(pipeline):
    headline, lead = (
        "云溪地铁3号线今起试运营",
        "云溪地铁3号线1月3日上午正式开通试运营，全长28.6公里，设站21座。",
    )
    told = sentences(
        pipeline("zh"), [f"{headline}\n\n{lead}首班车6时发车，末班车22时30分。\n\n该线路总投资196亿元。"]
    )
    assert lead in told
    assert headline not in told


def test_what_follows_an_overtaken_sentence_is_still_told(pipeline):
    reports = [
        {
            "text": "A fire at the Arden mill has killed 3 people. It started in a paint store.",
            "date": "2024-05-06",
        },
        {"text": "A fire at the Arden mill has killed 9 people.", "date": "2024-05-07"},
    ]
    assert set(sentences(pipeline("en"), reports)) == {"It started in a paint store.", reports[1]["text"]}


@pytest.mark.parametrize(
    ("probability", "n_told", "note"),
    [(0.3, 2, None), (0.7, 1, "1 possibly outdated sentence is left out"), (0.95, 1, None)],
)
def test_a_sentence_that_a_guess_calls_overtaken_gets_a_note(
    pipeline, monkeypatch, probability, n_told, note
):
    guess = Overtaken(np.array([0]), np.array([1]), np.array([probability]))
    monkeypatch.setattr(OvertakingModel, "__call__", lambda *_: guess)
    new = ["The Keld fire killed 4 people.", "Insurers expect the Keld fire to cost 52 million pounds."]
    info = summarize(pipeline("en"), new)._.summary_info
    assert (len(info["sentences"]), info["note"]) == (n_told, note)


def test_a_quoted_message_keeps_its_own_date(pipeline):
    first = "The audit starts on 3 June. Every store must count its stock first."
    second = f"Head office will send two extra clerks.\n\n{first}"
    new = [
        {"id": "a", "text": first, "date": "2031-05-01"},
        {"id": "b", "text": second, "date": "2031-05-02"},
    ]
    told = summarize(pipeline("en"), new)._.summary_info["sentences"]
    assert [each["document"] for each in told] == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("lang", "text", "question", "answer"),
    [
        ("en", "The Keld depot closes in May.\n\n{}\n{}", "Can I keep my van?", "Only until 30 June."),
        ("zh", "云山站五月停用。\n\n{}\n{}", "已购车票怎么办？", "可以全额退款。"),
    ],
)
def test_a_short_answer_brings_its_question(pipeline, lang, text, question, answer):
    assert sentences(pipeline(lang), [text.format(question, answer)])[-2:] == [question, answer]


@pytest.mark.parametrize(
    "notices",
    [
        ["因管道维修，翠湖花园小区将于3月5日8时至18时停水。", "因管道维修，金桥家园小区将于3月6日9时至15时停水。"],
        ["被告人王某犯盗窃罪，判处有期徒刑三年。", "被告人李某犯诈骗罪，判处有期徒刑五年。"],
    ],
)  # fmt: skip
def test_a_like_notice_for_another_name_overtakes_nothing(pipeline, notices):
    assert sentences(pipeline("zh"), notices) == notices


@pytest.mark.parametrize(
    "times", [("10:45 ", "09:30 "), ("## 1.05pm\n\n", "## 11.50am\n\n"), ("00:10 ", "23:40 ")]
)
def test_the_latest_entry_of_a_live_page_wins(pipeline, times):
    late, early = (f"The death toll from the Keld mill fire has risen to {n}, police said." for n in (7, 2))
    (told,) = sentences(pipeline("en"), [f"{times[0]}{late}\n\n{times[1]}{early}"])
    assert told.endswith(late)


@pytest.mark.parametrize("times", [("09:30", "10:45"), ("9:00", "5:00"), ("11.30am", "1.00pm")])
def test_a_programme_is_one_report(layout_of, times):
    text = "{} The doors open.\n\n{} The doors close.".format(*times)
    assert reports(layout_of(text, "en")).tolist() == [0, 0]


@pytest.mark.parametrize(
    ("lang", "notice", "subjects"),
    [
        ("en", "Flight {} to Oslo has been cancelled.", ("218", "940")),
        ("en", "Room {} is closed for cleaning this week.", ("12", "31")),
        ("en", "The {} car park is closed for resurfacing.", ("north", "south")),
        ("zh", "{}号楼明天上午停水检修。", ("3", "8")),
    ],
)
def test_like_notices_about_two_things_both_stand(pipeline, lang, notice, subjects):
    new = [{"text": notice.format(each), "date": f"2031-03-0{day}"} for day, each in enumerate(subjects, 1)]
    assert sentences(pipeline(lang), new) == [each["text"] for each in new]


def test_a_doubted_sentence_is_given_if_the_sound_one_cannot_stand_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("ilp_update_summarizer").filter = lambda layout: [0.55, 0.0]
    text = "The tool no longer reads closed input. This feature was rarely used and was never portable."
    assert sentences(nlp, [text], budget=1, unit="sentences") == ["The tool no longer reads closed input."]
