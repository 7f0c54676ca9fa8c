"""What each sentence states: a fingerprint of its very words, and its words and pairs as weighted codes."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..text.background import shipped_background, slots
from ..text.datelines import statement_starts
from ..text.layout import Flag, Layout, combine
from ..text.memo import per_layout
from ..text.retyping import END, retyper_for
from ..text.unit_terms import character_pair_keys
from ..util.arrays import Array, after, before, distinct, find, run_sizes

HASH_SHIFT = 10
"""A code has a hash in its high 22 bits, then four bits of weight, then the bits of `Kind`."""
_WEIGHT_SHIFT, _WEIGHT_STEP = 6, 10 / 15
_LIST_BITS, _DEICTIC = 20, 64
_FUNCTION_WORD = 1.0
_MIN_PROBE_RARITY = 3.0
_SHORT_DENIAL = 30


class Kind:
    PAIR = 1
    FIGURE = 2
    NEGATION = 4
    HEDGE = 8
    DENIAL = 16
    NAME = 32


def weights_of(codes: Array) -> Array:
    """Return how rare each code's word or pair is in text at large, from 0 to 10."""
    return ((codes >> _WEIGHT_SHIFT) & 15) * _WEIGHT_STEP


@dataclass(frozen=True)
class Statements:
    """A word is a Han character, or a word or number of another script. Each sentence ends in a blank one."""

    sentence: Array
    """`(words,)`"""
    codes: Array
    """`(words, 2)`: the word's code, and that of its pair with the word before."""
    keys: Array
    """`(words, 2)`: the same as keys of the background tables."""
    is_han: Array
    """`(words,)`"""
    is_conjunct: Array
    """`(words,)`: whether it has content and stands beside a conjunction, as an item of a list does."""
    probe: Array
    """`(words,)`: a key under which similar sentences are sought, in the high 32 bits; or 0."""
    fingerprint: Array
    """`(sentences,)`: equal only for the same statement, apart from how it is typed."""
    wording: Array
    """`(sentences,)`: the same, without regard to the sentences around it."""
    is_deictic: Array
    """`(sentences,)`: whether it says "today" or "yesterday", and so something else on another day."""
    document: Array
    """`(sentences,)`"""

    @classmethod
    def of(cls, layout: Layout) -> "Statements":
        extents = layout.sentences.start, statement_starts(layout), layout.sentences.end
        texts = [
            layout.readable(start, end) if start > first else text
            for text, first, start, end in zip(layout.plain_texts, *(each.tolist() for each in extents))
        ]
        tokens = retyper_for(layout.lang)(texts)
        flags = tokens["flags"].astype(np.int64)
        is_word = flags != Flag.PUNCTUATION
        term, flags = tokens["term"][is_word], flags[is_word]
        is_end, is_han = flags == END, (flags & Flag.HAN) != 0
        sentence, opens = is_end.cumsum() - is_end, before(is_end)
        keys = np.column_stack([term, _pair_keys(term, is_han)])
        listed = _listed_words(layout.lang)[slots(keys, _LIST_BITS)]
        listed = listed[:, 0] | listed[:, 1]

        rarity = shipped_background().rarity(keys)
        is_content = (flags & (Flag.CONTENT | Flag.FIGURE | Flag.HAN)) != 0
        joins = find(_conjunctions(layout.lang), tokens["term"])[1]
        is_conjunct = (~joins & (before(joins) | after(joins)))[is_word] & is_content
        is_han_pair = is_han & before(is_han)
        weight = np.where(is_content, rarity[:, 0], _FUNCTION_WORD * ~is_end)
        pair_weight = np.where(is_han_pair, rarity[:, 1], np.maximum(1, (weight + before(weight)) / 2))
        kind = (
            Kind.FIGURE * ((flags & Flag.FIGURE) != 0)
            | Kind.NEGATION * ((flags & Flag.NEGATION) != 0)
            | Kind.NAME * (((flags & Flag.CAPITAL) != 0) & is_content & ~opens)
            | listed & (Kind.HEDGE | Kind.DENIAL)
        )
        steps = (np.column_stack([weight, pair_weight]) / _WEIGHT_STEP).round().astype(np.int64)
        low = steps << _WEIGHT_SHIFT | np.column_stack([kind, np.full(len(kind), Kind.PAIR)])
        codes = (slots(keys, 32 - HASH_SHIFT) << HASH_SHIFT | low).astype(np.uint32)
        is_probe = np.where(is_han, is_han_pair & (pair_weight >= _MIN_PROBE_RARITY), is_content)
        probe = (np.where(is_han, keys[:, 1], term) >> np.uint64(32) << np.uint64(32)) * is_probe

        n = len(texts)
        is_denial = np.bincount(sentence, kind & Kind.DENIAL, n) > 0
        wording = _fingerprints(tokens)
        fingerprint = _in_context(layout, texts, wording, is_denial)
        is_deictic = np.bincount(sentence, listed & _DEICTIC, n) > 0
        return cls(
            sentence,
            codes,
            keys,
            is_han,
            is_conjunct,
            probe,
            fingerprint,
            wording,
            is_deictic,
            layout.document,
        )

    def __len__(self) -> int:
        return len(self.fingerprint)

    @cached_property
    def edges(self) -> Array:
        """`(sentences + 1,)`: the words at which sentences meet."""
        return self.sentence.searchsorted(np.arange(len(self) + 1))


@per_layout
def statements_of(layout: Layout) -> Statements:
    """A text is judged, and then counted as read."""
    return Statements.of(layout)


def _pair_keys(term: Array, is_han: Array) -> Array:
    preceding = before(term)
    return np.where(is_han & before(is_han), character_pair_keys(preceding, term), combine(preceding, term))


@lru_cache(maxsize=16)
def _listed_words(lang: str) -> Array:
    """Return the kinds of the language's listed words, by the slot of their word or their last pair."""
    retyper, table = retyper_for(lang), np.zeros(2**_LIST_BITS, dtype=np.uint8)
    rules = retyper.rules
    lists = {Kind.HEDGE: rules.hedges, Kind.DENIAL: rules.denials, _DEICTIC: (*rules.today, *rules.yesterday)}
    for kind, words in lists.items():
        tokens = retyper(list(words))
        last = (tokens["flags"] == END).nonzero()[0] - 1
        pairs = _pair_keys(tokens["term"], (tokens["flags"] & Flag.HAN) != 0)
        is_alone = tokens["flags"][last - 1] == END
        table[slots(np.where(is_alone, tokens["term"][last], pairs[last]), _LIST_BITS)] |= kind
    return table


@lru_cache(maxsize=16)
def _conjunctions(lang: str) -> Array:
    tokens = retyper_for(lang)(list(retyper_for(lang).rules.conjunctions))
    return distinct(tokens["term"][tokens["flags"] != END])


def _fingerprints(tokens: Array) -> Array:
    """Hash each sentence's tokens in their order. A pause counts only between two other tokens."""
    is_end, is_pause = tokens["flags"] == END, tokens["flags"] == Flag.PUNCTUATION
    is_idle = is_pause & (after(is_end | is_pause) | before(is_end))
    exact, firsts = tokens["exact"][~is_idle], before(is_end[~is_idle]).nonzero()[0]
    place = (np.arange(len(exact)) - firsts.repeat(run_sizes(firsts, len(exact)))).astype(np.uint64)
    mixed = combine(combine(combine(exact, place), place), exact)
    return np.add.reduceat(mixed, firsts)


def _in_context(layout: Layout, texts: list[str], fingerprint: Array, is_denial: Array) -> Array:
    """Mix in a neighbour that decides what a sentence means.

    "He resigned." is the same statement only after the same sentence. And one that the next sentence calls
    false, or that stands under "Rumour:", was never stated.
    """
    leans_back = re.compile(layout.rules.leans_back).match
    leans = np.fromiter((leans_back(text[:200]) is not None for text in texts), bool, len(texts))
    follows = ~layout.sentences.opens_document
    is_short = layout.sentences.end - layout.sentences.start < _SHORT_DENIAL
    is_label = is_denial & is_short & np.array([not text.endswith((".", "。")) for text in texts], dtype=bool)
    with_previous = follows & (leans | before(is_label))
    with_next = after(follows & is_denial & (leans | is_short))
    result = np.where(with_previous, combine(before(fingerprint), fingerprint), fingerprint)
    return np.where(with_next, combine(result, after(fingerprint)), result)
