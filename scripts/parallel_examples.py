"""Examples of like sentences that are about two things, or about one.

`written_notices.jsonl.gz` has templates, which a language model wrote for this fit. `[a|b]` is a choice of
what a notice is about, and `{a|b}` a choice of its state or its wording.
"""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from corpora import records
from labelled import labelled_tasks, succession_tasks
from news import layout_of
from novelty_examples import sentences_at

from spacy_topicseg.summarization.salience.parallels import (
    CUE_BITS,
    PARALLEL_SCHEMA,
    ParallelModel,
    Swaps,
    swap_cues,
    swap_features,
)
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.training.cues import cues_without_each_fold
from spacy_topicseg.training.network import fit_network
from spacy_topicseg.util.arrays import Array
from spacy_topicseg.util.network import Network

_CHOICE = re.compile(r"([\[{][^\]}]+)[\]}]")
_N_PAIRS, _MOST_LACKING, _MOST_WORDS = 16, 9, 40
"""An example with more swapped words than the last counts as if it had so many."""

_STAMPS, _STAMPED = ("{:02}:{:02} ", "{}:{:02} - ", "[{:02}:{:02}] ", "{}.{:02}pm: "), 0.15
"""The time of a live page's entry is no subject."""


class Likes(NamedTuple):
    """Pairs of sentences in one layout."""

    kind: str
    story: str
    layout: Layout
    first: Array
    second: Array
    is_subject: Array
    """`(words,)`: whether it is part of a thing that the pair's other sentence is not about."""

    @property
    def swaps(self) -> Swaps:
        return Swaps.of(self.layout, self.first, self.second)

    @property
    def is_parallel(self) -> Array:
        return self.layout.per_sentence(self.is_subject)[self.first] > 0


def parallel_examples(folder: Path) -> Iterator[Likes]:
    rng = random.Random(0)
    for number, record in enumerate(records(Path(__file__).parent, "written_notices")):
        yield _notices(record["lang"], record["template"], f"notice {number}", rng)
    tasks = [*labelled_tasks(folder), *(each for each in succession_tasks() if len(each["sentences"]) > 2)]
    found = (_reports(task) for task in tasks if len(task["new"]) > 1)
    yield from (each for each in found if len(each.swaps.word))


def _notices(lang: str, template: str, story: str, rng: random.Random) -> Likes:
    """Fill a template in twice for each pair, with one or two choices changed."""
    pieces = _CHOICE.split(template)
    options, texts, masks = [each[1:].split("|") for each in pieces[1::2]], [], []
    for _ in range(_N_PAIRS):
        changed = rng.sample(range(len(options)), min(len(options), rng.choice([1, 1, 2])))
        fills = [
            rng.sample(own, 2) if n in changed else 2 * [rng.choice(own)] for n, own in enumerate(options)
        ]
        stamp = rng.choice(_STAMPS) if rng.random() < _STAMPED else ""
        for own in zip(*fills):
            time = stamp.format(rng.randrange(24), rng.randrange(60))
            parts = [own[n // 2] if n % 2 else each for n, each in enumerate(pieces)]
            is_subject = [n % 2 and n // 2 in changed and each[0] == "[" for n, each in enumerate(pieces)]
            texts.append("".join([time, *parts]))
            masks.append(np.repeat([False, *is_subject], list(map(len, [time, *parts]))))
    layout = layout_of(lang, texts)
    firsts, words = layout.document_edges[:-1], layout.words
    marked = np.zeros(len(layout.text) + 1, dtype=int)
    for start, mask in zip(layout.sentences.start[firsts], masks):
        marked[start + 1 : start + 1 + len(mask)] = mask
    is_subject = marked.cumsum()[words.end] > marked.cumsum()[words.start]
    return Likes(f"{lang} notices", story, layout, firsts[::2], firsts[1::2], is_subject)


def _reports(task: dict[str, Any]) -> Likes:
    """Take the like sentences that tell one development, or of which one overtakes the other."""
    layout = layout_of(task["lang"], task["new"])
    groups = [each["places"] for each in task["developments"]]
    groups += ([task["sentences"][number] for number in pair] for pair in task.get("overtaken", ()))
    rows = (sorted(set(sentences_at(layout, task["new"], each).tolist())) for each in groups if each)
    first, second = np.array([pair for own in rows for pair in combinations(own, 2)], int).reshape(-1, 2).T
    n_lacking = np.bincount(Swaps.of(layout, first, second).side, None, 2 * len(first)).reshape(2, -1)
    most = np.minimum(_MOST_LACKING, 0.7 * layout.n_words[[first, second]])
    is_like = ((n_lacking > 0) & (n_lacking <= most)).all(axis=0)
    is_subject = np.zeros(len(layout.words), dtype=bool)
    return Likes(
        f"{task['lang']} reports", task["story"], layout, first[is_like], second[is_like], is_subject
    )


def fit_parallels(examples: Sequence[Likes]) -> ParallelModel:
    swaps = [each.swaps for each in examples]
    labels = np.concatenate([each.is_subject[own.word] for each, own in zip(examples, swaps)])
    tables, folds = cues_without_each_fold(
        (swap_cues(each.layout, own.word) for each, own in zip(examples, swaps)),
        labels[:, None].astype(float),
        [each.story for each in examples],
        np.zeros((2**CUE_BITS, 1)),
        8.0,
    )
    rows = [
        swap_features(each.layout, own, tables[fold][:, 0]) for each, own, fold in zip(examples, swaps, folds)
    ]
    counts = [np.full(len(own.word), min(1, _MOST_WORDS / len(own.word))) for own in swaps]
    weights = fit_network(
        np.concatenate(rows), labels, np.concatenate(counts), hidden=48, epochs=30, noise=0.5
    )
    return ParallelModel(np.mean(tables, axis=0)[:, 0], Network(PARALLEL_SCHEMA, weights))
