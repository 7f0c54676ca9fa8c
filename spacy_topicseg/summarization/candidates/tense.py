"""The tense of each English sentence. A caption is in the present, among reports in the past."""

import numpy as np

from ...text.chunker import verb_probabilities
from ...text.layout import Layout
from ...util.arrays import sums_before
from ...util.features import Columns

TENSE_FEATURES = (
    *("has a past verb", "has a present verb", "is wholly present", "document is past"),
    *("first verb is past", "first verb is present", "first verb is an auxiliary"),
)


def tense_features(layout: Layout) -> Columns:
    verbs = verb_probabilities(layout)
    has_past, has_present = (1 - np.exp(layout.per_sentence(np.log(1.0001 - each))) for each in verbs[:2])
    none_before = np.exp(sums_before(np.log(1 - verbs.sum(axis=0).clip(max=0.99)), layout.words.sentence))
    past, present, auxiliary = (layout.per_sentence(each * none_before) for each in verbs)
    return {
        "has a past verb": has_past,
        "has a present verb": has_present,
        "is wholly present": present * (1 - has_past),
        "document is past": layout.document_mean(past),
        "first verb is past": past,
        "first verb is present": present,
        "first verb is an auxiliary": auxiliary,
    }
