"""Tell two reports of one event from two events that are reported in one form of words.

Results, recalls and quake bulletins are written from templates, and so share most of their terms. What they
do not share is their weightiest ones: the firm, the product or the place.
"""

import numpy as np
from scipy.sparse import csr_array

from ..text.vectors import entries
from ..util.arrays import Array, classes, find, strongest
from ..util.features import Columns, Schema, prefixed

_DEPTHS, _N_OTHERS = (1, 2, 4, 8), 8
_HELD = tuple(f"held of {depth} weightiest" for depth in _DEPTHS)
_OF_EACH = (*_HELD, "held of middling", "held of light", "length", "peak")
LOOKALIKE_SCHEMA = Schema(("cosine", *prefixed("lower", _OF_EACH), *prefixed("higher", _OF_EACH)))


def lookalike_features(vectors: csr_array, first: Array, second: Array, product: Array) -> Array:
    """Return `(pairs, LOOKALIKE_SCHEMA)`, from which of each row's terms the other has.

    The weightiest are looked up, and an even sample of the rest.
    """
    used, sides = classes(np.append(first, second))
    row, term, weight = entries(vectors[used])
    length, size = np.sqrt(np.bincount(row, weight**2)), np.bincount(row)[:, None]
    n_best, shares = _DEPTHS[-1], np.arange(1, 2 * _N_OTHERS + 1) / (2 * _N_OTHERS)
    ranks = np.hstack([np.minimum(np.arange(n_best), size - 1), ((size - 1) * shares).astype(np.int64)])
    asked = strongest(row, weight, len(row))[size.cumsum(axis=0) - size + ranks][sides]
    keys = np.roll(sides, len(first))[:, None] << 32 | term[asked]
    is_held = find(np.sort(row << 32 | term), keys.ravel())[1].reshape(keys.shape)
    best = weight[asked[:, :n_best]]
    held = ((best * is_held[:, :n_best]).cumsum(axis=1) / best.cumsum(axis=1))[:, np.subtract(_DEPTHS, 1)]
    others = is_held[:, n_best:].reshape(-1, 2, _N_OTHERS).mean(axis=2)
    each = np.column_stack([held, others, length[sides], best[:, 0] / length[sides]]).reshape(
        2, len(first), -1
    )
    columns: Columns = {
        "cosine": product / length[sides].reshape(2, -1).prod(axis=0),
        prefixed("lower", _OF_EACH): each.min(axis=0),
        prefixed("higher", _OF_EACH): each.max(axis=0),
    }
    return LOOKALIKE_SCHEMA.stack(len(first), columns)
