import numpy as np
import pytest

from spacy_topicseg.util.arrays import after, before, join


@pytest.mark.parametrize("seed", range(20))
def test_join_matches_a_double_loop(seed):
    rng = np.random.default_rng(seed)
    keys, table = rng.integers(6, size=rng.integers(8)), np.sort(rng.integers(6, size=rng.integers(8)))
    expected = [(i, j) for i, key in enumerate(keys) for j, value in enumerate(table) if key == value]
    assert list(zip(*join(keys, table))) == expected


@pytest.mark.parametrize("shape", [0, 1, 5, (4, 2)])
def test_shifts_match_numpys_roll(shape):
    values = np.random.default_rng(0).random(shape)
    assert np.array_equal(before(values), np.roll(values, 1, axis=0))
    assert np.array_equal(after(values), np.roll(values, -1, axis=0))
