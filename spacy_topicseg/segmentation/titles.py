"""The phrase that best titles each topic, by a network that is fitted to authors' headings."""

from functools import cache
from typing import NamedTuple

import numpy as np

from ..text.chunker import phrase_roles
from ..text.layout import Flag
from ..util.archive import SHIPPED, unpack
from ..util.arrays import Array, after, before, classes, first_uses, look_up, strongest
from ..util.features import Columns, Schema
from ..util.network import Network
from .keywords import Keyness, aptness

FORMAT_VERSION, FILE = 1, "segmenter_titles.npz"
_WORDS, _SHORTLIST = 12, 10
"""A candidate holds one of its topic's best so many words; and so many candidates are rated."""
_OF_USES = ("noun phrase", "ends in noun", "capitals", "Han", "after content", "before content", "opens")
SCHEMA = Schema(
    (
        *_OF_USES,
        *("words", "uses", "characters", "lateness", "in first sentence", "topic words"),
        *("value", "value beside best", "least score", "last score", "least bond", "most bond"),
        *("least aptness", "last aptness"),
    )
)


class Candidates(NamedTuple):
    """Distinct phrases of up to three words, sorted by topic."""

    topic: Array
    word: Array
    """Where each is first used there."""
    size: Array
    features: Array
    """`(candidates, SCHEMA)`"""


@cache
def _shipped() -> Network:
    arrays = unpack((SHIPPED / FILE).read_bytes(), "the title network", FORMAT_VERSION, [])
    return Network.from_arrays(arrays, "title", SCHEMA, "the title network")


def key_phrases(keyness: Keyness) -> list[str]:
    """Return each topic's key phrase. It may be empty."""
    phrases, (topic, word, size, features) = [""] * len(keyness.starts), candidates(keyness)
    best = strongest(topic, _shipped()(features), 1)
    for own, phrase in zip(topic[best].tolist(), keyness.layout.phrases(word[best], size[best])):
        phrases[own] = phrase
    return phrases


def candidates(keyness: Keyness) -> Candidates:
    layout, words = keyness.layout, keyness.layout.words
    topic_of = (keyness.starts.searchsorted(words.start, side="right") - 1).clip(0)
    (terms, index), is_top = layout.vocabulary, np.zeros(len(keyness.score) + 1, dtype=bool)
    keys = keyness.topic * len(terms) + index[keyness.word]
    rows = look_up(keys, np.arange(1, len(keys) + 1), topic_of * len(terms) + index)
    is_top[1 + strongest(keyness.topic, keyness.score, _WORDS)] = True
    score, count = np.append(0, keyness.score)[rows], np.append(1, keyness.count)[rows]
    span, key = _uses(keyness, topic_of, score > 0, is_top[rows])
    phrase = classes(key)[1]
    first, uses = first_uses(phrase)
    order = first[span[0, first].argsort(kind="stable")]
    parts, uses = span[:, order], uses[phrase[order]]
    size, bond = parts[2] - parts[0] + 1, uses / count[parts]
    own = score[parts] * np.sqrt(bond)
    # Words that stand together once may do so by chance; the weakest then decides.
    total = own[0] + own[1] * (size > 1) + own[2] * (size > 2)
    value = np.where(uses > 1, total, own.min(axis=0) * size.clip(max=1.5))
    kept = strongest(topic_of[parts[0]], value, _SHORTLIST)
    parts, uses, size, bond, value = parts[:, kept], uses[kept], size[kept], bond[:, kept], value[kept]
    word, last, topic = parts[0], parts[2], topic_of[parts[0]]
    opening, apt = topic_of.searchsorted(topic), np.log(aptness(words.term[parts.ravel()])).reshape(3, -1)
    sums = [np.bincount(phrase, each)[phrase[order[kept]]] for each in _traits(keyness, span)]
    features: Columns = {
        _OF_USES: np.transpose(sums / uses),
        "words": size,
        "uses": np.log(uses),
        "characters": np.log((words.end[last] - words.start[word]) / size),
        "lateness": np.log1p(word - opening),
        "in first sentence": words.sentence[word] == words.sentence[opening],
        "topic words": np.log(np.bincount(topic_of)[topic]),
        "value": np.log(value),
        "value beside best": value / value[topic.searchsorted(topic)],
        "least score": np.log(score[parts].min(axis=0)),
        "last score": np.log(score[last]),
        "least bond": bond.min(axis=0),
        "most bond": bond.max(axis=0),
        "least aptness": apt.min(axis=0),
        "last aptness": apt[2],
    }
    return Candidates(topic, word, size, SCHEMA.stack(len(word), features))


def _uses(keyness: Keyness, topic_of: Array, is_key: Array, is_top: Array) -> tuple[Array, Array]:
    """Return `(3, uses)`: the words of each use of a candidate, with the last repeated; and its key."""
    spans, keys, term = [], [], keyness.layout.words.term
    for n, grams in keyness.layout.ngrams.items():
        rows = is_key[grams.word].nonzero()[0]
        span = grams.word[rows] + np.minimum(np.arange(3), n - 1)[:, None]
        is_stutter = (term[span[: n - 1]] == term[span[1:n]]).any(axis=0)
        kept = is_key[span].all(axis=0) & is_top[span].any(axis=0) & ~is_stutter
        kept &= topic_of[span[0]] == topic_of[span[2]]
        spans.append(span[:, kept])
        keys.append(grams.key[rows[kept]] + topic_of[span[0, kept]].astype(np.uint64))
    return np.concatenate(spans, axis=1), np.concatenate(keys)


def _traits(keyness: Keyness, span: Array) -> list[Array]:
    """Return `_OF_USES` for each use. A phrase that content words always adjoin is part of a longer one."""
    words, (is_inside, is_head) = keyness.layout.words, phrase_roles(keyness.layout)
    is_content, (first, _, last) = words.has(Flag.CONTENT), span
    return [
        is_inside[span].all(axis=0) & is_head[last],
        is_head[last],
        np.logical_and.reduce(words.has(Flag.CAPITAL | Flag.NAME)[span]),
        words.has(Flag.HAN)[last],
        (before(is_content) & ~words.opens_phrase)[first],
        after(is_content & ~words.opens_phrase)[last],
        words.opens_phrase[first],
    ]
