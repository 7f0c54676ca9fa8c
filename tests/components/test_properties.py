"""What holds for any text at all."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacy_topicseg

PIECES = [
    "大会",
    "召开",
    "。",
    "！",
    "“",
    "”",
    "一、",
    "## ",
    "Dam ",
    "water",
    ". ",
    "3.5",
    "not ",
    "，",
    '"',
    "(",
    "-",
]
SPACES = [" ", "  ", "\n", "\n\n", "\r\n", "\u3000", "\t", "\xa0", "\x0c", "\ufeff", "\u200b"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES + SPACES) | st.text(max_size=2), max_size=80).map("".join)


def assert_tiles(doc, spans):
    text, end = doc.text, 0
    for span in spans:
        assert span.start_char >= end
        assert not text[end : span.start_char].strip()
        assert span.text == span.text.strip() == text[span.start_char : span.end_char] != ""
        end = span.end_char
    assert not text[end:].strip()


@pytest.mark.parametrize("name", ["zh", "en", "papers", "blank:zh", "blank:de"])
@given(TEXTS)
def test_spans_tile_the_unaltered_text(pipeline, name, text):
    doc = pipeline(name)(text)
    assert doc.text == text
    assert_tiles(doc, doc.spans["paragraphs"])
    assert_tiles(doc, doc.spans["topics"])


@pytest.mark.parametrize("name", ["zh", "en", "papers"])
@given(st.lists(TEXTS, max_size=3), st.lists(TEXTS, max_size=2), st.integers(1, 30), st.none() | TEXTS)
def test_the_budget_holds_and_offsets_slice_the_sources(pipeline, name, new, old, budget, query):
    doc = spacy_topicseg.summarize(pipeline(name), new, old=old, budget=budget, query=query)
    words = doc._.summary_text.split()
    assert len(words if name == "en" else "".join(words)) <= budget
    assert_tiles(doc, doc.spans["topics"])
    for span, source in zip(doc._.summary_sents, doc._.summary_info["sentences"], strict=True):
        assert new[source["document"]][source["start"] : source["end"]] == span.text
    assert spacy_topicseg.summarize(pipeline(name), new, old=new)._.summary_text == ""


def results_of(doc):
    groups = {key: ([(s.start, s.end) for s in group], group.attrs) for key, group in doc.spans.items()}
    return groups, doc.to_array("SENT_START").tolist()


@pytest.mark.parametrize(
    ("name", "settings"),
    [("zh", {}), ("en", {"granularity": "section"}), ("en", {"max_length": 200}), ("papers", {})],
)
def test_a_result_never_depends_on_its_batch(subjects, name, settings):
    nlp = spacy_topicseg.load(name, config={"components": {"paragraph_segmenter": settings}})
    known = [paragraph for lang in ("en", "zh") for subject in subjects(lang) for paragraph in subject]
    others = [
        "Der Damm brach gestern früh. Zwei Höfe stehen unter Wasser.",
        "## Notes",
        "By Ann Lee",
        "1. Up",
        "2. Up",
    ]
    articles = st.lists(st.sampled_from(known + others), max_size=9).map("\n\n".join)

    @given(st.lists(articles | TEXTS, min_size=2, max_size=4))
    def check(texts):
        assert list(map(results_of, nlp.pipe(texts))) == [results_of(nlp(text)) for text in texts]

    check()


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_memory_zones_change_no_result_and_leave_the_vocab_as_it_was(pipeline, story, lang):
    nlp, texts = spacy_topicseg.load(lang), story(lang, "new")
    n_words = len(list(nlp.vocab))
    for _ in range(2):
        with nlp.memory_zone():
            found = list(map(results_of, nlp.pipe(texts)))
        assert found == list(map(results_of, pipeline(lang).pipe(texts)))
    assert len(list(nlp.vocab)) == n_words


@pytest.mark.parametrize(("lang", "cap"), [("zh", 1), ("zh", 9), ("en", 4), ("en", 25)])
def test_no_topic_is_over_the_cap(lang, cap):
    config = {"components.paragraph_segmenter.max_length": cap}
    nlp = spacy_topicseg.load(lang, config=config, enable="paragraph_segmenter")

    @given(TEXTS)
    def check(text):
        doc = nlp(text)
        assert doc.text == text
        assert_tiles(doc, doc.spans["topics"])
        assert all(len(topic.text) <= cap for topic in doc.spans["topics"])

    check()
