"""The words that tell each topic from the others."""

import numpy as np

from ..text.background import Background
from ..text.layout import Flag, Layout
from ..util.arrays import Array, classes, first_uses, run_sizes

N_KEYWORDS = 5
_MAX_RARITY = 5  # Past this, a word that is rarer still is no better a keyword.


def topic_keywords(layout: Layout, starts: Array, edges: Array, background: Background) -> list[list[str]]:
    """Return keywords, as first written, for the topics that open at the character offsets `starts`.

    A topic is told from the others between the same two `edges`, which are character offsets too.
    """
    words, (terms, index) = layout.words, layout.vocabulary
    rows = ((words.flags & (Flag.CONTENT | Flag.FIGURE)) == Flag.CONTENT).nonzero()[0]
    topics = np.arange(len(starts)).repeat(run_sizes(words.start[rows].searchsorted(starts), len(rows)))
    first, count = first_uses(topics * len(terms) + index[rows])
    word, topic = rows[first], topics[first]
    group = (edges.searchsorted(starts, side="right") - 1)[topic]
    cell = classes(group * len(terms) + index[word])[1]
    own_share = count / np.bincount(cell, count)[cell]
    is_known = background.knows(layout, words.start.searchsorted(edges))[group]
    rarity = np.where(is_known, np.minimum(background.rarity(words.term[word]), _MAX_RARITY), _MAX_RARITY)
    # One Chinese character is seldom a word that says much alone.
    score = np.log1p(count) * own_share * rarity * np.where(words.end[word] - words.start[word] > 1, 1, 0.1)
    order = np.lexsort((word, -score, topic))
    best = order[np.arange(len(order)) - topic.searchsorted(topic) < N_KEYWORDS]
    keywords: list[list[str]] = [[] for _ in starts]
    for own, phrase in zip(topic[best].tolist(), layout.phrases(word[best], np.ones_like(best))):
        keywords[own].append(phrase)
    return keywords
