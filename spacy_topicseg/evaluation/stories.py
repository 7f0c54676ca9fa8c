"""How far a grouping is from the true stories."""

import numpy as np

from ..util.arrays import Array


def b_cubed(found: Array, true: Array) -> float:
    """Return B-cubed F, from each document's true story and its group, as whole numbers.

    `found` is `(documents,)` or, for a grouping by which to judge each document, `(documents, documents)`.
    """
    found = np.broadcast_to(found, (len(true), len(true)))
    with_it, is_same = found == found.diagonal()[:, None], true == true[:, None]
    precision, recall = (
        np.mean((with_it & is_same).sum(axis=1) / each.sum(axis=1)) for each in (with_it, is_same)
    )
    return float(2 * precision * recall / (precision + recall))
