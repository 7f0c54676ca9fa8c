"""`spacy train` fine-tunes the segmenter."""

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import Adam

import spacy_topicseg

ONLY = {"enable": "paragraph_segmenter"}


def labelled(nlp, paragraphs, seed):
    """Return a Doc in which every paragraph is a topic, as the shipped weights would not have it."""
    order = np.random.default_rng(seed).permutation(3)
    doc = nlp.make_doc("\n\n".join(text for subject in order for text in paragraphs[subject]))
    starts = [0, *(token.i + 1 for token in doc if token.is_space)]
    doc.spans["topics"] = [doc[a:b] for a, b in zip(starts, [*starts[1:], len(doc)])]
    return doc


@pytest.mark.parametrize(("lang", "granularity"), [("en", "section"), ("zh", "topic")])
def test_spacy_train_saves_what_it_has_learnt(root, tmp_path, pipeline, subjects, lang, granularity):
    docs = [labelled(pipeline(lang), subjects(lang), seed) for seed in range(4)]
    DocBin(docs=docs).to_disk(tmp_path / "docs.spacy")
    overrides = {
        "paths.train": str(tmp_path / "docs.spacy"),
        "paths.dev": str(tmp_path / "docs.spacy"),
        "components.paragraph_segmenter.granularity": granularity,
        "training.max_epochs": 41,
        "training.optimizer.learn_rate": 0.002,
        "nlp.lang": lang,
    }
    if lang == "zh":
        overrides["nlp.tokenizer.@tokenizers"] = "spacy_topicseg.JiebaTokenizer.v1"
    train(root / "configs/train.cfg", tmp_path / "out", overrides=overrides)
    assert len(spacy.load(tmp_path / "out/model-best")(docs[0].text).spans["topics"]) == 9
    assert len(spacy_topicseg.load(lang)(docs[0].text).spans["topics"]) == 3


def test_references_with_no_topics_teach_nothing():
    nlp = spacy_topicseg.load("en", **ONLY)
    example = Example(*(nlp.make_doc("Rain fell.\n\nRivers rose.") for _ in range(2)))
    assert nlp.update([example], sgd=Adam()) == {"paragraph_segmenter": 0}
    assert nlp.get_pipe("paragraph_segmenter").method.is_shipped


def test_averaged_weights_hold_only_for_a_while(subjects):
    nlp, optimizer = spacy_topicseg.load("en", **ONLY), Adam(0.001, use_averages=True)
    reference = labelled(nlp, subjects("en"), 0)
    losses = [
        nlp.update([Example(nlp.make_doc(reference.text), reference)], sgd=optimizer) for _ in range(15)
    ]
    assert losses[-1]["paragraph_segmenter"] < losses[0]["paragraph_segmenter"]

    def weights():
        return nlp.get_pipe("paragraph_segmenter").method.networks["topic"].parameters["first.W"].tolist()

    latest = weights()
    with nlp.use_params(optimizer.averages):
        assert weights() != latest
    assert weights() == latest
