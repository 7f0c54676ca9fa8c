"""How long a summary may be, and what each sentence costs."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from ..errors import require
from ..lang.script import count_characters, count_words
from ..util.arrays import Array

_MEASURES = {"words": count_words, "characters": count_characters, "sentences": lambda text: 1}
_DEFAULT_SIZES = {"words": 100, "characters": 200, "sentences": 5}


@dataclass(frozen=True)
class Budget:
    size: float | None
    """A whole number of units, or a share of the input if under 1."""
    unit: str

    def __post_init__(self) -> None:
        require(self.unit in _MEASURES, "unit", "'words', 'characters' or 'sentences'", self.unit)
        size = 1 if self.size is None else self.size
        is_valid = isinstance(size, Real) and size > 0 and (size < 1 or size % 1 == 0)
        require(is_valid, "budget", "a positive whole number, or a ratio between 0 and 1", size)

    def measure(self, sentences: list[str]) -> tuple[Array, int]:
        """Return each sentence's cost, and the most that a summary may cost."""
        cost = np.fromiter(map(_MEASURES[self.unit], sentences), np.int64, len(sentences))
        size = self.size or _DEFAULT_SIZES[self.unit]
        return cost, int(size * cost.sum() + 1e-9 if size < 1 else size)
