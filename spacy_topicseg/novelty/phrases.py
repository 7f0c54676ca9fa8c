"""Whole, readable phrases that mark a new collection off from an old one."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..text.background import shipped_background
from ..text.chunker import phrase_roles
from ..text.datelines import report_starts
from ..text.layout import Flag, Layout, combine
from ..util.arrays import Array, before, classes, distinct, first_uses, sums_before
from .counts import Old
from .signature import signed_g2

_LONGEST, _LONGEST_ONCE = 8, 4  # words
_WHOLE = 0.6
"""A phrase is only a piece if this share of its uses go on with the same word."""
_MIN_RISE, _CREDIT_LINE = 4, 60
_is_plain = re.compile(r"\w[\w .'’&·+-]*").fullmatch
_QUOTED = re.compile(r'[“"「《]([^\s“”"「」《》，。,]{2,14})[”"」》]')


class Phrases(NamedTuple):
    texts: list[str]
    """The most telling first."""
    weights: list[float]
    use_start: Array
    """`(uses,)`, sorted: the characters at which the phrases are used."""
    use_end: Array
    use_phrase: Array

    def records(self, rows: Iterable[int]) -> list[dict[str, Any]]:
        return [{"text": self.texts[row], "weight": self.weights[row]} for row in rows]


def novel_phrases(layout: Layout, old: Old, most: int, *, only_unseen: bool = False) -> Phrases:
    """Rank noun phrases by their G², and by how rare their words are in the old collection and at large."""
    words = layout.words
    if not len(words):
        return Phrases([], [], words.start, words.end, words.start)
    word, size, key, is_whole = _candidates(layout)
    kind = classes(key)[1]
    first, count = first_uses(kind)
    start, n_words = word[first], size[first]
    # Counts stop at three words, so a longer phrase was used at most as often as its first and last three.
    old_count = np.minimum(
        *(
            old.uses(_ngram_keys(layout, at, n_words.clip(max=3)))
            for at in (start, start + (n_words - 3).clip(0))
        )
    )
    old_total = int(old.totals[1]) or len(words)
    is_rising = count * old_total >= _MIN_RISE * old_count * len(words)
    is_kept = is_rising & (np.bincount(kind, is_whole) > 0) & (old_count <= count * (not only_unseen))

    rarity = shipped_background().rarity(words.term).clip(max=8) * words.has(Flag.CONTENT)
    unseen = np.append(0, (rarity * (0.35 + 0.65 / (1 + old.uses(words.term)))).cumsum())
    telling = (unseen[start + n_words] - unseen[start]) / n_words**0.6
    document = layout.document[words.sentence[word]]
    spread = np.bincount(distinct(kind << 32 | document) >> 32) ** 0.3
    earliness = 1 + 1 / (
        1 + sums_before(np.ones_like(layout.document), layout.document)[words.sentence[start]] / 4
    )
    weight = (
        signed_g2(old_count, old_total, count, len(words)).clip(0) * telling * spread * earliness * is_kept
    )
    weight *= np.where(n_words > 1, 1, 0.45) * np.where((count == 1) & (n_words > 2), 0.7, 1) / 10

    texts: list[str] = []
    folded: list[str] = []
    taken, is_date = [], re.compile(layout.rules.calendar).search
    rows = np.argsort(-weight, kind="stable")[: min(np.count_nonzero(weight), 5 * most)]
    for row, text in zip(rows.tolist(), layout.phrases(start[rows], n_words[rows])):
        own, is_clean = text.casefold(), len(text) > 1 + text.isascii() and _is_plain(text)
        is_new = own not in "\n".join(folded) and not any(map(own.__contains__, folded))
        if is_clean and is_new and not is_date(text):
            texts.append(text)
            taken.append(row)
            folded.append(own)
            if len(texts) == most:
                break
    rank = np.full(len(count), -1)
    rank[taken] = np.arange(len(taken))
    used = (rank[kind] >= 0).nonzero()[0]
    used = used[word[used].argsort()]
    extents = words.start[word[used]], words.end[word[used] + size[used] - 1]
    return Phrases(texts, weight[taken].round(3).tolist(), *extents, rank[kind[used]])


def _ngram_keys(layout: Layout, starts: Array, sizes: Array) -> Array:
    keys = layout.words.term[starts]
    for step in (1, 2):
        keys = np.where(sizes > step, combine(keys, layout.words.term.take(starts + step, mode="clip")), keys)
    return keys


def _candidates(layout: Layout) -> tuple[Array, Array, Array, Array]:
    """Return the first word, the size and the key of each run of joined words; and whether it is whole."""
    words, n = layout.words, len(layout.words)
    is_usable = ~words.has(Flag.FIGURE) & _in_a_statement(layout)
    inside, head = phrase_roles(layout) & is_usable
    is_content, is_quoted = words.has(Flag.CONTENT), _quoted(layout)
    # Words that nearly always come together are one phrase, whatever their roles.
    bigrams, index = layout.ngrams[2], layout.vocabulary[1]
    pair, uses = classes(bigrams.key)[1], np.bincount(index)[index]
    together = np.bincount(pair)[pair]
    is_bound = (together >= 3) & (together >= _WHOLE * np.minimum(uses[bigrams.word], uses[bigrams.word + 1]))
    joins = np.zeros(n, dtype=bool)  # with the next word
    a, b = bigrams.word, bigrams.word + 1
    is_bound &= words.end[b] - words.start[a] < 4
    is_bound |= (together >= 2) & (together == uses[a]) & (together == uses[b]) & is_content[a] & head[b]
    is_bound &= is_usable[a] & is_usable[b] & words.has(Flag.HAN)[a]
    joins[a] = np.where(
        (is_quoted[a] | is_quoted[b]) > 0, is_quoted[a] == is_quoted[b], (inside[a] & inside[b]) | is_bound
    )
    opens_bound = np.bincount(a[is_bound & (together >= _WHOLE * uses[a] / 2)], minlength=n) > 0
    is_measure = before(words.has(Flag.FIGURE)) & (words.end - words.start == 1)  # as 支 in 3支队伍
    edge = np.append(0, is_quoted) != np.append(is_quoted, 0)
    may_start = np.where(is_quoted > 0, edge[:-1], (inside & is_content & ~is_measure) | opens_bound)
    may_end = np.where(is_quoted > 0, edge[1:], head & is_content)

    word = (inside | joins | (is_quoted > 0)).nonzero()[0]
    key, parts, longer, levels = words.term[word], [], np.zeros(n + 1), []
    for size in range(1, _LONGEST + 1):
        levels.append((word, key, classes(key)[1]))
        goes_on = joins[word + size - 1]
        word, key = word[goes_on], combine(key[goes_on], words.term[word[goes_on] + size])
        if not len(word):
            break
    for size, (word, key, kind) in reversed(list(enumerate(levels, 1))):
        count, around = np.bincount(kind)[kind], np.maximum(longer[word], longer[word - 1])
        is_valid = (
            may_start[word]
            & may_end[word + size - 1]
            & ((count > 1) | (size <= _LONGEST_ONCE) | (is_quoted[word] > 0))
        )
        is_piece = np.bincount(kind, around >= _WHOLE * count, len(kind))[kind] > 0
        parts.append((word[is_valid], np.full(is_valid.sum(), size), key[is_valid], ~is_piece[is_valid]))
        # Hand down the count of the commonest phrase that holds each run, even through runs that are none.
        held = np.maximum(
            around,
            count * (is_valid | (count == 1) & (size > _LONGEST_ONCE)),
        )
        longer = np.zeros(n + 1)
        longer[word] = held
    word, size_, key, is_whole = map(np.concatenate, zip(*parts))
    return word, size_, key, is_whole


def _quoted(layout: Layout) -> Array:
    """Number the words of each short Chinese quotation or title, which is a phrase as it stands; else 0."""
    result, words = np.zeros(len(layout.words), dtype=np.int64), layout.words
    if words.has(Flag.HAN).any():
        for number, found in enumerate(_QUOTED.finditer(layout.text), 1):
            result[slice(*words.start.searchsorted(found.span(1)))] = number
    return result


def _in_a_statement(layout: Layout) -> Array:
    """Mark the words that stand in no dateline or byline."""
    sentences, starts = layout.sentences, report_starts(layout).copy()
    for index in (sentences.end - sentences.start < _CREDIT_LINE).nonzero()[0].tolist():
        text = layout.sentence_texts[index]
        if not text.endswith((".", "。")) and re.search(layout.rules.credit, text):
            starts[index] = sentences.end[index]
    return layout.words.start >= starts[layout.words.sentence]
