import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_topicseg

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
