"""Reports that are written from one template are one story only if they have one subject."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from spacy_topicseg import group
from spacy_topicseg.stories.linkage import cluster
from spacy_topicseg.stories.lookalikes import LOOKALIKE_SCHEMA, lookalike_features

APPEAL = (
    "Police are appealing for help to find {0} {1}, who has been missing from {2} since Monday. {1} was last "
    "seen near the railway station in a dark coat. Anyone with information is asked to call 101."
)
QUAKE = "据地震台网测定，{0}{1}发生{2}级地震，震源深度10千米。{1}震感明显，当地已启动应急响应。目前暂无人员伤亡报告。"
CASES = (
    "Harbour Valley reported {0} new cases of measles on {1}. Most of the new cases are in {2}. Health "
    "officials in Harbour Valley urged parents to have children vaccinated against measles."
)


@pytest.mark.parametrize(
    ("lang", "template", "fills", "n_stories"),
    [
        ("en", APPEAL, [("Anna", "Pell", "Leeds"), ("Tom", "Okafor", "Bristol"), ("Ida", "Marsk", "Derby")], 3),
        ("zh", QUAKE, [("雅安市", "芦山县", 4.1), ("大理州", "漾濞县", 5.0), ("阿克苏", "乌什县", 4.6)], 3),
        ("en", CASES, [(4, "Monday", "Eastgate"), (7, "Tuesday", "Northfield"), (2, "Friday", "Millbrook")], 1),
    ],
)  # fmt: skip
def test_a_template_does_not_make_a_story(pipeline, lang, template, fills, n_stories):
    assert len(group(pipeline(lang), [template.format(*each) for each in fills])) == n_stories


def test_features_by_hand():
    vectors = csr_array(np.array([[0, 0, 0, 9], [4, 2, 0, 1], [0, 3, 1, 0]], dtype=np.float32))
    rows = lookalike_features(vectors, np.array([1]), np.array([2]), np.array([6.0]))
    found = dict(zip(LOOKALIKE_SCHEMA.names, rows[0].tolist()))
    expected = {
        "cosine": 6 / np.sqrt(21 * 10),
        **{"lower held of 1 weightiest": 0, "higher held of 1 weightiest": 1},
        **{"lower held of 2 weightiest": 2 / 6, "higher held of 2 weightiest": 3 / 4},
        **{"lower peak": 4 / np.sqrt(21), "higher peak": 3 / np.sqrt(10)},
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_a_vetoed_pair_is_not_joined():
    def of_the_last(vectors, first, second, product):
        return np.maximum(first, second) == vectors.shape[0] - 1

    vectors = csr_array(np.full((3, 1), 2, dtype=np.float32))
    assert cluster(vectors).tolist() == [0, 0, 0]
    assert cluster(vectors, veto=of_the_last).tolist() == [0, 0, 2]
