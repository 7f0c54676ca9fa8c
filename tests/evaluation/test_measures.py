import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import segmentation
from rouge_score import rouge_scorer

from spacy_topicseg.evaluation.labels import checked_labels
from spacy_topicseg.evaluation.reading import reading_scores
from spacy_topicseg.evaluation.rouge import rouge
from spacy_topicseg.evaluation.stories import b_cubed
from spacy_topicseg.evaluation.topics import Trial, topic_scores

CUTS = st.frozensets(st.integers(1, 19))
TEXTS = st.lists(
    st.sampled_from(["The", "dam", "dams", "burst,", "flooding", "flooded", "3"]), max_size=12
).map(" ".join)


@given(CUTS, CUTS)
def test_window_errors_match_nltk(true, found):
    k = max(2, round(20 / (len(true) + 1) / 2))
    marks = ["".join(str(int(gap in cuts)) for gap in range(1, 20)) for cuts in (true, found)]
    expected = segmentation.pk(*marks, k), segmentation.windowdiff(*marks, k)
    assert Trial(true, found, 20).window_errors() == pytest.approx(expected)


def test_error_classes_and_boundary_scores():
    found = [[30, 60], [30, 71], [30, 60, 80], [30], [], [10]]
    trials = [Trial.of(np.arange(0, 100, 10), [0, 30, 60], each) for each in found]
    assert [trial.outcome() for trial in trials] == [
        "right",
        "off by one",
        "one too many",
        "one too few",
        "left whole",
        "other",
    ]
    assert (topic_scores(trials)["p"], topic_scores(trials)["r"]) == (6 / 9, 6 / 12)


@given(TEXTS, TEXTS, st.integers(1, 4))
def test_rouge_matches_googles(summary, reference, n):
    (expected,) = rouge_scorer.RougeScorer([f"rouge{n}"], use_stemmer=True).score(reference, summary).values()
    assert rouge(summary, [reference], n) == pytest.approx(
        (expected.recall, expected.precision, expected.fmeasure)
    )


def test_chinese_rouge_by_hand():
    # The summary has 3 bigrams. It shares 2 of the first reference's 4, and 1 of the second's 1.
    assert rouge("大桥封闭。", ["大桥已封闭", "封闭"], 2) == (3 / 5, 3 / 6, 6 / 11)
    assert rouge("大桥封闭。", ["大桥已封闭"], 2, limit=3).recall == 1 / 2


def test_a_boundary_near_the_true_one_is_not_right():
    trial = Trial.of(np.arange(0, 100, 10), [30], [0, 32])
    assert (trial.outcome(), trial.window_errors()) == ("off by one", (0, 0))


def test_b_cubed_by_hand():
    precision, recall = (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4, (1 + 1 + 1 / 2 + 1 / 2) / 4
    expected = 2 * precision * recall / (precision + recall)
    assert b_cubed(np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])) == pytest.approx(expected)


def test_told_and_waste_by_hand():
    a, b, c, d, e = ([0, start, start + 10] for start in range(0, 50, 10))
    developments = [{"weight": 1, "places": [a, b]}, {"weight": 3, "places": [d]}]
    record = {"new": ["x" * 50], "sentences": [a, b, c, d, e], "developments": developments}
    labels = checked_labels("", {**record, "known": [c], "dependent": [e]})
    assert reading_scores([(0, 0, 30), (0, 40, 50)], labels) == {
        **{"told": 0.25, "main": False, "waste": 0.75},
        **{"junk": 0, "known": 0.25, "off_topic": 0, "repeated": 0.25, "unclear": 0.25},
    }
