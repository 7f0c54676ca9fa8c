import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from spacy_topicseg.summarization import density
from spacy_topicseg.text.vectors import unit_rows


@given(st.integers(0, 10**6), st.integers(2, 12))
def test_matches_the_equations(monkeypatch, seed, n):
    monkeypatch.setattr(density, "_BLOCK", 5)
    rng = np.random.default_rng(seed)
    vectors = unit_rows(csr_array(rng.random((n, 6)) * (rng.random((n, 6)) < 0.5)))
    sim = (vectors @ vectors.T).toarray()
    rep = [sum(sim[i, j] > 0.3 for j in range(n) if j != i) / n for i in range(n)]
    div = []
    for i in range(n):
        denser = [sim[i, j] for j in range(n) if (rep[j], -j) > (rep[i], -i)]
        div.append(1 - (max(denser) if denser else min(np.delete(sim[i], i))))
    assert np.array(density.density_peaks(vectors, 0.3)) == pytest.approx(np.array([rep, div]))


def test_a_copy_has_no_diversity():
    _, diversity = density.density_peaks(csr_array([[1.0, 0], [1.0, 0], [0, 1.0]]), 0.2)
    assert diversity.tolist() == [1, 0, 1]


def test_length_score_by_hand(layout_of):
    layout = layout_of("The dam burst. A wall of water hit the sleeping town.", "en")
    # 2 content words of 3, and 5 of 8.
    assert density.length_scores(layout) == pytest.approx([2 / 5 * math.log(8 / 3), 0])
