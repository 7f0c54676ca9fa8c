"""What each Chinese sentence is about. Most Chinese words are too rare in the labels to get a cue weight."""

import numpy as np

from ...text.background import shipped_background
from ...text.layout import Layout
from ...text.memo import per_layout
from ...text.unit_terms import UnitTerms
from ...util.arrays import Array

MEANING_FEATURES = tuple(f"Chinese meaning {n}" for n in range(64))


@per_layout
def sentence_terms(layout: Layout) -> UnitTerms:
    return UnitTerms.of(layout, layout.sentences.start)


@per_layout
def chinese_meanings(layout: Layout) -> Array:
    """Return `(sentences, MEANING_FEATURES)`. Other sentences get zeros: English gained nothing by these."""
    is_chinese = layout.is_chinese_sentence
    if not is_chinese.any():
        return np.zeros((len(is_chinese), len(MEANING_FEATURES)), dtype=np.float32)
    vectors = shipped_background().meanings(sentence_terms(layout))
    return vectors * (is_chinese / np.sqrt(np.vecdot(vectors, vectors) + 1))[:, None]
