from collections import Counter
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from spacy_topicseg.novelty.counts import Counts, GrowingCounts
from spacy_topicseg.novelty.signature import cutoff, signed_g2


def g2(old, old_total, new, new_total):
    return signed_g2(np.array([old]), old_total, np.array([new]), new_total)[0]


@pytest.mark.parametrize(("old", "new", "expected"), [(1, 20, 21.1319), (0, 8, 11.1010), (0, 7, 9.7122)])
def test_g2_by_hand(old, new, expected):
    assert g2(old, 3000, new, 3000) == pytest.approx(expected, abs=1e-4)
    assert g2(new, 3000, old, 3000) == pytest.approx(-expected, abs=1e-4)


@given(st.integers(0, 500), st.integers(1, 10**7), st.integers(1, 500), st.integers(0, 10**5))
def test_g2_matches_scipy(old, old_rest, new, new_rest):
    table = [[old, new], [old_rest, new_rest]]
    expected = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    assert abs(g2(old, old + old_rest, new, new + new_rest)) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("alpha", [0.5, 0.05, 0.001, 1e-12])
def test_cutoff_matches_scipy(alpha):
    assert cutoff(alpha) == pytest.approx(stats.chi2.isf(alpha, 1))


@given(st.lists(st.lists(st.sampled_from(["oil", "gas", "rig", "sea"]), min_size=1, max_size=8), max_size=9))
def test_counts_match_a_counter_however_they_are_merged(pipeline, layout_of, documents):
    texts = [" ".join(words) for words in documents]
    with mock.patch("spacy_topicseg.novelty.counts._RANGE", 3):
        one_by_one = GrowingCounts(Counts.indexed(layout_of(text, "en")) for text in texts).total()
    at_once = pipeline("en").get_pipe("topic_signature").count(texts)
    for name, array in at_once.to_arrays().items():
        assert np.array_equal(array, one_by_one.to_arrays()[name])
    for n in (1, 2, 3):
        grams = [list(zip(*(words[i:] for i in range(n)))) for words in documents]
        assert at_once.totals[n] == sum(map(len, grams))
        for gram, count in Counter(gram for own in grams for gram in own).items():
            key = layout_of(" ".join(gram), "en").ngrams[n].key
            assert at_once.uses(key) == count
            assert at_once.document_frequency(key) == sum(gram in own for own in grams)
