"""Our components among spaCy's own tools and trained pipelines."""

import json
import os
import subprocess
import sys
from itertools import permutations

import pytest
import spacy
from spacy.cli.evaluate import evaluate
from spacy.tokens import DocBin

import spacy_topicseg
from spacy_topicseg.workflows.loading import CONFIGS

OURS = ("paragraph_segmenter", "topic_signature", "ilp_update_summarizer")


def annotations(doc):
    return [(t.text, t.tag_, t.dep_, t.head.i, t.is_sent_start, t.ent_iob_, t.ent_type_) for t in doc]


@pytest.mark.parametrize("name", ["en_core_web_sm", "zh_core_web_sm"])
def test_before_or_after_the_parser_and_ner(story, name):
    if not spacy.util.is_package(name):
        pytest.skip(f"{name} is not installed")
    nlp, (text, other) = spacy.load(name), story(name[:2], "new")
    plain = nlp(text)
    for place in ({"before": "parser"}, {"before": "ner"}, {"last": True}):
        for factory in OURS:
            nlp.add_pipe(factory, **place)
        doc = nlp(text)
        assert annotations(doc) == annotations(plain)
        assert len(doc.spans["topics"]) == 1
        update = spacy_topicseg.summarize(nlp, [text, other], old=[text])
        assert update.ents
        assert update._.summary_sents
        assert all(sentence.text in other for sentence in update._.summary_sents)
        for factory in OURS:
            nlp.remove_pipe(factory)


@pytest.mark.parametrize("factories", [[name] for name in OURS] + list(permutations(OURS, 2)))
def test_each_component_does_what_it_declares_without_the_others(factories):
    nlp = spacy.blank("en")
    for factory in factories:
        nlp.add_pipe(factory)
    doc, analysis = nlp("The dam burst. Farms flooded."), nlp.analyze_pipes()
    assert not any(analysis["problems"].values())
    assert len(list(doc.sents)) == 2
    for attribute in analysis["attrs"]:
        owner, _, name = attribute.partition("._.")
        assert not name or (doc if owner == "doc" else doc[:])._.get(name) is not None


def test_two_summarizers_with_their_own_keys(story):
    nlp = spacy_topicseg.load("en")
    nlp.add_pipe("topic_signature", "other", config={"spans_key": "other"}).add_old(story("en", "new"))
    nlp.add_pipe("ilp_update_summarizer", "second", config={"spans_key": "second", "signature_key": "other"})
    doc = nlp(story("en", "new")[0])
    assert len(doc.spans["summary"]) > len(doc.spans["second"]) == 0


def test_spacy_evaluate_reports_topic_scores(tmp_path, subjects):
    nlp = spacy_topicseg.load("en", enable="paragraph_segmenter")
    articles = ["\n\n".join(subject) for subject in subjects("en")]
    gold = nlp.make_doc("\n\n".join(articles))
    second = len(articles[0]) + 2
    gold.spans["topics"] = [gold.char_span(0, second - 2), gold.char_span(second, len(gold.text))]
    DocBin(docs=[gold]).to_disk(tmp_path / "gold.spacy")
    nlp.to_disk(tmp_path / "model")
    evaluate(str(tmp_path / "model"), tmp_path / "gold.spacy", tmp_path / "scores.json")
    scores = json.loads((tmp_path / "scores.json").read_text())
    # One boundary too many, which two of the seven windows of two paragraphs hold.
    assert [scores[f"topics_{name}"] for name in ("pk", "windowdiff", "f")] == pytest.approx(
        [2 / 7, 2 / 7, 2 / 3]
    )


@pytest.mark.skipif("CI" not in os.environ, reason="it downloads packages; set CI=1 to run it")
def test_packaged_pipelines_work_in_a_clean_environment(root, tmp_path, story):
    def call(*arguments):
        done = subprocess.run(list(map(str, arguments)), cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    names = [path.stem for path in CONFIGS.glob("*.cfg") if path.stem != "train"]  # It reads no old text.
    names = [name for name in names if name != "zh_pkuseg" or spacy.util.is_package("zh_core_web_sm")]
    DocBin(docs=spacy.blank("zh").pipe(story("zh", "old"))).to_disk(tmp_path / "old.spacy")
    (tmp_path / "out").mkdir()
    for name in names:
        call(
            sys.executable,
            "-m",
            "spacy",
            "assemble",
            CONFIGS / f"{name}.cfg",
            name,
            "--paths.old",
            "old.spacy",
        )
        call(
            sys.executable,
            "-m",
            "spacy",
            "package",
            name,
            "out",
            "--name",
            f"news_{name}",
            "--build",
            "wheel",
        )
    (tmp_path / "old.spacy").unlink()
    call(sys.executable, "-m", "venv", "venv")
    call("venv/bin/pip", "install", f"git+{root.as_uri()}", *tmp_path.glob("out/*/dist/*.whl"))
    program = "import spacy; print([spacy.load(m).get_pipe('topic_signature').old.n_documents for m in spacy.util.get_installed_models() if spacy.load(m)('大桥将封闭至三月。')._.summary_text])"
    assert json.loads(call("venv/bin/python", "-c", program)) == [2] * len(names)
    assert "渡轮" in call("venv/bin/topicseg", "summarize", root / "examples/zh/new")
