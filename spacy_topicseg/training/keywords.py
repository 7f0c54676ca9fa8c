"""Fit how apt each common word is as a keyword, from the words that authors put in headings."""

from collections.abc import Iterable

import numpy as np

from ..segmentation.keywords import APTNESS_STEPS, FORMAT_VERSION
from ..text.layout import Flag, Layout
from ..util.archive import pack
from ..util.arrays import classes

_MAX_COUNT = 8
_SMOOTHING = 0.5
_MIN_EXPECTED = 0.5
_HIGHEST = 2


def fit_aptness(kinds: Iterable[Iterable[tuple[Layout, Layout]]]) -> bytes:
    """Take each kind of text as pairs of a section and its heading, or its summary. Return the stored table.

    A term's aptness is how often headings hold it, over how often they hold any term that is used as much.
    """
    parts = []
    for pairs in kinds:
        rows = []
        for section, heading in pairs:
            terms, counts = np.unique(section.words.term[section.words.has(Flag.CONTENT)], return_counts=True)
            rows.append((terms, counts.clip(max=_MAX_COUNT), np.isin(terms, heading.words.term)))
        terms, counts, is_held = map(np.concatenate, zip(*rows))
        parts.append((terms, is_held, (np.bincount(counts, is_held) / np.bincount(counts).clip(1))[counts]))
    uses, is_held, rate = map(np.concatenate, zip(*parts))
    terms, index = classes(uses)
    held, expected = np.bincount(index, is_held), np.bincount(index, rate)
    ratio = np.log(np.minimum((held + _SMOOTHING) / (expected + _SMOOTHING), _HIGHEST))
    kept = expected >= _MIN_EXPECTED
    table = np.round(ratio[kept] * APTNESS_STEPS).clip(-127).astype(np.int8)
    return pack(FORMAT_VERSION, {"terms": terms[kept], "log_aptness": table}, compress=True)
