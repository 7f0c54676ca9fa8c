"""Cut a document into chunks under a cap in any unit, at its likeliest boundaries."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..errors import require
from ..text.headings import MARKED
from ..text.layout import Layout
from ..util.arrays import Array
from .method import Cuts
from .split import default_places

# What a cut costs, in log-odds. One between paragraphs costs what the method makes of it.
_EACH_CUT, _MOST_DOUBT = 4.0, 8.0
_SENTENCE, _LINE, _PAUSE, _WORD, _CHARACTER = 11.0, 30.0, 30.0, 40.0, 60.0
_AFTER_COLON, _AFTER_HEADING = 6.0, 200.0
_AT_NUMBER, _AT_HEADING = -4.0, -1e4
_SCRAP, _SCRAP_SHARE = 25.0, 0.25
_LINES = re.compile(r"[^\r\n]*\S")
_WORDS = re.compile(r"\S+")
_PAUSES = ",;:，；：、"

Extent = tuple[int, int]


@dataclass(frozen=True)
class Chunker:
    max_length: int = 500
    length: Callable[[str], int] = len
    overlap: int = 0

    def __post_init__(self) -> None:
        require(self.max_length >= 1, "max_length", "at least 1", self.max_length)
        require(0 <= self.overlap < self.max_length, "overlap", "from 0 to under max_length", self.overlap)
        require(callable(self.length), "length", "a function of a text", self.length)

    def places(self, layout: Layout) -> Array:
        """Mark the sentences that a method must judge: all those of a paragraph that is over the cap."""
        sentences = layout.sentences
        firsts = sentences.opens_paragraph.nonzero()[0]
        extents = zip(sentences.start[firsts].tolist(), np.maximum.reduceat(sentences.end, firsts).tolist())
        sizes = np.array([self.length(layout.text[start:end]) for start, end in extents])
        return default_places(layout) | (sizes > self.max_length - self.overlap)[layout.paragraph]

    def __call__(self, layout: Layout, cuts: Cuts, explicit: list[int]) -> list[tuple[int, int, int]]:
        """Return each chunk's start, the start of what no earlier chunk holds, and its end.

        `explicit` has the sentences that markup makes headings. Each opens a chunk, unless it follows one.
        """
        text, cap = layout.text, self.max_length
        starts, ends, costs = self._pieces(layout, _costs(layout, cuts, explicit))
        before, through = self._sizes(text, starts, ends)
        floor = int(_SCRAP_SHARE * (cap - self.overlap))

        def split(first: int, end: int, room: float) -> Iterator[Extent]:
            rows = slice(first, end)
            edges = first + cheapest_split(costs[rows], before[rows], through[rows], room, min(floor, room))
            for a, b in pairwise([*edges.tolist(), end]):
                # Lengths need not add up, as when tokens merge across a gap.
                if b - a > 1 and (size := self.length(text[starts[a] : ends[b - 1]])) > cap:
                    yield from split(a, b, (through[b - 1] - before[a]) * min(0.9, cap / size) - 1e-9)
                else:
                    yield a, b

        chunks, previous = [], int(starts[0])
        for a, b in split(0, len(starts), cap - self.overlap):
            start, end = int(starts[a]), int(ends[b - 1])
            is_fresh = not self.overlap or costs[a] == _AT_HEADING
            chunks.append((start if is_fresh else self._reach_back(layout, previous, start, end), start, end))
            previous = start
        return chunks

    def _sizes(self, text: str, starts: Array, ends: Array) -> tuple[Array, Array]:
        """Return the length of the text before each piece, and through it."""
        if self.length is len:
            return starts, ends
        fixed = self.length("")  # such as a tokenizer's special tokens
        sizes = [self.length(text[a:b]) - fixed for a, b in zip([starts[0], *ends.tolist()], ends.tolist())]
        through = np.cumsum(np.maximum(sizes, 0))
        return np.append(0, through[:-1]), through + fixed

    def _pieces(self, layout: Layout, costs: Array) -> tuple[Array, Array, Array]:
        """Return the starts and ends of the pieces that no chunk parts, and the cost of a cut before each."""
        text, sentences = layout.text, layout.sentences
        # Prose must fit with the headings above it. Code and tables need only fit.
        heads = np.maximum.accumulate(np.where(costs >= _AFTER_HEADING, 0, np.arange(len(costs))))
        firsts = sentences.start[np.where(sentences.is_prose, heads, np.arange(len(costs)))]
        caps = self.max_length - self.overlap * (firsts < sentences.start)
        if self.length is len:
            sizes = sentences.end - firsts
        else:
            firsts = np.maximum(firsts, sentences.start - 1000)
            sizes = np.array(
                [self.length(text[a:b]) for a, b in zip(firsts.tolist(), sentences.end.tolist())]
            )
        is_long = sizes > caps
        pieces = []
        for row in is_long.nonzero()[0].tolist():
            start, end = int(sentences.start[row]), int(sentences.end[row])
            own = list(
                self._words(layout, start, end)
                if sentences.is_prose[row]
                else self._lines(layout, start, end)
            )
            pieces += [(*own[0][:2], costs[row]), *own[1:]]
        table = np.column_stack([sentences.start, sentences.end, costs])[~is_long]
        table = np.concatenate([table, np.reshape(pieces, (-1, 3))])
        starts, ends, costs = table[table[:, 0].argsort()].T
        return starts.astype(np.int64), ends.astype(np.int64), costs

    def _lines(self, layout: Layout, start: int, end: int) -> Iterator[tuple[int, int, float]]:
        """A line keeps its indent. A cut after a blank line is the better one."""
        previous = start
        for line in _LINES.finditer(layout.text, start, end):
            cost = _LINE - 4 * (layout.text.count("\n", previous, line.start()) > 1) + line[0][0].isspace()
            pieces = [(*line.span(), cost)]
            if self.length(line[0]) > self.max_length:
                pieces = list(self._words(layout, *line.span()))
            yield from [(*pieces[0][:2], cost), *pieces[1:]]
            previous = line.end()

    def _words(self, layout: Layout, start: int, end: int) -> Iterator[tuple[int, int, float]]:
        text, previous = layout.text, start
        for first, last in _word_extents(layout, start, end):
            cost = _PAUSE if text[previous - 1] in _PAUSES else _WORD - 2 * ("\n" in text[previous:first])
            while (stop := self._longest(text, first, last)) < last:
                yield first, stop, cost
                first, cost = stop, _CHARACTER
            yield first, last, cost
            previous = last

    def _longest(self, text: str, start: int, end: int) -> int:
        """Return the farthest end that fits. One character is taken even if it does not."""
        reach = self.max_length
        while self.length(text[start : min(end, start + reach)]) <= self.max_length:
            if start + reach >= end:
                return end
            reach *= 2
        stops = range(start + 1, min(end, start + reach))
        return start + max(
            1, bisect_right(stops, self.max_length, key=lambda stop: self.length(text[start:stop]))
        )

    def _reach_back(self, layout: Layout, first: int, start: int, end: int) -> int:
        """Return where a chunk starts with its overlap: whole sentences if any fit, or else words."""
        text, sentences = layout.text, layout.sentences
        low, high = sentences.start.searchsorted([first + 1, start]).tolist()

        def fits(at: int) -> bool:
            return (
                self.length(text[at:start].rstrip()) <= self.overlap
                and self.length(text[at:end]) <= self.max_length
            )

        def earliest(offsets: list[int]) -> int:
            row = bisect_left(offsets, True, key=fits)
            return offsets[row] if row < len(offsets) and fits(offsets[row]) else start

        found = earliest(sentences.start[low:high].tolist())
        if found == start and sentences.is_prose[high - 1]:
            words = _word_extents(layout, max(first, int(sentences.start[high - 1])), start)
            return earliest([at for at, _ in words][1:])
        return found


def _word_extents(layout: Layout, start: int, end: int) -> Iterator[Extent]:
    """Cut at white space and, in a script that has none, before each word."""
    text, words = layout.text, layout.words.start
    for run in _WORDS.finditer(text, start, end):
        if run[0].isascii():
            yield run.span()
            continue
        inner = words[slice(*words.searchsorted([run.start() + 1, run.end()]))].tolist()
        free = [
            at
            for at in inner
            if max(text[at - 1], text[at]) > "\u2e7f" and text[at - 1] not in "“‘（《「『【("
        ]
        yield from pairwise([run.start(), *free, run.end()])


def _costs(layout: Layout, cuts: Cuts, explicit: list[int]) -> Array:
    """Return `(sentences,)`: the cost of a cut before each."""
    sentences, text = layout.sentences, layout.text
    doubt = np.full(len(sentences), _MOST_DOUBT)
    confidence = cuts.confidence.clip(1e-9, 1 - 1e-9)
    doubt[cuts.sentence] = np.log((1 - confidence) / confidence).clip(0, _MOST_DOUBT)
    costs = _EACH_CUT + np.where(sentences.opens_paragraph, doubt, _SENTENCE + (doubt - _MOST_DOUBT) / 2)
    costs[cuts.sentence[cuts.chosen]] = -1
    costs[1:] += _AFTER_COLON * np.array([text[end - 1] in ":：" for end in sentences.end[:-1].tolist()])
    costs[(sentences.heading == MARKED) & sentences.opens_paragraph] = _AT_NUMBER
    costs[explicit] = _AT_HEADING
    # A heading, a speaker's label or front matter stays with the text after it.
    is_bare = ~sentences.is_prose & (layout.per_sentence(np.ones(len(layout.words))) == 0)
    is_lead_in = (sentences.heading > 0) | (is_bare & sentences.opens_paragraph)
    is_held = np.append(False, is_lead_in[:-1])
    # Closing lines that look like a heading do not hold on to the next section.
    is_held[1:] &= (
        (costs[1:] != _AT_HEADING) | (sentences.heading[:-1] > 0) | (np.arange(len(costs) - 1) == 0)
    )
    costs[is_held] = _AFTER_HEADING
    return costs


def cheapest_split(costs: Array, before: Array, through: Array, cap: float, floor: float) -> Array:
    """Return the pieces that open a chunk, for the least sum of their `costs` and of `_SCRAP` for each scrap.

    Pieces i to j measure `through[j] - before[i]`, which is at most `cap` unless i is j; under `floor` they
    are a scrap. Two queues hold the starts within reach, from the cheapest on: all, and those of no scrap.
    """
    n = len(costs)
    earliest = np.minimum(before.searchsorted(through - cap), np.arange(n)).tolist()
    ripe = np.minimum(before.searchsorted(through - floor, side="right"), np.arange(1, n + 1)).tolist()
    any_start, full_start = deque[int](), deque[int]()
    opening, chosen, best, n_ripe = [], [], 0.0, 0
    for piece, (cost, first, end) in enumerate(zip(costs.tolist(), earliest, ripe)):
        opening.append(best + cost)
        for queue, arrivals in ((any_start, (piece,)), (full_start, range(n_ripe, end))):
            for start in arrivals:
                while queue and opening[queue[-1]] >= opening[start]:
                    queue.pop()
                queue.append(start)
            while queue and queue[0] < first:
                queue.popleft()
        n_ripe, start, best = end, any_start[0], opening[any_start[0]] + _SCRAP
        if full_start and opening[full_start[0]] <= best:
            start, best = full_start[0], opening[full_start[0]]
        chosen.append(start)
    starts = [n]
    while starts[-1]:
        starts.append(chosen[starts[-1] - 1])
    return np.array(starts[:0:-1], dtype=np.int64)
