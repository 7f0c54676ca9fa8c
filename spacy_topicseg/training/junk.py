"""Fit the junk filter."""

from collections.abc import Sequence

import numpy as np

from ..summarization.candidates.junk import JUNK_SCHEMA, JunkFilter, is_foreign, junk_features
from ..summarization.candidates.wording import N_WORDINGS, wording_of
from ..util.network import Network
from .cues import cues_without_each_fold
from .labelled import Marked
from .network import fit_network


def fit_filter(examples: Sequence[Marked], base: JunkFilter | None = None) -> JunkFilter:
    """The network sees each example through cues fitted without its fold, as it will see new text."""
    labels = np.concatenate([each.is_junk for each in examples])
    start = base.cue_weights[:, None] if base else np.zeros((N_WORDINGS, 1))
    layouts, stories = [each.layout for each in examples], [each.story for each in examples]
    tables, folds = cues_without_each_fold(map(wording_of, layouts), labels[:, None], stories, start, 1.0)
    rows = np.concatenate([junk_features(layout, tables[fold][:, 0]) for layout, fold in zip(layouts, folds)])
    counts, is_known = (
        np.repeat([each.weight for each in examples], [len(each.is_junk) for each in examples]),
        ~np.isnan(labels),
    )
    weights = fit_network(
        rows[is_known],
        labels[is_known],
        counts[is_known],
        base.network.weights if base else None,
        hidden=48,
        noise=0.08,
        decay=0.1,
    )
    return JunkFilter(
        np.mean(tables, axis=0)[:, 0],
        Network(JUNK_SCHEMA, weights),
        knows_headings=base is None or base.knows_headings,
        knows_a_third_language=bool(base and base.knows_a_third_language)
        or 2 * sum(map(is_foreign, layouts)) >= len(layouts),
    )
