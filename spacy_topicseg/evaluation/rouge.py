"""ROUGE-N over stemmed words and, in Chinese, over characters."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import Stemmer

from ..lang.script import HAN, narrow
from ..util.arrays import Array

_TOKEN = re.compile(f"[{HAN}\u3040-\u30ff]|[^\\W_{HAN}\u3040-\u30ff]+")


class Overlap(NamedTuple):
    recall: float
    precision: float
    f: float

    @classmethod
    def of(cls, hits: int, wanted: int, found: int) -> "Overlap":
        return cls(hits / max(1, wanted), hits / max(1, found), 2 * hits / max(1, wanted + found))


def _ngrams(text: str, n: int, limit: int | None = None) -> Counter[tuple[str, ...]]:
    # As in ROUGE-1.5.5, Porter's stemmer leaves words of up to three letters alone.
    stem = Stemmer.Stemmer("porter").stemWord
    tokens = [
        stem(token) if len(token) > 3 else token for token in _TOKEN.findall(narrow(text).lower())[:limit]
    ]
    return Counter(zip(*(tokens[start:] for start in range(n))))


def rouge(summary: str, references: Sequence[str], n: int, limit: int | None = None) -> Overlap:
    """Pool the counts over the references. With a `limit`, only so many of each text's tokens count."""
    found, wanted = _ngrams(summary, n, limit), [_ngrams(reference, n, limit) for reference in references]
    hits = sum((found & each).total() for each in wanted)
    return Overlap.of(hits, sum(each.total() for each in wanted), found.total() * len(wanted))


def bootstrap_interval(scores: Array) -> Array:
    """Return the low and the high end of a 95% interval for each column's mean, from 1,000 resamples."""
    rng = np.random.default_rng(0)
    means = [scores[rng.integers(len(scores), size=len(scores))].mean(axis=0) for _ in range(1000)]
    return np.quantile(means, [0.025, 0.975], axis=0)
