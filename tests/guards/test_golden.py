"""The shipped models' results on the examples. They move only when a model is meant to.

After a refit, read the changes that `UPDATE_GOLDEN=1 pytest tests/guards` makes to `golden.json`.
"""

import json
import os
from pathlib import Path

import pytest

import spacy_topicseg

GOLDEN = Path(__file__).with_name("golden.json")


def leaves(value, path=""):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, f"{path}/{key}")
    else:
        yield path, value


@pytest.fixture
def compare(request):
    def compare(found):
        golden = json.loads(GOLDEN.read_text(encoding="utf-8"))
        if "UPDATE_GOLDEN" in os.environ:
            golden[request.node.name] = json.loads(
                json.dumps(found), parse_float=lambda x: float(f"{float(x):.5g}")
            )
            GOLDEN.write_text(json.dumps(golden, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        assert dict(leaves(found)) == pytest.approx(
            dict(leaves(golden[request.node.name])), rel=2e-3, abs=1e-5
        )

    return compare


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("granularity", ["topic", "section"])
def test_boundaries(compare, subjects, story, lang, granularity):
    """One topic for each paragraph shows the probability of every boundary."""
    paragraphs = [
        *(text for subject in subjects(lang) for text in subject),
        *story(lang, "new")[0].split("\n\n")[1:],
    ]
    settings = {"granularity": granularity, "n_topics": len(paragraphs)}
    nlp = spacy_topicseg.load(lang, config={"components": {"paragraph_segmenter": settings}})
    doc = nlp("\n\n".join(paragraphs))
    compare([topic._.topic_confidence for topic in doc.spans["topics"]])


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("method", ["Salience"])
def test_summaries(compare, root, lang, method):
    config = {"components.ilp_update_summarizer.method.@misc": f"spacy_topicseg.{method}.v1"}
    new, old = (spacy_topicseg.read(root / "examples" / lang / part) for part in ("new", "old"))
    doc = spacy_topicseg.summarize(spacy_topicseg.load(lang, config=config), new, old=old, budget=70)
    reasons = zip(doc._.summary_sents, doc._.summary_info["sentences"])
    compare({sentence.text: [why["scores"], sum(why["concepts"].values())] for sentence, why in reasons})


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_novelty(compare, pipeline, story, lang):
    doc = spacy_topicseg.summarize(pipeline(lang), story(lang, "new"), old=story(lang, "old"))
    compare({f"{n} {sentence._.novelty_status}": sentence._.novelty for n, sentence in enumerate(doc.sents)})
