from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg.segmentation.search import best_split


@given(st.integers(0, 10**6), st.integers(1, 8), st.none() | st.integers(1, 9), st.integers(1, 8))
def test_best_split_matches_brute_force(seed, n, count, reach):
    rng = np.random.default_rng(seed)
    gain = rng.normal(size=n)
    earliest = np.maximum.accumulate(np.maximum(0, np.arange(n) - rng.integers(reach // 2, reach + 1, n)))
    splits = [
        [0, *cuts]
        for size in range(n)
        for cuts in combinations(range(1, n), size)
        if count in (None, size + 1) and all(a >= earliest[b - 1] for a, b in pairwise([0, *cuts, n]))
    ]
    found = best_split(gain, earliest, count)
    if not splits:
        assert found is None
    else:
        assert found.tolist() in splits
        assert gain[found].sum() == pytest.approx(max(gain[split].sum() for split in splits))
