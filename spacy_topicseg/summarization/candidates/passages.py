"""The shortlist for the program: good sentences, each with the sentences that it needs before it."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from ...lang.script import is_closed
from ...text.vectors import entries, incidence
from ...util.arrays import Array, classes, distinct, ranges
from ..task import Task
from .standalone import is_fragment, leans_back

_MAX_SENTENCES = 3
_CONTAINED, _MAX_RARITY = 0.55, 6

Passage = tuple[int, ...]


class Passages:
    """Finds the passage that ends with each sentence, on demand, since few sentences are ever asked for."""

    def __init__(self, task: Task, candidates: Array) -> None:
        self._task = task
        self._candidates = set(candidates.tolist())
        self._texts = task.layout.sentence_texts
        sample = candidates[:: len(candidates) // 40 + 1].tolist()
        # In a transcript or a list, a missing stop says nothing.
        self._expects_stops = 2 * sum(is_closed(self._texts[i]) for i in sample) > len(sample)

    def best(self, ranked: Iterable[int]) -> Iterator[Passage]:
        """Yield sound passages in the order given or, if there is none, the best that can be had."""
        ranked = list(ranked)
        for is_strict in (True, False):
            passages = (self._ending_with(sentence, is_strict) for sentence in ranked)
            found = False
            for passage in passages:
                if passage and self._task.cost[list(passage)].sum() <= self._task.budget:
                    found = True
                    yield passage
            if found:
                return

    def _ending_with(self, last: int, is_strict: bool) -> Passage:
        for first in range(last, last - _MAX_SENTENCES, -1):
            if is_strict and is_fragment(self._texts[first], self._expects_stops):
                break
            if not leans_back(self._texts[first], self._task.layout.rules):
                return tuple(range(first, last + 1))
            has_antecedent = not self._task.layout.sentences.opens_document[first]
            if not has_antecedent or first - 1 not in self._candidates:
                is_barred = is_strict or (has_antecedent and self._is_unread_news(first - 1))
                return () if is_barred else tuple(range(first, last + 1))
        return ()

    def _is_unread_news(self, sentence: int) -> bool:
        """Tell whether a sentence that is no candidate was left out only for its length."""
        task = self._task
        is_too_long = task.cost[sentence] > task.budget
        return is_too_long and not task.is_known[sentence] and not task.layout.sentences.heading[sentence]


def membership(passages: list[Passage], n_sentences: int) -> csr_array:
    """Return a row for each passage, with a 1 for each of its sentences."""
    rows = np.repeat(np.arange(len(passages)), list(map(len, passages)))
    return incidence(rows, np.concatenate(passages), (len(passages), n_sentences))


def clashes(task: Task, members: csr_array) -> Array:
    """Return the pairs of passages in which two sentences are the same, or say nearly the same."""
    vectors, n = task.vectors, len(task.cost)
    used = distinct(members.indices).astype(np.int64)
    row, cell = ranges(vectors.indptr[used], vectors.indptr[used + 1] - vectors.indptr[used])
    terms, column = classes(vectors.indices[cell])
    holds = incidence(row, column, (len(used), len(terms)))
    weight = task.background.rarity(task.layout.vocabulary[0][terms]).clip(1, _MAX_RARITY)
    by_term = holds.T.tocsr()
    by_term.data *= weight[entries(by_term)[0]]
    first, second, shared = entries(holds @ by_term)
    # Whether most of one sentence's content is in the other too.
    is_alike = shared * (1 / (holds @ weight))[first] > _CONTAINED
    first, second = used[first[is_alike]], used[second[is_alike]]
    alike = incidence(np.concatenate([first, second]), np.concatenate([second, first]), (n, n))
    first, second, _ = entries(members @ alike @ members.T)
    return np.column_stack([first, second])[first < second]
