import pytest

import spacy_topicseg
from spacy_topicseg import InputError, SettingError, summarize

KEY = "components.ilp_update_summarizer"


def load(lang, **settings):
    return spacy_topicseg.load(lang, config={f"{KEY}.{name}": value for name, value in settings.items()})


@pytest.fixture(scope="module", params=["Salience", "IlpTs", "Mmr"])
def method(request):
    return {"@misc": f"spacy_topicseg.{request.param}.v1"}


@pytest.fixture(scope="module")
def nlps(method):
    return {lang: load(lang, method=method) for lang in ("en", "zh")}


@pytest.mark.parametrize(("lang", "size"), [("en", str.split), ("zh", lambda text: "".join(text.split()))])
@pytest.mark.parametrize("budget", [20, 45, 1000])
def test_an_update_is_new_within_budget_and_traceable(nlps, story, lang, size, budget):
    new, old = story(lang, "new"), story(lang, "old")
    doc = summarize(nlps[lang], new, old=old, budget=budget)
    assert 0 < len(size(doc._.summary_text)) <= budget
    for sentence, source in zip(doc._.summary_sents, doc._.summary_info["sentences"], strict=True):
        assert sentence.text == new[source["document"]][source["start"] : source["end"]]
        assert sentence.text not in "".join(old)
        assert sentence.text[-1] in ".。"
    assert summarize(nlps[lang], new, old=old, budget=budget)._.summary_text == doc._.summary_text


@pytest.mark.parametrize(
    ("new", "old", "budget", "reason"),
    [
        ([""], [], 50, "no text"),
        ([], [], 50, "no text"),
        (["It was the one of them."], [], 50, "stop words"),
        (["The dam burst at dawn."], ["The dam burst at dawn."], 50, "nothing is new"),
        (["The dam burst at dawn."], [], 4, "budget"),
    ],
)
def test_an_empty_summary_has_its_reason(nlps, new, old, budget, reason):
    doc = summarize(nlps["en"], new, old=old, budget=budget)
    assert (doc._.summary_sents, doc._.summary_text, doc._.summary_info["status"]) == ([], "", "empty")
    assert reason in doc._.summary_info["reason"]


def test_one_sentence_with_no_stop_is_a_topic_and_a_summary(nlps):
    doc = nlps["zh"]("今天发布新规")
    (topic,), (sentence,) = doc.spans["topics"], doc._.summary_sents
    assert topic.text == sentence.text == "今天发布新规"
    assert "新规" in topic._.topic_keywords
    assert (sentence._.novelty, sentence._.signature_weight) == (1, 0)


def test_a_repeated_sentence_is_taken_once(nlps):
    lead = "The Keld dam burst at dawn on Monday."
    rest = [
        "Water from the dam flooded two farms.",
        "Engineers had warned about the dam.",
        "Crews left Keld.",
    ]
    doc = summarize(nlps["en"], [f"{lead} {more}" for more in rest])
    assert doc._.summary_text.count(lead) == 1


@pytest.mark.parametrize(
    ("lang", "query", "word"),
    [
        ("en", "ferries", "ferry"),
        ("en", "shop grants", "grants"),
        ("zh", "渡轮", "渡轮"),
        ("zh", "商户的补助", "补助"),
    ],
)
def test_a_query_steers(nlps, story, lang, query, word):
    assert word in summarize(nlps[lang], story(lang, "new"), budget=26, query=query)._.summary_text


def test_budgets_in_sentences_and_as_a_ratio(nlps, story):
    new = story("en", "new")
    assert len(summarize(nlps["en"], new, budget=2, unit="sentences")._.summary_sents) == 2
    assert (
        0
        < len(summarize(nlps["en"], new, budget=0.25)._.summary_text.split())
        <= len(" ".join(new).split()) / 4
    )


def test_sentences_are_in_order_of_date(nlps):
    new = [
        {"text": "The dam was mended.", "date": "2024年5月10日"},
        {"text": "A storm hit Keld.", "date": "2024-5-9"},
    ]
    assert summarize(nlps["en"], new)._.summary_text == "A storm hit Keld. The dam was mended."
    with pytest.raises(InputError, match=r"document 2.*ambiguous"):
        summarize(nlps["en"], [*new, {"text": "Rain.", "date": "01/02/2024"}])


def test_a_tiny_time_limit_gives_a_valid_summary(method, story):
    doc = summarize(load("en", method=method, time_limit=1e-9), story("en", "new"), budget=40)
    assert 0 < len(doc._.summary_text.split()) <= 40
    assert doc._.summary_info["status"] == "approximate"


def test_ilp_ts_paths_and_floors(story):
    def info(**settings):
        nlp = load("en", method={"@misc": "spacy_topicseg.IlpTs.v1", **settings})
        return summarize(nlp, story("en", "new"), budget=50)._.summary_info

    free = info(min_representativeness=0, min_diversity=0, min_length=0)
    assert (free["status"], free["path"], free["relaxed"]) == ("optimal", "program", ["cutoff"])
    assert info(min_diversity=100)["relaxed"] == ["cutoff", "floors"]
    assert (info(max_sentences=1)["status"], info(max_sentences=1)["path"]) == ("approximate", "ranking")


def test_one_call_leaves_the_pipeline_unchanged(nlps, story):
    nlp, new = nlps["en"], story("en", "new")
    before = summarize(nlp, new)._.summary_text
    assert summarize(nlp, new, old=story("en", "old"), budget=20, query="ferry")._.summary_text != before
    assert summarize(nlp, new)._.summary_text == before


def test_no_topic_or_sentence_crosses_a_document(nlps):
    new = ["Rain fell with no stop", "", "  and then it ended \n", "Sun. "]
    doc = summarize(nlps["en"], new)
    assert [member.text.strip() for member in doc.spans["documents"]] == [text.strip() for text in new]
    for span in [*doc.sents, *doc.spans["topics"]]:
        assert any(m.start <= span.start and span.end <= m.end for m in doc.spans["documents"])


@pytest.mark.parametrize(
    "setting", [{"budget": 0}, {"budget": 2.5}, {"unit": "pages"}, {"time_limit": 0}, {"solver": "none"}]
)
def test_bad_settings_are_named(setting):
    with pytest.raises(SettingError, match=next(iter(setting))):
        load("en", **setting)
