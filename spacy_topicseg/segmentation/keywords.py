"""The words that tell each topic from the others."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..lang.jieba import cut
from ..text.background import Background
from ..text.headings import PLAIN
from ..text.layout import Flag, Layout
from ..text.lexicon import lexicon_for
from ..text.transcripts import NAME
from ..util.archive import SHIPPED, unpack
from ..util.arrays import Array, classes, first_uses, look_up, run_sizes, strongest

FORMAT_VERSION = 1
N_KEYWORDS = 5
APTNESS_STEPS = 16
_MAX_RARITY = 5  # Past this, a word that is rarer still is no better a keyword.
_MIN_APTNESS = 0.12
_SPEAKER = re.compile(rf"(?:\W?[\d:]{{4,8}}\W+)?({NAME})(?: ?[:：]| \W?\d+:\d\d)")
_MAX_LABEL = 48


@cache
def _aptness_table() -> tuple[Array, Array]:
    data = (SHIPPED / "segmenter_keywords.npz").read_bytes()
    arrays = unpack(data, "the keyword table", FORMAT_VERSION, ["terms", "log_aptness"])
    return arrays["terms"], arrays["log_aptness"] / np.float32(APTNESS_STEPS)


def aptness(terms: Array) -> Array:
    """Tell how readily authors put each term in a heading, given that its section uses it; 1 is usual."""
    return np.exp(look_up(*_aptness_table(), terms))


def line_title(layout: Layout, sentence: int) -> str | None:
    """Return a sentence as a title if it is a short line with a subject, unlike "Yeah, okay"."""
    sentences, words = layout.sentences, layout.words
    if sentences.heading[sentence] != PLAIN:
        return None
    own = slice(*words.sentence.searchsorted([sentence, sentence + 1]))
    has_subject = ((words.flags[own] & Flag.CONTENT > 0) & (aptness(words.term[own]) >= _MIN_APTNESS)).any()
    return layout.readable(sentences.start[sentence], sentences.end[sentence]) if has_subject else None


@dataclass(frozen=True)
class Keyness:
    """A row for each distinct content word of each topic, sorted by topic."""

    layout: Layout
    starts: Array
    """`(topics,)`: character offsets."""
    word: Array
    """Its first use there."""
    topic: Array
    count: Array
    score: Array

    @classmethod
    def of(cls, layout: Layout, starts: Array, edges: Array, background: Background) -> "Keyness":
        """A topic is told from the others between the same two `edges`, which are character offsets too."""
        words, (terms, index) = layout.words, layout.vocabulary
        rows = ((words.flags & (Flag.CONTENT | Flag.FIGURE)) == Flag.CONTENT).nonzero()[0]
        topics = np.arange(len(starts)).repeat(run_sizes(words.start[rows].searchsorted(starts), len(rows)))
        first, count = first_uses(topics * len(terms) + index[rows])
        word, topic = rows[first], topics[first]
        group, term = (edges.searchsorted(starts, side="right") - 1)[topic], words.term[word]
        cell = classes(group * len(terms) + index[word])[1]
        own_share = count / np.bincount(cell, count)[cell]
        is_known = background.knows(layout, words.start.searchsorted(edges))[group]
        apt = np.where(is_known, aptness(term), 1)
        rarity = np.where(is_known, np.minimum(background.rarity(term), _MAX_RARITY), _MAX_RARITY)
        # The powers were chosen for agreement with authors' headings, which favour words that come early.
        lateness = 2 + (words.start[word] - starts[topic]) / 100
        score = np.log1p(count) * own_share**0.5 * (rarity / lateness) ** 0.4
        score *= np.minimum(apt, np.sqrt(apt)) ** 0.8 * (apt >= _MIN_APTNESS)
        # One Chinese character is seldom a word that says much alone.
        score *= np.where(words.end[word] - words.start[word] > 1, 1, 0.1)
        for own, names in _speakers(layout, edges).items():
            its = slice(*group.searchsorted([own, own + 1]))
            score[its] *= ~np.isin(term[its], lexicon_for(layout.lang).describe(names)[0])
        return cls(layout, starts, word, topic, count, score)

    def keywords(self) -> list[list[str]]:
        """Return each topic's keywords, as first written."""
        # Ties go to the word that comes first.
        order = self.word.argsort()
        best = order[strongest(self.topic[order], self.score[order], N_KEYWORDS)]
        best = best[self.score[best] > 0]
        keywords: list[list[str]] = [[] for _ in self.starts]
        for own, phrase in zip(
            self.topic[best].tolist(), self.layout.phrases(self.word[best], np.ones_like(best))
        ):
            keywords[own].append(phrase)
        return keywords


def _speakers(layout: Layout, edges: Array) -> dict[int, list[str]]:
    """Return the words of the speakers' names in each group. In plain text, they are recurring labels."""
    text, sentences = layout.text, layout.sentences
    named = [(block.start, block.speaker) for block in layout.blocks if block.speaker] * 2
    for start in sentences.start[sentences.opens_paragraph].tolist():
        opening = text[start : start + _MAX_LABEL]
        if (":" in opening or "：" in opening) and (label := _SPEAKER.match(opening)):
            named.append((start, label[1]))
    if len(named) < 2:
        return {}
    groups = edges.searchsorted([start for start, _ in named], side="right") - 1
    words: dict[int, list[str]] = {}
    for (group, name), count in Counter(zip(groups.tolist(), (name for _, name in named))).items():
        if count > 1:
            words.setdefault(group, []).extend(name.split() if name.isascii() else [name, *cut(name)])
    return words
