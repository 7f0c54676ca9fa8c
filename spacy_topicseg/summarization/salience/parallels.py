"""Tell like notices about two things from two states of one thing.

"Route 4 is diverted" and "Route 9 is diverted" both hold, but "9 people died" overtakes "4 people died". So a
network rates each word that the other sentence lacks: is it part of what its sentence is about?
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.special import expit

from ...text.background import shipped_background, slots
from ...text.chunker import ROLES, VERBS, tag_odds
from ...text.cues import loaded_cues, stored_cues
from ...text.layout import Flag, Layout, combine
from ...text.unit_terms import character_keys, keys_of
from ...text.word_forms import word_forms
from ...util.archive import SHIPPED, pack, unpack
from ...util.arrays import Array, find, group_maxima, join, sums_before
from ...util.features import Columns, Schema, prefixed
from ...util.network import Network

FORMAT_VERSION, FILE, CUE_BITS = 1, "parallels.npz", 16
_FLAGS = {
    **{"content": Flag.CONTENT, "capital": Flag.CAPITAL, "figure": Flag.FIGURE, "name": Flag.NAME},
    **{"negation": Flag.NEGATION, "outcome": Flag.OUTCOME},
}
_OF_EACH = (*_FLAGS, *ROLES, *VERBS, *(f"word class {n}" for n in range(1, 8)), "rarity", "opens phrase")
_MEANING = tuple(f"meaning {n}" for n in range(64))
_PLACES = {"previous": -1, "own": 0, "next": 1}
PARALLEL_SCHEMA = Schema(
    (
        *(name for place in _PLACES for name in prefixed(place, _OF_EACH)),
        *("is Han", "is a code", "words before", "words after", "relative place", "verbs before"),
        *("lacking words", "other's lacking words", "likeness to other's", "cue"),
        *_MEANING,
    )
)


class Swaps(NamedTuple):
    """A row for each word that the other sentence of a pair lacks."""

    side: Array
    """The pair's number; for its second sentence, that plus the number of pairs."""
    word: Array
    n_pairs: int

    @classmethod
    def of(cls, layout: Layout, first: Array, second: Array) -> "Swaps":
        sentence, term = layout.words.sentence, layout.vocabulary[1]
        side, word = join(np.append(first, second), sentence)
        held = np.sort((side + len(first)) % (2 * len(first) or 1) << 32 | term[word])
        is_lacking = ~find(held, side << 32 | term[word])[1]
        return cls(side[is_lacking], word[is_lacking], len(first))


def swap_cues(layout: Layout, word: Array) -> coo_array:
    """Return `(words, 2**CUE_BITS)`: each word's wording, with that of its neighbours."""
    form, ending, shape, _ = word_forms(layout)
    (previous, has_previous), (following, has_next) = (_beside(layout, word, step) for step in (-1, 1))
    before, after = form[previous] * has_previous, form[following] * has_next
    last, initial = _codes(layout, layout.words.end[word] - 1), _codes(layout, layout.words.start[following])
    keys = [form[word], ending[word], last, initial * has_next * layout.words.has(Flag.HAN)[following]]
    keys += [before, after, combine(before, shape[word]), combine(after, shape[word])]
    columns = [
        slots(combine(combine(key, np.full_like(key, n)), key), CUE_BITS) for n, key in enumerate(keys)
    ]
    cells = np.tile(np.arange(len(word)), len(keys)), np.concatenate(columns)
    return coo_array((np.ones(len(cells[0]), dtype=np.float32), cells), (len(word), 2**CUE_BITS))


def swap_features(layout: Layout, swaps: Swaps, cue_weights: Array) -> Array:
    """Return `(swaps, PARALLEL_SCHEMA)`."""
    words, (side, word, n_pairs), odds = layout.words, swaps, tag_odds(layout)
    columns: Columns = {}
    for place, step in _PLACES.items():
        own, is_there = _beside(layout, word, step)
        flags, rarity = words.flags[own], shipped_background().rarity(words.term[own])
        classes = (flags & Flag.WORD_CLASS) >> 10 == np.arange(1, 8)[:, None]
        block = [*((flags & flag) > 0 for flag in _FLAGS.values()), *expit(odds[:, own]), *classes]
        columns[prefixed(place, _OF_EACH)] = (
            np.array([*block, rarity, words.opens_phrase[own]]) * is_there
        ).T
    other, size = (side + n_pairs) % (2 * n_pairs), layout.n_words[words.sentence[word]]
    rank, n_lacking = (
        word - words.sentence.searchsorted(words.sentence[word]),
        np.bincount(side, None, 2 * n_pairs),
    )
    meaning, sums = _meanings(layout, word), np.zeros((2 * n_pairs, len(_MEANING)))
    np.add.at(sums, side, meaning)
    texts = (layout.text[start:end] for start, end in zip(words.start[word], words.end[word]))
    columns |= {
        "is Han": layout.is_chinese_sentence[words.sentence[word]],
        "is a code": np.array([text[-1].isdigit() and text[0].isalpha() for text in texts]),
        "words before": np.log1p(rank),
        "words after": np.log(size - rank),
        "relative place": rank / size,
        "verbs before": sums_before(expit(odds[len(ROLES) :]).sum(axis=0), words.sentence)[word].clip(max=1),
        "lacking words": np.log1p(n_lacking[side]),
        "other's lacking words": np.log1p(n_lacking[other]),
        "likeness to other's": np.vecdot(meaning, _unit(sums)[other]),
        "cue": np.ravel(swap_cues(layout, word) @ cue_weights),
        _MEANING: meaning,
    }
    return PARALLEL_SCHEMA.stack(len(word), columns)


def _beside(layout: Layout, word: Array, step: int) -> tuple[Array, Array]:
    """Return the word so many places on, and whether it is in the same sentence."""
    other, sentence = (word + step).clip(0, len(layout.words) - 1), layout.words.sentence
    return other, (other == word + step) & (sentence[other] == sentence[word])


def _codes(layout: Layout, offsets: Array) -> Array:
    return np.array([ord(layout.text[each]) for each in offsets.tolist()], dtype=np.uint64)


def _meanings(layout: Layout, word: Array) -> Array:
    """A Chinese word's last character tells its kind, even where the word has no vector."""
    background, words = shipped_background(), layout.words
    keys = (words.term[word], character_keys(_codes(layout, words.end[word] - 1)))
    found = (find(background.terms, keys_of(each)) for each in keys)
    return _unit(np.sum([background.vectors[row] * is_there[:, None] for row, is_there in found], 0, float))


def _unit(vectors: Array) -> Array:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


@dataclass(frozen=True, eq=False)
class ParallelModel:
    cue_weights: Array
    network: Network

    def __call__(self, layout: Layout, first: Array, second: Array) -> Array:
        """Return `(pairs,)`: the probability that two like sentences are about different things."""
        swaps = Swaps.of(layout, first, second)
        if not len(swaps.word):
            return np.zeros(len(first))
        rated = self.network(swap_features(layout, swaps, self.cue_weights))
        return np.sqrt(group_maxima(swaps.side, rated, 2 * len(first)).reshape(2, -1).prod(axis=0))

    def to_bytes(self) -> bytes:
        arrays = {"cues": stored_cues(self.cue_weights), **self.network.to_arrays("parallel")}
        return pack(FORMAT_VERSION, arrays, compress=True)


@cache
def shipped_parallels() -> ParallelModel:
    arrays = unpack((SHIPPED / FILE).read_bytes(), FILE, FORMAT_VERSION, ["cues"])
    return ParallelModel(
        loaded_cues(arrays["cues"]), Network.from_arrays(arrays, "parallel", PARALLEL_SCHEMA, FILE)
    )
