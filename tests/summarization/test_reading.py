"""The default summary, as a reader would judge it."""

import numpy as np
import pytest

import spacy_topicseg
from spacy_topicseg import summarize
from spacy_topicseg.summarization.candidates.passages import Passages
from spacy_topicseg.summarization.candidates.surface import leans_back
from spacy_topicseg.text import datelines
from spacy_topicseg.text.seams import seam_candidates


def sentences(nlp, new, **keywords):
    return [sentence.text for sentence in summarize(nlp, new, **keywords)._.summary_sents]


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "Please enable scripts to see the bridge repairs on this page."),
        ("en", "Divers inspect the damaged pier of the Harwick bridge. (Getty Images)"),
        ("en", "By Jane Smith and Tom Reed"),
        ("en", "Copyright 2024 Harwick Courier. All rights reserved."),
        ("zh", "图为潜水员正在检查青岚大桥的受损桥墩。"),
        ("zh", "本文版权归青岚日报所有，未经授权不得转载。"),
    ],
)
def test_junk_is_left_out(pipeline, story, lang, line):
    summary = sentences(pipeline(lang), [f"{line}\n\n{story(lang, 'new')[0]}\n{line}"], budget=1000)
    assert len(summary) > 3
    assert not any(text in line for text in summary)


@pytest.mark.parametrize(
    ("lang", "footer"),
    [("en", "Ten great walks for a windy autumn weekend."), ("zh", "每天十分钟，带来最好看的城市故事。")],
)
def test_a_footer_in_every_document_is_left_out(pipeline, story, lang, footer):
    summary = sentences(pipeline(lang), [f"{text}\n{footer}" for text in story(lang, "new")], budget=1000)
    assert len(summary) > 6
    assert footer not in summary


@pytest.mark.parametrize(
    ("lead_in", "sentence"),
    [
        ("HARWICK, England (AP) — ", "The bridge will stay closed until March."),
        ("(Reuters) - ", "The bridge will stay closed until March."),
        ("Monday 6 May 2024 20.27 BST ", "The bridge will stay closed until March."),
        ("新华社青岚5月6日电（记者 周远）", "青岚大桥将封闭至明年三月。"),
        ("【本报讯】", "青岚大桥将封闭至明年三月。"),
    ],
)
def test_a_dateline_is_cut_off(pipeline, lead_in, sentence):
    assert sentences(pipeline("en" if sentence.isascii() else "zh"), [lead_in + sentence]) == [sentence]


@pytest.mark.parametrize(
    ("lang", "label", "claim"),
    [
        ("en", "Mayor Cole: ", "The bridge is safe for lorries."),
        ("en", "FALSE ", "The bridge fell down on Monday."),
        ("zh", "【不实】", "大桥已经坍塌并造成十人死亡。"),
    ],
)
def test_a_label_that_bears_on_a_claim_is_never_cut_off(layout_of, monkeypatch, lang, label, claim):
    monkeypatch.setattr(datelines, "seams", lambda _: np.array([len(label)]))
    assert datelines.report_starts(layout_of(label + claim, lang)).tolist() == [0]


def test_a_dateline_is_cut_off_after_a_glued_headline(layout_of, monkeypatch):
    text = "Bridge stays shut HARWICK, England (AP) — The bridge will stay closed until March."
    monkeypatch.setattr(datelines, "seams", lambda _: np.array([text.index("HARWICK")]))
    assert datelines.report_starts(layout_of(text, "en")).tolist() == [text.index("The bridge")]


@pytest.mark.parametrize(
    "sentence",
    [
        "Talks between the US and NATO -- the first since May -- ended on Monday.",
        "Police said the attack began on 6 May 2024 at 20.27 BST outside the station.",
        "The firm was fined for breaking copyright law.",
        "国家电网公司表示，停电消息并不属实。",
        "记者从市政府获悉，大桥将封闭至明年三月。",
    ],
)
def test_news_that_looks_like_junk_stays_whole(pipeline, sentence):
    assert sentences(pipeline("en" if sentence.isascii() else "zh"), [sentence]) == [sentence]


@pytest.mark.parametrize(
    "text",
    [
        "He denied it.",
        '"We will rebuild," she said.',
        "But this was false.",
        "对此，他表示遗憾。",
        "该公司已停产。",
    ],
)
def test_leaning_sentences(layout_of, text):
    assert leans_back(layout_of(text))[0]


@pytest.mark.parametrize(
    "text",
    [
        "Helen Ray denied it.",
        "This paper presents a parser.",
        "It is not clear whether the dam will hold.",
        "其实大桥很安全。",
    ],
)
def test_sentences_that_stand_alone(layout_of, text):
    assert not leans_back(layout_of(text))[0]


@pytest.mark.parametrize("budget", range(8, 40, 3))
def test_a_leaning_sentence_comes_with_its_antecedent(pipeline, budget):
    antecedent = "Auditors accused the mayor of Harwick of taking bribes from a builder."
    leaning = "He denied taking bribes from the builder."
    summary = sentences(
        pipeline("en"), [f"{antecedent} {leaning} The council meets on Friday."], budget=budget
    )
    assert summary
    assert leaning not in summary or antecedent in summary


def test_a_leaning_sentence_is_not_given_without_an_unread_antecedent(pipeline):
    antecedent = "Auditors accused the mayor of Harwick of taking bribes from a builder."
    new = [f"{antecedent} He denied the charge."]
    assert sentences(pipeline("en"), new, budget=6) == []
    assert sentences(pipeline("en"), new, budget=6, old=[antecedent]) == ["He denied the charge."]


def test_near_copies_are_taken_once(pipeline):
    new = [
        "The Keld dam burst at dawn on Monday, flooding two farms.",
        "Two farms were flooded on Monday when the Keld dam burst.",
    ]
    assert len(sentences(pipeline("en"), new)) == 1


def test_a_changed_figure_is_reported(pipeline, story):
    changed = "The bridge carries about 25,000 vehicles a day across the Lenn river."
    assert sentences(pipeline("en"), [story("en", "old")[0] + changed], old=story("en", "old")) == [changed]


@pytest.mark.parametrize(("lang", "budget"), [("en", 70), ("zh", 125)])
def test_every_topic_gets_a_sentence(pipeline, subjects, lang, budget):
    articles = ["\n\n".join(subject) for subject in subjects(lang)]
    summary = sentences(pipeline(lang), ["\n\n".join(articles)], budget=budget)
    assert all(any(text in article for text in summary) for article in articles)


def test_a_short_article_gives_its_lead_and_the_reasons(pipeline, story):
    doc = summarize(pipeline("en"), story("en", "new")[:1], budget=30)
    assert doc._.summary_text.startswith("The Harwick bridge will stay closed")
    why = doc._.summary_info["sentences"][0]
    assert all(concept in doc._.summary_text and weight > 0 for concept, weight in why["concepts"].items())
    assert len(why["concepts"]) == 8
    assert 0 < why["scores"]["salience"] < 1


def test_fitting_learns_what_the_references_favour(subjects):
    nlp = spacy_topicseg.load("en")
    pool = [paragraph for subject in subjects("en") for paragraph in subject[:2]]
    verdicts = [
        f"In conclusion the {thing} verdict stands firm."
        for thing in ["red", "blue", "green", "grey", "pink", "gold", "teal", "tan"]
    ]
    texts = [f"{pool[n % 6]} {pool[(n + 1) % 6]} {verdict}" for n, verdict in enumerate(verdicts)]
    new = [texts[-1], pool[4]]
    assert verdicts[-1] not in sentences(nlp, new, budget=30)
    examples = [
        {"new": [text, pool[n % 6]], "references": [verdicts[n]]} for n, text in enumerate(texts[:-1])
    ]
    nlp.get_pipe("ilp_update_summarizer").fit(examples)
    restored = spacy_topicseg.load("en").from_bytes(nlp.to_bytes())
    assert verdicts[-1] in sentences(restored, new, budget=30)


def test_a_lone_documents_date_changes_nothing(pipeline, story):
    text = story("en", "new")[0]
    docs = [summarize(pipeline("en"), [{"text": text, "date": date}]) for date in (None, "2024-05-09")]
    first, second = ([each["scores"] for each in doc._.summary_info["sentences"]] for doc in docs)
    assert first == second


@pytest.mark.parametrize(
    "front",
    [
        "Photograph: Dana Reyes/Harwick Post ",
        "By Tom Okoro Tuesday, May 7, 2024; 9:09 PM ",
        "AP Photo/Dana Reyes ",
    ],
)
def test_a_glued_credit_is_cut_off(layout_of, story, front):
    text = f"{front}The council said that the bridge would stay shut until March. {story('en', 'old')[0]}"
    assert datelines.report_starts(layout_of(text, "en"))[0] == len(front)


def test_a_figure_alone_is_never_taken_for_a_glued_time(layout_of, story):
    text = f"1756 National Guard troops have been sent to the coast. {story('en', 'old')[0]}"
    assert len("1756 ") not in seam_candidates(layout_of(text, "en"))[0]


def test_the_clauses_of_a_contract_are_no_small_print(pipeline):
    clauses = [
        "4.1 Guests may not keep dogs or cats in any room of the boathouse.",
        "4.2 Members pay their mooring fee to the harbour office before the first of May.",
        "4.3 The club may move any boat that blocks the slipway or the fuel berth.",
    ]
    doc = summarize(pipeline("en"), ["\n\n".join(clauses)], old=["The club has a boathouse."])
    assert [each.text.strip() for each in doc._.summary_sents] == clauses


@pytest.mark.parametrize("budget", [12, 20, 28])
def test_a_tight_budget_is_not_filled_with_a_meetings_scraps(pipeline, budget):
    turns = [
        "The remote control must cost less than twelve euros to make.",
        "Yeah.",
        "The buttons should be made of rubber so that they are easy to press in the dark.",
        "Okay.",
        "Most users lose their remote control at least once a week, the survey found.",
        "Mm, yeah.",
        "We will add a beeper that answers when the user claps or whistles.",
        "Right.",
    ]
    summary = sentences(pipeline("en"), ["\n".join(turns)], budget=budget)
    assert summary and set(summary) <= set(turns[::2])


def test_a_passage_runs_through_a_scrap_to_what_a_sentence_refers_to(pipeline):
    text = "The case will be made of rubber. Yeah. It costs two euros more."
    record = {"new": [text], "references": [text]}
    task = pipeline("en").get_pipe("ilp_update_summarizer").training_example(record).task
    passages = Passages(task, np.ones(3, dtype=bool), np.zeros(3, dtype=bool), np.array([0, 0.9, 0.9]))
    assert passages.of(2) == [range(3)]
