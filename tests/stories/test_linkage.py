import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from spacy_topicseg.stories.linkage import cluster
from spacy_topicseg.text.vectors import nearest_rows


@pytest.mark.parametrize("seed", range(20))
def test_small_inputs_match_scipys_average_linkage(seed):
    rng = np.random.default_rng(seed)
    vectors = (
        0.3 + rng.random((14, 1)) * 0.1 + 1.6 * np.eye(5)[rng.integers(5, size=14)] * rng.random((14, 1))
    )
    products = vectors @ vectors.T
    expected = fcluster(linkage(squareform(10 - products, checks=False), "average"), 8.5, "distance")
    found = cluster(csr_array((vectors / np.sqrt(1.5)).astype(np.float32)))
    assert 1 < len(set(expected)) < 14
    assert np.array_equal(found == found[:, None], expected == expected[:, None])


def test_fixed_rows_stay_apart_and_the_nearer_takes_the_newcomer():
    vectors = csr_array(np.array([[2, 1], [1, 2], [0, 2]], dtype=np.float32))
    assert cluster(vectors).tolist() == [0, 0, 0]
    assert cluster(vectors, np.ones(3), n_fixed=2).tolist() == [0, 1, 1]


@pytest.mark.parametrize("seed", range(5))
def test_asked_rows_get_the_neighbours_that_all_products_give(seed):
    rng = np.random.default_rng(seed)
    vectors, asked = rng.random((30, 12)) * (rng.random((30, 12)) < 0.3), np.flatnonzero(rng.random(30) < 0.4)
    products = vectors @ vectors.T - 99 * np.eye(30)
    expected = [(a, b) for a in asked for b in np.argsort(-products[a])[:3] if products[a, b] > 0.4]
    assert list(zip(*nearest_rows(csr_array(vectors), 3, 0.4, 30, asked)[:2])) == expected


def test_a_round_up_does_not_join_the_reports_that_it_is_close_to():
    first, second, round_up = [3, 0], [0, 3], [2, 1.5]
    assert cluster(csr_array(np.array([first, second, round_up], dtype=np.float32))).tolist() == [0, 1, 0]
