"""Find where a line break was lost, as when a crawler glues a headline or a credit to the next sentence."""

from functools import cache

import numpy as np
from scipy.special import expit

from ..util.arrays import Array, first_uses, group_maxima, sums_before
from ..util.features import Schema
from ..util.linear import LinearModel, hashed
from .background import is_in_a_known_language
from .layout import Flag, Layout, combine
from .memo import per_layout
from .word_forms import word_forms

SCHEMA = Schema(
    (
        *("form", "previous", "next", "second previous", "opening", "previous ending", "next ending"),
        *("form and next", "previous and form", "two before", "form and previous shape"),
        *("shapes", "shapes before", "shapes after", "marks", "marks before"),
        *("place", "place and shape", "sizes", "usual case", "capitals before", "said before"),
    )
)
_MIN_SENTENCES, _MIN_REST, _LONGEST_UNSPACED_FRONT = 5, 4, 24
SURE = 1.5  # log-odds
_IS_OPENER = np.isin(np.arange(0x3010), list(map(ord, "\"'“‘《「")))


def _steps(values: Array, *bounds: float) -> Array:
    return np.array(bounds).searchsorted(values).view(np.uint64)


def _joined(key: Array, *others: Array) -> Array:
    """Join up to four keys of 16 bits."""
    for other in others:
        key = key << np.uint64(16) | other
    return key


def _possible_openers(layout: Layout, edges: Array) -> tuple[Array, Array]:
    """Return the words that could open a sentence in mid-sentence, and where that sentence would start."""
    words, before, sentence = layout.words, word_forms(layout).before, layout.words.sentence
    is_quoted = _IS_OPENER.take(before[1].view(np.int64), mode="clip")
    follows_space = np.where(is_quoted, before[0], before[1]) == ord(" ")
    place = np.arange(len(words)) - edges[sentence]
    may_open = np.where(
        layout.is_chinese_sentence[sentence],
        follows_space | (place < _LONGEST_UNSPACED_FRONT),
        follows_space & words.has(Flag.CAPITAL),
    )
    may_open &= (edges[1:] - edges[:-1])[sentence] - place >= _MIN_REST
    may_open &= (np.bincount(layout.document) >= _MIN_SENTENCES)[layout.document][sentence]
    # A figure alone may be a live blog's time, but also a toll.
    word = (may_open & (sums_before(~words.has(Flag.FIGURE), sentence) > 0)).nonzero()[0]
    return word, words.start[word] - is_quoted[word]


def seam_candidates(layout: Layout) -> tuple[Array, Array]:
    """Return the offsets at which a line break may have been lost, and `(SCHEMA, candidates)` slots."""
    words, sentences, document = layout.words, layout.sentences, layout.document
    (form, ending, shape, before), index = word_forms(layout), layout.vocabulary[1]
    edges = words.sentence.searchsorted(np.arange(len(sentences) + 1))
    word, offsets = _possible_openers(layout, edges)
    sentence, is_capital = words.sentence[word], words.has(Flag.CAPITAL)
    first, end = edges[sentence], edges[sentence + 1]

    near = word + np.arange(-3, 3)[:, None]
    is_inside = near >= first
    _, second_form, previous_form, own_form, next_form, _ = form.take(near, mode="clip") * is_inside
    third, second, previous, own, following, second_next = shape.take(near, mode="clip") * is_inside
    marks = (before[1] * words.opens_phrase).take(near[1:3], mode="clip") * is_inside[1:3]
    own_marks = before[:, word] * [words.opens_phrase[word], words.start[word] > words.end[word - 1]]

    is_flat = np.bincount(document, sentences.opens_paragraph) == 1
    rank = sums_before(np.ones_like(document), document)[sentence]
    place = _joined(_steps(rank, 0, 1, 3), is_flat[document[sentence]], sentences.opens_paragraph[sentence])
    n_small, n_capital = (
        np.bincount(index, mask)[index[word]] for mask in (~is_capital, is_capital & ~words.opens_phrase)
    )
    is_echo = words.has(Flag.CONTENT)
    is_echo[first_uses(words.sentence << 32 | index)[0]] = False
    capitals, echoes = (np.append(0, each.cumsum()) for each in (is_capital, is_echo))
    last_small = np.maximum.accumulate(np.arange(len(words)) * ~is_capital)[word - 1]
    keys = {
        "form": own_form,
        "previous": previous_form,
        "next": next_form,
        "second previous": second_form,
        "opening": form[first],
        "previous ending": ending[word - 1] ^ previous,
        "next ending": ending[word + 1] ^ following,
        "form and next": combine(own_form, next_form),
        "previous and form": combine(previous_form, own_form),
        "two before": combine(second_form, previous_form),
        "form and previous shape": own_form ^ previous,
        "shapes": _joined(previous, own, following),
        "shapes before": _joined(third, second, previous),
        "shapes after": _joined(own, following, second_next),
        "marks": _joined(*own_marks, own),
        "marks before": _joined(*marks, previous),
        "place": place,
        "place and shape": combine(place, _joined(own, previous)),
        "sizes": _joined(
            _steps(word - first, 1, 2, 4, 7, 12, 24),
            _steps(end - word, 8, 14, 22),
            layout.is_chinese_sentence[sentence],
        ),
        "usual case": _joined(_steps(n_small, 0, 1, 3), _steps(n_capital, 1, 2, 4), own, previous),
        "capitals before": _joined(
            _steps((capitals[word] - capitals[first]) / (word - first), 0.3, 0.5, 0.8),
            _steps(word - first, 3),
            _steps((word - last_small) * (last_small >= first), 0, 1, 2, 3, 5),
        ),
        "said before": _joined(
            _steps(echoes[end] - echoes[word], 0, 1, 2), echoes[word] > echoes[first], rank > 1, is_echo[word]
        ),
    }
    return offsets, hashed(SCHEMA, keys)


@per_layout
def seam_odds(layout: Layout) -> tuple[Array, Array]:
    """Return the offsets at which a line break may have been lost, and the log-odds of that.

    In a third language there are none: a German noun would look like a sentence's first word.
    """
    if not len(layout.words) or not is_in_a_known_language(layout):
        return layout.words.start[:0], np.zeros(0)
    offsets, slots = seam_candidates(layout)
    return offsets, shipped_seams()(slots)[0]


def seams(layout: Layout) -> Array:
    """Return the offsets of the line breaks that were surely lost, in order."""
    offsets, odds = seam_odds(layout)
    return offsets[odds > SURE]


def glued_shares(layout: Layout) -> Array:
    """Return `(sentences,)`: the share of it that is expected to be glued to its front."""
    (offsets, odds), sentences = seam_odds(layout), layout.sentences
    row = sentences.start.searchsorted(offsets) - 1
    front = (offsets - sentences.start[row]) / (sentences.end - sentences.start)[row]
    return group_maxima(row, expit(odds) * front, len(sentences))


@cache
def shipped_seams() -> LinearModel:
    return LinearModel.shipped("seams", SCHEMA)
