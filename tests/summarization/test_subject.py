import numpy as np

from spacy_topicseg.summarization.candidates.meaning import chinese_meanings
from spacy_topicseg.summarization.salience.model import Evidence
from spacy_topicseg.summarization.salience.subject import SUBJECT_FEATURES, subject_features
from spacy_topicseg.util.features import Schema


def features(nlp, new, old):
    example = {"new": new, "old": old, "references": new[:1]}
    task = nlp.get_pipe("ilp_update_summarizer").training_example(example).task
    table = Schema(SUBJECT_FEATURES).stack(len(task.cost), subject_features(task, Evidence.of(task).terms))
    return dict(zip(SUBJECT_FEATURES, table.T)), task.layout


def test_a_document_on_another_story_has_the_weakest_ties(pipeline, story, subjects):
    new = [*story("en", "new"), "\n\n".join(subjects("en")[2])]
    found, layout = features(pipeline("en"), new, story("en", "old"))
    for name in ("to old", "to new", "to all"):
        assert found[f"document's tie {name}"][layout.document_edges[:-1]].argmin() == 2


def test_a_surname_is_bare_without_its_first_name(pipeline):
    found, _ = features(pipeline("en"), ["The judge Ann Roe quit. Then Roe spoke. Then it rained."], [])
    assert found["bare surname"].tolist() == [0, 1, 0]
    assert found["full names"].tolist() == [1, 0, 0]


def test_only_chinese_sentences_have_meanings_and_like_ones_are_closer(layout_of):
    layout = layout_of("暴雨引发洪水。\n\n强降雨导致山洪。\n\n银行下调利率。\n\nThe dam burst.")
    rain, flood, bank, english = chinese_meanings(layout)
    assert rain @ flood > rain @ bank + 0.2
    assert not np.any(english)
