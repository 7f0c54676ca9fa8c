"""The words that tell each topic from the others."""

import numpy as np

from ..arrays import Array, run_starts
from ..text.background import shipped_background
from ..text.layout import Flag, Layout

N_KEYWORDS = 5
_MAX_RARITY = 5  # Past this, a word that is rarer still is no better a keyword.


def topic_keywords(layout: Layout, starts: Array) -> list[list[str]]:
    """Return keywords, as first written, for the topics that open at the character offsets `starts`."""
    words, (terms, index) = layout.words, layout.vocabulary
    rows = (words.has(Flag.CONTENT) & ~words.has(Flag.FIGURE)).nonzero()[0]
    topics = starts.searchsorted(words.start[rows], side="right") - 1
    _, first, count = np.unique(topics * len(terms) + index[rows], return_index=True, return_counts=True)
    word, topic = rows[first], topics[first]
    own_share = count / np.bincount(index[word], count)[index[word]]
    # One Chinese character is seldom a word that says much alone.
    rarity = shipped_background().suited_to(layout).rarity(words.term[word]).clip(max=_MAX_RARITY)
    score = np.log1p(count) * own_share * rarity * np.where(words.end[word] - words.start[word] > 1, 1, 0.1)
    order = np.lexsort((word, -score, topic))
    keywords: list[list[str]] = [[] for _ in starts]
    edges = run_starts(topic).tolist()
    for start, end in zip(edges, [*edges[1:], len(order)]):
        best = word[order[start : min(end, start + N_KEYWORDS)]]
        keywords[topic[start]] = [layout.phrase(row) for row in best.tolist()]
    return keywords
