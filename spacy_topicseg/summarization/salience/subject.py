"""Tell whether a document is about the story, and whether a sentence says what and when it speaks of."""

import numpy as np

from ...text.days import AGES, named_ages
from ...text.layout import Flag
from ...util.arrays import Array, after, before, classes, group_maxima, strongest, sums_before
from ...util.features import Columns, prefixed
from ..task import Task
from .terms import LEAD_WORDS, Terms

_OPENING_WORDS, _KEY_TERMS, _FIRST_WORDS = 400, 40, 5
_TIES = ("to old", "to most of old", "to new", "to all")
_OF_DOCUMENT = (*prefixed("document's tie", _TIES), *prefixed("document's relative tie", _TIES))
_NAMED_AGE, _LAST_AGE = prefixed("names a day", AGES), prefixed("follows a day", AGES)
SUBJECT_FEATURES = (
    *_OF_DOCUMENT,
    *("best story term", "best early story term", "best story name", "story terms"),
    *("first name's place", "full names", "known names", "bare surname"),
    *_NAMED_AGE,
    *_LAST_AGE,
)


def subject_features(task: Task, terms: Terms) -> Columns:
    layout, words, n, n_old = task.layout, task.layout.words, len(task.cost), task.comparison.old.n_documents
    term, rarity, is_content = terms.of_word, terms.rarity.clip(max=8), words.has(Flag.CONTENT)
    old_uses = task.comparison.old.uses(layout.vocabulary[0])
    # A story's terms are rare at large, and run through its documents, both old and new.
    spread = (terms.document_frequency + terms.old_share * n_old) / (layout.document[-1] + 1 + n_old)
    keyness = (spread * rarity)[term] * np.log1p(terms.uses[term] + old_uses[term]) * is_content
    keyness /= keyness.max() + 1e-9
    place, is_name = sums_before(np.ones_like(term), words.sentence), words.has(Flag.CAPITAL | Flag.NAME)
    is_name &= is_content
    is_later_name = is_name & before(is_name) & ~words.opens_phrase
    is_surname = (
        is_name & ~is_later_name & ~after(is_later_name) & (np.bincount(term, is_later_name)[term] > 0)
    )

    def highest(values: Array) -> Array:
        return group_maxima(words.sentence, values, n)

    named, last = named_ages(layout, task.times)
    return {
        _OF_DOCUMENT: _ties(task, terms, old_uses)[layout.document],
        "best story term": highest(keyness),
        "best early story term": highest(keyness * (place < _FIRST_WORDS)),
        "best story name": highest(keyness * is_name),
        "story terms": np.sqrt(layout.per_sentence(keyness**2)),
        "first name's place": highest(is_name / np.sqrt(1 + place)),
        "full names": np.sqrt(layout.per_sentence(is_later_name)),
        "known names": np.sqrt(layout.per_sentence(is_name & (old_uses[term] > 0))),
        "bare surname": layout.per_sentence(is_surname) > 0,
        _NAMED_AGE: named[:, None] == np.arange(len(AGES)),
        _LAST_AGE: last[:, None] == np.arange(len(AGES)),
    }


def _ties(task: Task, terms: Terms, old_uses: Array) -> Array:
    """Return `(documents, _OF_DOCUMENT)`: how the key terms of each one's opening recur in the others."""
    layout, old = task.layout, task.comparison.old
    document, n = layout.document[layout.words.sentence], layout.document[-1] + 1
    place = sums_before(np.ones_like(document), document)
    word = (layout.words.has(Flag.CONTENT) & (place < _OPENING_WORDS)).nonzero()[0]
    cells, cell = classes(document[word] << 32 | terms.of_word[word])
    rarity = terms.rarity[cells & 0xFFFFFFFF].clip(max=8) + 0.1
    weight = np.bincount(cell, 1 + 4 * np.exp(-place[word] / LEAD_WORDS)) ** 0.6 * rarity
    kept = strongest(cells >> 32, weight, _KEY_TERMS)
    owner, term, weight = cells[kept] >> 32, cells[kept] & 0xFFFFFFFF, weight[kept]
    weight = weight / np.sqrt(np.bincount(owner, weight**2))[owner]
    share = terms.old_share[term]
    in_old = (old_uses[term] / np.maximum(1, share * old.n_documents)) ** 0.6 * share * rarity[kept]
    in_old /= np.sqrt(old.totals[1] / max(1, old.n_documents) + 50)
    to_old, to_most, to_new = (
        np.bincount(owner, weight * each, n)
        for each in (in_old, weight * share**2, np.bincount(term, weight)[term] - weight)
    )
    to_all = (to_new + 0.2 * old.n_documents * to_old) / max(1, n - 1 + old.n_documents)
    ties = np.column_stack([to_old, to_most, to_new / max(1, n - 1), to_all])
    return np.hstack([np.log(ties + 0.01), ties / (ties.max(axis=0) + 0.01)])
