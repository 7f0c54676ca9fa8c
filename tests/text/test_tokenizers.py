import pickle
import random
import textwrap

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_topicseg
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.doc.plain import plain_layout
from spacy_topicseg.text.tokenizers import bare_copy

PIECES = [
    *"aZ5.,'’\"-()+$%/:@°C…—²é \n",
    "km",
    "US$",
    "'s",
    "n't",
    "do",
    "U.S.",
    "www.",
    ".com",
    "http://",
    "10",
    "м",
]


def tokens(doc):
    return [(token.text_with_ws, token.norm_) for token in doc]


@pytest.mark.parametrize("lang", ["en", "de", "ru"])
def test_tuning_changes_no_token_of_text_without_chinese_stops(pipeline, lang):
    ours, stock = pipeline(lang).tokenizer, spacy.blank(lang).tokenizer

    @settings(max_examples=max(500, settings().max_examples))
    @given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
    def check(text):
        # After a special case nothing is cached, so the result cannot depend on earlier examples.
        assert tokens(ours("\n " + text)) == tokens(stock("\n " + text))

    check()


@pytest.mark.parametrize("name", ["en", "de", "blank:en"])
def test_text_that_gets_no_doc_has_the_words_of_its_doc(pipeline, name):
    tokenizer = pipeline(name).tokenizer
    words = st.lists(st.sampled_from(["dam", "Mr", "etc", "cannot", "NATO", "a", *",.", *PIECES]), max_size=3)

    @settings(max_examples=max(300, settings().max_examples))
    @given(st.lists(words.map("".join), max_size=4).map(" ".join))
    def check(text):
        found, expected = plain_layout(tokenizer, [text])[0].words, analyze(tokenizer(text)).layout.words
        for column in ("start", "end", "term", "flags", "opens_phrase"):
            assert getattr(found, column).tolist() == getattr(expected, column).tolist()

    check()


def test_a_long_run_of_marks_is_not_taken_apart(pipeline):
    assert [token.text for token in pipeline("en").make_doc(f"Notes {'=' * 5000} end{'!' * 5000}")] == [
        "Notes",
        "=" * 5000,
        "end" + "!" * 5000,
    ]


def test_the_tuned_tokenizer_can_be_stored(pipeline):
    tokenizer, text = pipeline("en").tokenizer, "They don't run 5km (see a.com/b). 好。Yes"
    for copy in (
        pickle.loads(pickle.dumps(tokenizer)),
        spacy.blank("en").tokenizer.from_bytes(tokenizer.to_bytes()),
    ):
        assert tokens(copy(text)) == tokens(tokenizer(text))


def test_a_collection_keeps_its_members_norms(pipeline):
    doc = spacy_topicseg.summarize(pipeline("en"), ["Dams don't burst.", "It won't rain."])
    assert [token.norm_ for token in doc if token.text in ("n't", "wo")] == ["not", "will", "not"]


def test_a_user_dictionary_is_saved_with_the_pipeline(tmp_path, pipeline):
    (tmp_path / "words.txt").write_text("# ours\n新质生产力 10 n\n5G基站\n\n", encoding="utf-8-sig")
    nlp = spacy_topicseg.load("zh", config={"initialize.tokenizer.user_dict": str(tmp_path / "words.txt")})
    nlp.tokenizer.add_words(["青岚大桥"])
    nlp.to_disk(tmp_path / "model")
    (tmp_path / "words.txt").unlink()
    text, words = "青岚大桥的5G基站是新质生产力。", {"青岚大桥", "5G基站", "新质生产力"}
    for each in (nlp, spacy.load(tmp_path / "model")):
        assert words <= {token.text for token in each.make_doc(text)}
        assert words <= {token.text for token in bare_copy(each.tokenizer)(text)}
    assert not words & {token.text for token in pipeline("zh").make_doc(text)}
    layout = analyze(nlp.make_doc(textwrap.fill(text * 9, 23))).layout
    assert [layout.phrase(word) for word in range(len(layout.words))].count("新质生产力") == 9


@pytest.mark.parametrize("name", ["en", "zh"])
@pytest.mark.parametrize("seed", range(5))
def test_texts_are_counted_as_their_docs_are(pipeline, story, name, seed):
    rng, nlp = random.Random(seed), pipeline(name)
    pieces = [
        *story("en", "old")[0].split(),
        *story("zh", "old")[0].split("，"),
        "don't",
        "U.S.",
        "😀",
        "3.5%",
    ]
    texts = [
        "".join(
            rng.choice(pieces) + rng.choice([" ", " ", "  ", "\n\n", "\u3000", ". "]) for _ in range(size)
        )
        for size in (40, 0, 1, 15)
    ]
    found, expected = (
        nlp.get_pipe("topic_signature").count(each).to_arrays()
        for each in (texts, list(map(nlp.make_doc, texts)))
    )
    assert {key: value.tolist() for key, value in found.items()} == {
        key: value.tolist() for key, value in expected.items()
    }
