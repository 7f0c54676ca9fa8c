import subprocess
import sys
from importlib.metadata import distribution

import pytest

import spacy_topicseg
from spacy_topicseg import SettingError
from spacy_topicseg.doc import analysis
from spacy_topicseg.workflows.loading import CONFIGS


@pytest.mark.parametrize("name", sorted(path.stem for path in CONFIGS.glob("*.cfg")))
def test_every_config_summarizes_both_languages_at_once(pipeline, story, name):
    new = [story("zh", "new")[1], story("en", "new")[0]]
    summary = spacy_topicseg.summarize(pipeline(name), new, budget=2000)._.summary_text
    assert "立案调查" in summary
    assert "4.2 million" in summary


def test_any_spacy_language_loads():
    doc = spacy_topicseg.load("de")("Die Brücke bleibt bis zum 3. März gesperrt. Eine Fähre fährt.")
    assert (doc.lang_, len(list(doc.sents))) == ("de", 2)
    assert "Die" not in doc.spans["topics"][0]._.topic_keywords


def test_mistakes_are_named():
    with pytest.raises(SettingError, match="'klingon'"):
        spacy_topicseg.load("klingon")
    with pytest.raises(SettingError, match="names no component"):
        spacy_topicseg.load("en", config={"components.segmenter.n_topics": 2})
    with pytest.raises(SettingError, match="ilp_update_summarizer"):
        spacy_topicseg.summarize(spacy_topicseg.load("en", enable=["paragraph_segmenter"]), ["Rain."])
    with pytest.raises(SettingError, match="topic_signature"):
        spacy_topicseg.summarize(
            spacy_topicseg.load("en", disable="topic_signature"), ["Rain."], old=["Sun."]
        )


def test_a_doc_is_read_once(pipeline, monkeypatch):
    reads, read = [], analysis.read_tokens
    monkeypatch.setattr(analysis, "read_tokens", lambda *arguments: reads.append(1) or read(*arguments))
    pipeline("en")("Rain fell. Rivers rose.")
    assert len(reads) == 1


def test_every_entry_point_loads():
    points = distribution("spacy-topicseg").entry_points
    assert len(points) > 5
    assert all(callable(point.load()) for point in points)


def test_entry_points_need_no_import_and_load_nothing_heavy():
    program = """
import sys, spacy
nlp = spacy.blank("en")
print([name for name in ("scipy.sparse", "pulp", "rjieba", "sentencex", "Stemmer") if name in sys.modules])
nlp.add_pipe("ilp_update_summarizer")
print(nlp("Rain fell.")._.summary_text)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert result.stdout.splitlines() == ["[]", "Rain fell."]
