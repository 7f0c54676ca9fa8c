"""The words and word pairs of a new collection, with what the old one and the background say of each."""

from dataclasses import dataclass

import numpy as np

from ...text.background import Background
from ...util.arrays import Array, classes, distinct, find, opens_run
from ..task import Task

LEAD_WORDS = 60


@dataclass(frozen=True)
class Terms:
    """A row for each distinct word, then for each distinct pair."""

    of_word: Array  # the row of each word of the layout
    of_pair: Array  # the row of each of its bigrams
    key: Array
    first_word: Array
    size: Array  # 1 or 2
    uses: Array
    document_frequency: Array  # the documents that hold it
    lead_share: Array  # how early the documents hold it, from 0 to 1
    old_share: Array  # the share of old documents that hold it
    novelty: Array  # signed G², on a log scale
    rarity: Array
    in_title: Array

    @classmethod
    def of(cls, task: Task, background: Background) -> "Terms":
        layout, old = task.layout, task.comparison.old
        words, bigrams = layout.words, layout.ngrams[2]
        singles, of_word = layout.vocabulary
        pairs, of_pair = classes(bigrams.key)
        of_pair += len(singles)
        key = np.append(singles, pairs)
        row, word = np.append(of_word, of_pair), np.append(np.arange(len(words)), bigrams.word)
        # Sorting uses by row and place puts each document's first use of a term ahead of its others.
        packed = np.sort(row << 32 | word)
        row, word = packed >> 32, packed & 0xFFFFFFFF
        document = layout.document[words.sentence[word]]
        is_new_row = opens_run(row)
        firsts = is_new_row | opens_run(document)
        n_documents = layout.document[-1] + 1
        is_title = (layout.sentences.heading > 0) & (task.offset == 0)
        given = [task.titles.ngrams[n].key for n in (1, 2)] if task.titles else []
        titles = distinct(np.concatenate([*given, key[row[is_title[words.sentence[word]]]]]))
        earliness = np.exp(-task.offset / LEAD_WORDS)[words.sentence[word[firsts]]]
        g2 = np.zeros(len(key))
        if old.n_documents:
            g2 = np.append(task.comparison.g2(singles, 1), task.comparison.g2(pairs, 2))
        return cls(
            of_word=of_word,
            of_pair=of_pair,
            key=key,
            first_word=word[is_new_row],
            size=np.repeat([1, 2], [len(singles), len(pairs)]),
            uses=np.bincount(row),
            document_frequency=np.bincount(row[firsts]),
            lead_share=np.bincount(row[firsts], earliness) / n_documents,
            old_share=old.document_frequency(key) / max(1, old.n_documents),
            novelty=np.sign(g2) * np.log1p(np.abs(g2).clip(max=200)),
            rarity=background.rarity(key),
            in_title=find(titles, key)[1],
        )
