"""What spaCy lets a user do with any component."""

import pickle

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span

import spacy_topicseg
from spacy_topicseg import summarize

OURS = ("paragraph_segmenter", "topic_signature", "ilp_update_summarizer")
DAM, FARMS, FERRY = (
    "The Keld dam burst at dawn.",
    "Two farms were flooded.",
    "A free ferry starts on Saturday.",
)
Language.component("copier", func=lambda doc: doc.copy())


@pytest.fixture
def english():
    if not spacy.util.is_package("en_core_web_sm"):
        pytest.skip("en_core_web_sm is not installed")
    return lambda **keywords: spacy.load("en_core_web_sm", **keywords)


def texts(spans):
    return [span.text.strip() for span in spans]


def groups(doc):
    return {key: texts(group) for key, group in doc.spans.items()}


@pytest.mark.parametrize("splitter", ["parser", "senter"])
@pytest.mark.parametrize("is_sourced", [False, True])
def test_a_later_splitter_is_left_alone(english, splitter, is_sourced):
    nlp, source = english(exclude=["parser"] if splitter == "senter" else []), spacy_topicseg.load("en")
    nlp.enable_pipe(splitter)
    text = "The dam\n\nburst at dawn and\n\nflooded two farms. Nobody was hurt"
    expected = nlp(text).to_array(["SENT_START", "HEAD"]).tolist()
    for name in OURS:
        nlp.add_pipe(name, before=splitter, source=source if is_sourced else None)
    assert nlp(text).to_array(["SENT_START", "HEAD"]).tolist() == expected
    assert texts(source(text).sents)[0] == "The dam"


@pytest.mark.parametrize("by_config", [False, True])
def test_a_sourced_component_counts_with_its_new_tokenizer(tmp_path, by_config):
    jieba = {"nlp.tokenizer.@tokenizers": "spacy_topicseg.JiebaTokenizer.v1"}
    source, text = (
        spacy_topicseg.load("en", config=jieba) if by_config else spacy_topicseg.load("zh"),
        "The U.K.'s e-mail isn't working at 5km/h.",
    )
    if by_config:
        source.to_disk(tmp_path)
        components = {name: {"source": str(tmp_path)} for name in OURS}
        nlp = spacy.util.load_model_from_config(
            {"nlp": {"lang": "en", "pipeline": list(OURS)}, "components": components}, auto_fill=True
        )
    else:
        nlp = spacy.blank("en")
        for name in OURS:
            nlp.add_pipe(name, source=source)
    expected = spacy.blank("en").add_pipe("topic_signature").count([text]).checksum()
    assert expected != spacy_topicseg.load("zh").get_pipe("topic_signature").count([text]).checksum()
    for each in (nlp, pickle.loads(pickle.dumps(nlp))):
        assert each.get_pipe("topic_signature").count([text]).checksum() == expected
        assert each(text)._.summary_info["unit"] == "words"
    assert source(text)._.summary_info["unit"] == ("words" if by_config else "characters")


@pytest.mark.parametrize("after", OURS)
def test_a_component_between_ours_may_copy_the_doc(pipeline, story, after):
    nlp, new, old = spacy_topicseg.load("en"), story("en", "new"), story("en", "old")
    nlp.add_pipe("copier", after=after)
    assert (
        summarize(nlp, new, old=old)._.summary_info == summarize(pipeline("en"), new, old=old)._.summary_info
    )


@pytest.mark.parametrize("after", OURS)
def test_results_keep_their_text_when_entities_are_merged(english, story, after):
    nlp, new, old = english(), story("en", "new"), story("en", "old")
    for name in OURS:
        nlp.add_pipe(name)
    plain = summarize(nlp, new, old=old, budget=1000)
    nlp.add_pipe("merge_entities", after=after)
    nlp.add_pipe("copier", before="merge_entities")
    merged = summarize(nlp, new, old=old, budget=1000)
    assert len(merged) < len(plain)
    for doc in (merged, *DocBin(docs=[merged]).get_docs(nlp.vocab)):
        for key in ("documents", "paragraphs", "topics"):
            assert groups(doc)[key] == groups(plain)[key]
        assert [t._.topic_keywords for t in doc.spans["topics"]] == [
            t._.topic_keywords for t in plain.spans["topics"]
        ]
        for sentence, why in zip(doc._.summary_sents, doc._.summary_info["sentences"], strict=True):
            assert sentence.text == new[why["document"]][why["start"] : why["end"]]
            assert sentence.text not in "".join(old)


def test_a_loaded_doc_may_be_retokenized(pipeline):
    (doc,) = DocBin(docs=[pipeline("en")(f"{DAM} {FARMS}")]).get_docs(pipeline("en").vocab)
    expected = doc._.summary_text
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    assert " ".join(texts(doc._.summary_sents)) == expected


def test_splitting_a_long_token_shifts_no_span():
    nlp = spacy_topicseg.load("en", config={"components.paragraph_segmenter.max_length": 100})
    new = [f"The full report is at https://example.org/{'x' * 700} for all to read.", DAM, FERRY]
    doc = summarize(nlp, new, budget=1000)
    assert texts(doc.spans["documents"]) == new
    for sentence, why in zip(doc._.summary_sents, doc._.summary_info["sentences"], strict=True):
        assert sentence.text == new[why["document"]][why["start"] : why["end"]]
    doc = nlp.make_doc(f"{new[0]} {DAM}")
    doc.spans["mine"] = [Span(doc, len(doc) - 6, len(doc) - 4, "DAM")]
    assert [(span.text, span.label_) for span in nlp(doc).spans["mine"]] == [("Keld dam", "DAM")]


@pytest.mark.parametrize("kinds", ["pu", "up", "puu", "upu", "du", "ud", "dp", "udu"])
def test_joined_docs_lose_no_text_and_no_sentence(english, kinds):
    """The Docs are processed by us, unprocessed, or parsed for dependencies."""
    nlp = spacy_topicseg.load("en")
    sentences = [DAM, FARMS, FERRY, "Police closed the road.", "Schools stayed shut.", "The mayor resigned."][
        : 2 * len(kinds)
    ]
    makers = {
        "p": nlp,
        "u": nlp.make_doc,
        "d": lambda text: Doc(nlp.vocab).from_bytes(english()(text).to_bytes(exclude=["tensor"])),
    }
    docs = [makers[kind](" ".join(sentences[2 * i : 2 * i + 2])) for i, kind in enumerate(kinds)]
    mixed = [doc.text if kind == "u" else doc for kind, doc in zip(kinds, docs)]
    for doc in (nlp(Doc.from_docs(docs)), summarize(nlp, Doc.from_docs(docs)), summarize(nlp, mixed)):
        assert texts(doc.sents) == sentences
        assert " ".join(texts(doc.spans["documents"])) == " ".join(sentences)
        assert sum(len(texts(topic.sents)) for topic in doc.spans["topics"]) == len(sentences)
    assert summarize(nlp, sentences, old=Doc.from_docs(docs))._.summary_text == ""


def test_pipe_takes_the_keywords_of_a_call(pipeline):
    nlp, text = pipeline("en"), f"{DAM} {FARMS} {FERRY}"

    def settings():
        return {
            "topic_signature": {"old": iter([DAM])},
            "ilp_update_summarizer": {"budget": 1, "unit": "sentences", "query": "ferry"},
        }

    docs = [nlp(text, component_cfg=settings()), *nlp.pipe([text, text], component_cfg=settings())]
    assert [(doc._.summary_text, doc.spans["signature"].attrs["old_documents"]) for doc in docs] == [
        (FERRY, 1)
    ] * 3


def test_an_error_in_a_batch_is_not_hidden(monkeypatch):
    nlp = spacy_topicseg.load("en")
    segmenter = nlp.get_pipe("paragraph_segmenter")
    predict = segmenter.predict
    monkeypatch.setattr(segmenter, "predict", lambda docs: predict(docs) if len(docs) == 1 else 1 / 0)
    with pytest.raises(ZeroDivisionError):
        list(nlp.pipe([DAM, FARMS]))
