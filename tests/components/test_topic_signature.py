import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab

import spacy_topicseg
from spacy_topicseg import InputError
from spacy_topicseg.doc import preprocessor


def padded(sentence, times, words=3000):
    """Return a text of this many words, in which the others never differ between old and new."""
    return f"{sentence} " * times + "Calm sea. " * ((words - times * len(sentence.split())) // 2)


@pytest.fixture
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("topic_signature").add_old([padded("Oil spill.", 1)])
    return nlp


def test_weights(nlp):
    doc = nlp(padded("Oil spill.", 20))
    assert set(doc._.topic_signature) == {"Oil", "spill", "Oil spill"}
    assert doc._.topic_signature["Oil"] == pytest.approx(21.1319, abs=1e-4)
    first, *_, last = doc.sents
    assert first._.signature_weight == doc._.signature_weight == doc._.topic_signature["Oil spill"]
    assert last._.signature_weight == 0


def test_the_cutoff_falls_between_7_and_8_uses(nlp):
    assert "Tar" not in nlp(padded("Tar ball.", 7))._.topic_signature
    assert nlp(padded("Tar ball.", 8))._.topic_signature["Tar"] == pytest.approx(11.1010, abs=1e-4)


def test_only_the_new_direction_counts(nlp):
    nlp.get_pipe("topic_signature").add_old([padded("Tar ball.", 200)])
    assert "Tar" not in nlp(padded("Tar ball.", 1))._.topic_signature


def test_chinese_terms_read_as_written(pipeline):
    doc = spacy_topicseg.summarize(pipeline("blank:zh"), ["免费渡轮开通。" * 20], old=["大桥封闭。" * 30])
    assert {"渡轮", "免费渡轮", "免费渡轮开通"} <= set(doc._.topic_signature)


def test_a_collection_is_scored_as_one(nlp):
    new = [{"id": "a", "text": padded("Oil spill.", 1, 1500)}, padded("Oil spill.", 19, 1500), "", "The."]
    docs = list(nlp.get_pipe("topic_signature").annotate_collection(new).get_docs(nlp.vocab))
    assert [doc.text for doc in docs] == [new[0]["text"], *new[1:]]
    assert docs[0]._.topic_signature["Oil"] == pytest.approx(21.13, abs=0.02)
    assert (
        docs[0]._.signature_weight
        == docs[1]._.signature_weight
        > docs[2]._.signature_weight
        == docs[3]._.signature_weight
        == 0
    )
    assert [doc.spans["documents"].attrs["members"][0]["id"] for doc in docs] == ["a", 1, 2, 3]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_large_collection_is_counted_alike_and_leaves_the_vocab_alone(story, monkeypatch, lang):
    nlp, texts = spacy_topicseg.load(lang), [*story(lang, "old"), "The Keldwater floodgate burst."]
    if lang == "en":
        nlp.tokenizer.add_special_case("floodgate", [{"ORTH": "flood"}, {"ORTH": "gate"}])
    with monkeypatch.context() as patch:
        patch.setattr(preprocessor, "_FIRST_COPY_AFTER", 0)
        patch.setattr("spacy_topicseg.doc.plain._FIRST_COPY_AFTER", 0)
        patch.setattr(preprocessor, "_FRESH_COPY_AFTER", 100)
        as_large = nlp.get_pipe("topic_signature").count(texts)
    assert "Keldwater" not in nlp.vocab.strings
    assert as_large.checksum() == nlp.get_pipe("topic_signature").count(map(nlp.make_doc, texts)).checksum()


def test_pipelines_with_other_special_cases_do_not_share_their_tokens():
    for first, second in (("flood", "gate"), ("spill", "way")):
        nlp, text = spacy_topicseg.load("en"), "The floodgate and the spillway burst."
        nlp.tokenizer.add_special_case(first + second, [{"ORTH": first}, {"ORTH": second}])
        count = nlp.get_pipe("topic_signature").count
        assert count([text]).checksum() == count([nlp.make_doc(text)]).checksum()


def test_a_doc_is_summarized_against_what_had_been_read_when_it_was_scored():
    nlp = spacy_topicseg.load("en")
    signature, text = nlp.get_pipe("topic_signature"), "The Keld dam burst at dawn."
    doc = signature(nlp.make_doc(text))
    signature.add_old([text])
    assert nlp.get_pipe("ilp_update_summarizer")(doc)._.summary_text == text


def test_every_form_of_collection_counts_alike(nlp, story):
    texts, count = story("en", "old"), nlp.get_pipe("topic_signature").count
    docs = list(spacy.blank("en").pipe(texts))
    forms = [iter(texts), docs, DocBin(docs=docs), [{"text": text, "date": None} for text in texts]]
    assert {count(form).checksum() for form in forms} == {count(texts).checksum()}


@pytest.mark.parametrize(
    ("bad", "cause"), [(None, "NoneType"), ({"body": "x"}, "'text'"), ("\ud800", "Unicode")]
)
def test_a_bad_member_is_named_and_nothing_is_added(nlp, bad, cause):
    signature = nlp.get_pipe("topic_signature")
    with pytest.raises(InputError, match=f"document 1.*{cause}"):
        signature.add_old(["Fine.", bad])
    assert signature.old.n_documents == 1


def test_the_initialize_block_adds_once_and_wipes_nothing(root):
    config = {"initialize.components.topic_signature.old": str(root / "examples/en/old")}
    nlp = spacy_topicseg.load("en", config=config)
    signature = nlp.get_pipe("topic_signature")
    assert signature.old.n_documents == 2
    signature.add_old(["One more."])
    nlp.initialize()
    assert signature.old.n_documents == 3


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_novelty_is_the_same_through_every_interface(story, lang):
    nlp, new, old = spacy_topicseg.load(lang), story(lang, "new"), story(lang, "old")
    signature = nlp.get_pipe("topic_signature")

    def verdicts(*docs):
        return [(s.text.strip(), s._.novelty, s._.novelty_status) for doc in docs for s in doc.sents]

    whole, alone = (spacy_topicseg.summarize(nlp, each, old=old) for each in (new, new[:1]))
    members = list(signature.annotate_collection(new, old=old).get_docs(Vocab()))
    assert verdicts(*members) == verdicts(whole)
    assert members[0]._.novel_phrases | members[1]._.novel_phrases == whole._.novel_phrases
    signature.add_old(old)
    assert verdicts(nlp(new[0])) == verdicts(alone)
    sizes, values = zip(*((len(text), novelty) for text, novelty, _ in verdicts(alone)))
    assert alone._.novelty == pytest.approx(np.average(values, weights=sizes), abs=1e-5)
    assert all((status == "known") == (text in "".join(old)) for text, _, status in verdicts(whole))


def test_the_stored_collection_holds_no_text(story):
    signature = spacy.blank("en").add_pipe("topic_signature")
    signature.add_old(story("en", "old"))
    assert not any(
        word in signature.to_bytes() for word in (b"Harwick", b"harwick", "Harwick".encode("utf-32-le"))
    )
