"""Fit how apt a word is as a keyword, and a phrase as a title, from authors' headings."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..segmentation import titles
from ..segmentation.keywords import APTNESS_STEPS, FORMAT_VERSION, Keyness
from ..text.layout import Flag, Layout
from ..util.archive import pack
from ..util.arrays import classes
from ..util.network import Network
from .network import fit_network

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


def agreement(phrase: Sequence[int], heading: Layout) -> float:
    """Return the F score of a phrase's terms against a heading's content terms. Recall counts double."""
    wanted = set(heading.words.term[heading.words.has(Flag.CONTENT)].tolist())
    return 3 * len(wanted.intersection(phrase)) / (2 * len(wanted) + len(phrase))


def fit_titles(documents: Iterable[tuple[Keyness, Sequence[Layout]]]) -> bytes:
    """Take documents' topics, each with its heading, which may be blank. Return the stored network."""
    tables, labels = [], []
    for keyness, headings in documents:
        topic, word, size, features = titles.candidates(keyness)
        terms = keyness.layout.words.term.tolist()
        own = np.array([agreement(terms[a : a + n], headings[row]) for row, a, n in zip(topic, word, size)])
        # A heading that no candidate comes near tells none from another.
        kept = np.bincount(topic, own)[topic] > 0
        tables.append(features[kept])
        labels.append(own[kept])
    wanted = np.concatenate(labels)
    weights = fit_network(np.concatenate(tables), wanted, np.ones(len(wanted)), hidden=16, n_networks=1)
    return pack(titles.FORMAT_VERSION, Network(titles.SCHEMA, weights).to_arrays("title"), compress=True)
