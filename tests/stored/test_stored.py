"""Samples of each stored format, in a folder a generation. Every later release must open them as they are."""

import shutil
from pathlib import Path

import pytest
import spacy
from scipy.special import expit
from spacy.tokens import DocBin

import spacy_topicseg
from spacy_topicseg.summarization.salience.method import Salience, shipped_salience
from spacy_topicseg.text.cues import CUE_BITS
from spacy_topicseg.util.archive import pack, unpack

VERSION_1, VERSION_2 = (Path(__file__).parent / name for name in "12")


def test_a_pipeline_keeps_its_old_collection_and_its_refitted_weights(story):
    nlp = spacy.load(VERSION_1 / "pipeline", exclude=["vocab"])
    assert nlp(story("zh", "old")[1])._.summary_info["reason"] == "nothing is new"
    doc = nlp(story("zh", "new")[0].split("\n\n", 1)[1])
    # The sample's weights open a topic at every paragraph, and rate all sentences alike.
    assert len(doc.spans["topics"]) == 3
    assert {each["scores"]["salience"] for each in doc._.summary_info["sentences"]} == {0.5}


def test_a_docbin_keeps_its_results():
    (doc,) = DocBin().from_disk(VERSION_1 / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    assert "渡轮" in doc.spans["topics"][0]._.topic_keywords
    assert doc._.topic_signature["免费渡轮"] > 1
    assert doc._.summary_text == "".join(sentence.text for sentence in doc._.summary_sents) != ""
    assert (doc._.signature_weight > 0, doc._.novelty) == (True, None)
    assert "渡轮" in spacy_topicseg.render(doc).html
    assert doc._.summary_info["status"] == "optimal"


@pytest.mark.parametrize("folder", [VERSION_1, VERSION_2], ids=["1", "2"])
def test_a_state_file_keeps_what_was_read(tmp_path, root, pipeline, folder):
    shutil.copy(folder / "state", tmp_path)
    documents = spacy_topicseg.read([root / "examples/zh/old", root / "examples/zh/new"])
    updates = list(spacy_topicseg.timeline(pipeline("zh"), documents, state=tmp_path / "state"))
    assert [update.date.day for update in updates] == [9, 10]
    assert "1.8万" not in updates[0].doc._.summary_text


def test_results_of_a_newer_release_are_refused(pipeline):
    doc = pipeline("en")("Rain fell.")
    doc.spans["summary"].attrs["version"] = 99
    with pytest.raises(spacy_topicseg.InputError, match="newer"):
        assert doc._.summary_text


def test_an_old_collection_keeps_its_sentences():
    nlp = spacy_topicseg.load("zh")
    nlp.get_pipe("topic_signature").from_bytes((VERSION_2 / "topic_signature.npz").read_bytes())
    found = [nlp(f"青岚大桥每天约有{n}万辆汽车通行。")[:]._.novelty_status for n in ("1.8", "2.5")]
    assert found == ["known", "changed"]


def test_a_docbin_keeps_its_novelty():
    (doc,) = DocBin().from_disk(VERSION_2 / "docs.spacy").get_docs(spacy.blank("zh").vocab)
    assert [each._.novelty_status == "known" for each in doc.sents if "1.8万" in each.text] == [True]
    assert any("渡轮" in phrase for phrase in doc._.novel_phrases)


def test_a_digests_state_keeps_its_stories(tmp_path, pipeline, story):
    state = shutil.copy(VERSION_2 / "digest.db", tmp_path)
    (doc,) = spacy_topicseg.digest(pipeline("zh"), story("zh", "old") + story("zh", "new")[:1], state=state)
    assert (doc._.story["is_followed"], doc._.story["documents"]) == (True, [2])
    assert "1.8万" not in doc._.summary_text


def test_a_refitted_summarizer_keeps_its_weights_though_features_were_added():
    """The sample's log-odds are -2 for junk; and for importance, the root of the count of quotation marks."""
    nlp = spacy_topicseg.load("en")
    nlp.get_pipe("ilp_update_summarizer").from_bytes((VERSION_2 / "ilp_update_summarizer.npz").read_bytes())
    (sentence,) = nlp('The "Keld" dam burst at dawn on Monday.')._.summary_info["sentences"]
    assert [sentence["scores"][name] for name in ("junk", "importance")] == pytest.approx(expit([-2, 2**0.5]))


def test_a_model_of_overtaking_in_format_3_keeps_its_weights():
    """It has cues but no word forms, and lacks the last five features."""
    shipped = shipped_salience()
    arrays = unpack(shipped.to_bytes(), "weights", 4, [])
    arrays["overtaking_cues"] = arrays["overtaking_cues"][: 2**CUE_BITS]
    for name in ("_features", ".mean", ".scale", ".hidden", ".direct"):
        arrays[f"overtaking{name}"] = arrays[f"overtaking{name}"][:-5]
    found, full = Salience.from_bytes(pack(3, arrays)).reading.overtaking, shipped.reading.overtaking
    for own, whole, n in (
        (found.cue_weights, full.cue_weights, 2**CUE_BITS),
        (found.network.weights["hidden"], full.network.weights["hidden"], -5),
    ):
        assert own.shape == whole.shape
        assert (own[:n] == whole[:n]).all()
        assert not own[n:].any()
