import io

import numpy as np
import pytest

from spacy_topicseg import InputError
from spacy_topicseg.novelty.model import shipped_novelty
from spacy_topicseg.segmentation.cohesion.method import shipped_cohesion
from spacy_topicseg.summarization.candidates.junk import shipped_filter
from spacy_topicseg.summarization.salience.method import shipped_salience
from spacy_topicseg.util.features import Schema


@pytest.mark.parametrize(
    ("shipped", "key"),
    [
        (shipped_cohesion, "unit_features"),
        (shipped_cohesion, "cell_features"),
        (shipped_salience, "sentence_features"),
        (shipped_salience, "concept_features"),
        (shipped_salience, "reading_features"),
        (shipped_salience, "pair_features"),
        (shipped_filter, "junk_features"),
        (shipped_novelty, "novelty_features"),
        (shipped_novelty, "revision_features"),
    ],
)
def test_weights_for_other_features_are_refused(shipped, key):
    arrays, buffer = dict(np.load(io.BytesIO(shipped().to_bytes()))), io.BytesIO()
    arrays[key][[3, 4]] = arrays[key][[4, 3]]
    np.savez(buffer, **arrays)
    with pytest.raises(InputError, match=f"other features.*{arrays[key][3]}"):
        shipped().from_bytes(buffer.getvalue())


def test_weights_with_no_names_are_refused_once_the_features_have_changed():
    with pytest.raises(InputError, match="does not name its features"):
        Schema(("a", "b"), unnamed_checksum=1).check({}, "features", "the file")


def test_columns_go_by_name_not_by_position():
    table = Schema(("a", "b", "c", "d")).stack(
        2, {"d": 7, ("c", "a"): np.array([[1, 2], [3, 4]]), "b": np.array([5, 6])}
    )
    assert table.tolist() == [[2, 5, 1, 7], [4, 6, 3, 7]]
    with pytest.raises(KeyError, match="'b'"):
        Schema(("a", "b")).stack(2, {"a": 1})
