import numpy as np
import pytest
import spacy

import spacy_topicseg
from spacy_topicseg import SettingError
from spacy_topicseg.segmentation.method import Cuts
from spacy_topicseg.summarization.task import Selection


class Counter:
    """A method whose one weight is a whole number."""

    n = 1

    def to_bytes(self):
        return bytes([self.n])

    def from_bytes(self, data):
        self.n = data[0]


@spacy.registry.misc("tests.EveryNth.v1")
class EveryNth(Counter):
    def __init__(self):
        pass

    def __call__(self, layout, places, granularity):
        sentences = places.nonzero()[0]
        return Cuts(sentences, np.ones(len(sentences)), sentences % self.n == 0)

    def fit(self, examples, granularity):
        ((_, firsts),) = examples
        self.n = int(firsts[1])


@spacy.registry.misc("tests.Nth.v1")
class Nth(Counter):
    def __init__(self):
        pass

    def __call__(self, task, candidates):
        return Selection(candidates[self.n : self.n + 1])

    def fit(self, examples):
        ((task, (reference,)),) = examples
        fitted = Nth()
        fitted.n = task.layout.sentence_texts.index(reference.text)
        return fitted


def test_own_methods_are_fitted_and_saved(tmp_path):
    config = {
        "components.paragraph_segmenter.method.@misc": "tests.EveryNth.v1",
        "components.ilp_update_summarizer.method.@misc": "tests.Nth.v1",
    }
    nlp, lines = (
        spacy_topicseg.load("en", config=config),
        ["Rain fell.", "Rivers rose.", "Dams held.", "Farms dried."],
    )
    nlp.get_pipe("paragraph_segmenter").fit([[lines[:3], lines[3:]]])
    nlp.get_pipe("ilp_update_summarizer").fit([{"new": [" ".join(lines)], "references": [lines[2]]}])
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(" ".join(lines))
    assert ([topic.text for topic in doc.spans["topics"]][1:], doc._.summary_text) == (lines[3:], lines[2])


def test_a_method_with_no_fit_is_named(pipeline):
    with pytest.raises(SettingError, match="FuChen has no weights"):
        pipeline("papers").get_pipe("paragraph_segmenter").fit([["Rain fell.", "Dams held."]])
