"""Tell a common word from a name where case does not, as in a line of capitals."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from ..util.archive import SHIPPED, pack, unpack
from .lexicon import term_key

FORMAT_VERSION, FILE = 1, "common_words.npz"


def _key(word: str) -> int:
    return term_key(word.lower()) >> 32


def packed(words: Iterable[str]) -> bytes:
    return pack(FORMAT_VERSION, {"keys": np.unique(list(map(_key, words))).astype(np.uint32)})


@cache
def _shipped_keys() -> frozenset[int]:
    arrays = unpack((SHIPPED / FILE).read_bytes(), "the table of common words", FORMAT_VERSION, ["keys"])
    return frozenset(arrays["keys"].tolist())


def is_common_word(word: str) -> bool:
    """Tell whether English text mostly has this word in small letters."""
    return _key(word) in _shipped_keys()
