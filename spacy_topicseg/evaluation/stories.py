"""How far a grouping is from the true stories."""

import numpy as np

from ..util.arrays import Array, classes


def b_cubed(found: Array, true: Array) -> float:
    """Return B-cubed F, from each document's group and its true story, as whole numbers."""
    cell = classes(found << 32 | true)[1]
    shared = np.bincount(cell)[cell]
    precision, recall = (np.mean(shared / np.bincount(labels)[labels]) for labels in (found, true))
    return float(2 * precision * recall / (precision + recall))
