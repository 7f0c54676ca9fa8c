"""The fitted link between two documents of one story."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from ..util.archive import SHIPPED, pack, unpack
from ..util.arrays import Array
from ..util.network import Network
from .linkage import cluster
from .lookalikes import LOOKALIKE_SCHEMA, lookalike_features
from .profiles import CHANNELS, Profiles

FORMAT_VERSION = 1
_LOOKALIKE = 0.75


@dataclass(frozen=True, eq=False)
class Link:
    weights: Array
    """`(CHANNELS,)`: what each cosine counts for. Documents of one story mostly sum to over 1."""
    lookalikes: Network | None = None

    def vectors(self, profiles: Profiles) -> csr_array:
        return profiles.matrix(np.sqrt(self.weights))

    def stories(self, vectors: csr_array, sizes: Array | None = None, n_fixed: int = 0) -> Array:
        """Return the first row of each row's story; see `cluster`."""
        return cluster(vectors, sizes, n_fixed, self.are_lookalikes)

    def are_lookalikes(self, vectors: csr_array, first: Array, second: Array, product: Array) -> Array:
        if self.lookalikes is None or not len(first):
            return np.zeros(len(first), dtype=bool)
        return self.lookalikes(lookalike_features(vectors, first, second, product)) > _LOOKALIKE

    def to_bytes(self) -> bytes:
        arrays = self.lookalikes.to_arrays("lookalike") if self.lookalikes else {}
        return pack(FORMAT_VERSION, {"weights": self.weights, "features": CHANNELS.to_array(), **arrays})


@cache
def shipped_link() -> Link:
    what = "the story link"
    arrays = unpack((SHIPPED / "stories.npz").read_bytes(), what, FORMAT_VERSION, ["weights"])
    CHANNELS.check(arrays, "features", what)
    return Link(arrays["weights"], Network.from_arrays(arrays, "lookalike", LOOKALIKE_SCHEMA, what))
