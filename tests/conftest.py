import os
from functools import cache
from pathlib import Path

import pytest
import spacy
from hypothesis import HealthCheck, settings

import spacy_topicseg
from spacy_topicseg.doc.analysis import analyze

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("quick"), derandomize=False, max_examples=3000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

ROOT = Path(__file__).parent.parent
FACTORIES = ("paragraph_segmenter", "topic_signature", "ilp_update_summarizer")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def pipeline():
    """Return shared pipelines by name. A test that changes one must build its own."""

    @cache
    def build(name):
        if name == "zh_pkuseg" and not spacy.util.is_package("zh_core_web_sm"):
            pytest.skip("zh_core_web_sm, which holds pkuseg's model, is not installed")
        if not name.startswith("blank:"):
            return spacy_topicseg.load(name)
        nlp = spacy.blank(name.removeprefix("blank:"))
        for factory in FACTORIES:
            nlp.add_pipe(factory)
        return nlp

    return build


@pytest.fixture(scope="session")
def layout_of(pipeline):
    return lambda text, name="zh": analyze(pipeline(name).make_doc(text)).layout


@pytest.fixture(scope="session")
def story():
    """Return the texts of the example story's `old` or `new` articles."""
    return lambda lang, part: [
        path.read_text(encoding="utf-8") for path in sorted((ROOT / "examples" / lang / part).iterdir())
    ]


@pytest.fixture(scope="session")
def subjects():
    """Return three articles on unrelated subjects, each as its paragraphs."""

    def read(lang):
        text = (ROOT / "examples" / lang / "digest.txt").read_text(encoding="utf-8")
        paragraphs = text.strip().split("\n\n")
        return [paragraphs[start : start + 3] for start in (0, 3, 6)]

    return read
