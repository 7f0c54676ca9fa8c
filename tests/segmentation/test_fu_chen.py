import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import spacy_topicseg
from spacy_topicseg.registry import make_fu_chen
from spacy_topicseg.text.vectors import unit_rows

TABLE_1 = [
    [0.98, 0.49, 0.0, 0.08, 0.0, 0.10, 0.06],
    [0.49, 0.12, 0.15, 0.10, 0.37, 0.21],
    [0.08, 0.11, 0.18, 0.09, 0.10],
    [0.33, 0.48, 0.17, 0.52],
    [0.69, 0.39, 0.77],
    [0.49, 0.67],
    [0.55],
]


def table_1():
    matrix = np.zeros((8, 8))
    matrix[np.triu_indices(8, 1)] = np.concatenate(TABLE_1)
    return matrix + matrix.T + np.eye(8)


def test_table_1_splits_at_p3_by_the_heading_rule():
    # The rule takes vectors, and no vectors have exactly the printed cosines. Take the nearest.
    values, basis = np.linalg.eigh(table_1())
    vectors = unit_rows(csr_array(basis * np.sqrt(values.clip(0))))
    assert (vectors @ vectors.T).toarray() == pytest.approx(table_1(), abs=0.025)
    assert make_fu_chen().split(vectors)[0] == [3]
    # Step 5's mean is 0.375, so only step 6's 0.617 can confirm P3.
    assert make_fu_chen(min_mean_after=0.60).split(vectors)[0] == [3]
    assert make_fu_chen(min_mean_after=0.63).split(vectors)[0] == []


def as_printed(sim):
    candidates = [0]
    for k in range(len(sim)):
        last = candidates[-1]
        if k - last > 1 and sim[k, last:k].mean() < 0.2 and sim[k, last] < 0.3:
            candidates.append(k)
    ends = [*candidates[2:], len(sim)]
    return [
        k
        for k, end in zip(candidates[1:], ends)
        if (end - k > 1 and sim[k, k + 1 : end].mean() > 0.4)
        or (end - k > 2 and sim[k + 1, k + 2 : end].mean() > 0.4)
    ]


@given(st.integers(0, 10**6))
def test_agrees_with_the_rule_on_the_whole_matrix(seed):
    rng = np.random.default_rng(seed)
    subject = np.sort(rng.integers(0, 4, 14))
    density = np.where(subject[:, None] == np.arange(16) // 4, 0.7, 0.05)
    vectors = unit_rows(csr_array(rng.random(density.shape) * (rng.random(density.shape) < density)))
    assert make_fu_chen().split(vectors)[0] == as_printed((vectors @ vectors.T).toarray())


def test_similarity_leaves_out_stop_words_and_rare_words():
    doc = spacy_topicseg.load("papers")(
        "The cat, a cat and a dog.\n\nThe cat saw the dog.\n\nThe dog is rare."
    )
    # The vectors over (cat, dog) are (2, 1), (1, 1) and (0, 1).
    expected = [[1, 3 / 10**0.5, 1 / 5**0.5], [3 / 10**0.5, 1, 1 / 2**0.5], [1 / 5**0.5, 1 / 2**0.5, 1]]
    assert doc._.paragraph_similarity == pytest.approx(np.array(expected))


def test_finds_the_subjects_of_a_digest(subjects):
    doc = spacy_topicseg.load("papers")("\n\n".join(p for subject in subjects("zh") for p in subject))
    assert [topic.text for topic in doc.spans["topics"]] == ["\n\n".join(s) for s in subjects("zh")]
