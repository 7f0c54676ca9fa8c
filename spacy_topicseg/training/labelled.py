"""Tasks with labelled sentences, as the filter and the reading model learn from them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..evaluation.labels import Labels, Place
from ..summarization.ilp.concepts import Concepts
from ..summarization.salience.model import Evidence, SalienceModel
from ..summarization.salience.reading import ALL_COMPARED
from ..summarization.salience.repeats import Comparer, Pairs
from ..summarization.task import Task
from ..text.layout import Layout
from ..util.arrays import Array


class Marked(NamedTuple):
    """An example for the filter."""

    layout: Layout
    is_junk: Array
    """`(sentences,)`; NaN where that is not known."""
    story: str
    weight: float = 1


@dataclass(frozen=True)
class Read:
    """An example for the reading model."""

    task: Task
    tells: Array
    """`(sentences, developments)`"""
    weights: Array
    """`(developments,)`"""
    marked: dict[str, Array]
    story: str
    weight: float = 1
    overtaken: Array | None = None
    """`(pairs, 2)`: each sentence that a later one overtakes, with that one. None if that is not labelled."""

    @classmethod
    def of(cls, task: Task, offsets: Array, labels: Labels, story: str) -> "Read":
        """`offsets` is where each new document starts in the layout's text."""
        sentences = task.layout.sentences

        def covered(places: list[Place]) -> Array:
            """Return the characters of each sentence that the places hold."""
            extents = np.array(
                [(offsets[document] + start, offsets[document] + end) for document, start, end in places]
            ).reshape(-1, 2)
            return (
                np.minimum(extents[:, 1], sentences.end[:, None])
                - np.maximum(extents[:, 0], sentences.start[:, None])
            ).clip(0)

        size = sentences.end - sentences.start
        tells = [
            (2 * covered(each.places) > [end - start for _, start, end in each.places]).any(axis=1)
            for each in labels.developments
        ]
        marked = {
            kind: (covered(places).sum(axis=1) / size).clip(max=1) for kind, places in labels.marked.items()
        }
        return cls(
            task, np.transpose(tells), np.array([each.weight for each in labels.developments]), marked, story
        )

    @property
    def targets(self) -> Array:
        """`(sentences, OUTPUTS)`"""
        importance = (self.tells @ self.weights / (1.3 * self.weights.max())).clip(max=1)
        return np.column_stack(
            [importance, *(self.marked[kind] for kind in ("off_topic", "dependent", "known"))]
        )

    @property
    def is_short(self) -> bool:
        return len(self.tells) <= ALL_COMPARED

    @property
    def is_lone_pair(self) -> bool:
        return len(self.tells) <= 2

    def overtakes(self, earlier: Array, later: Array) -> Array:
        """Mark the pairs that are labelled so."""
        return np.isin(earlier << 32 | later, [] if self.overtaken is None else self.overtaken @ [1 << 32, 1])

    def for_filter(self) -> Marked:
        return Marked(self.task.layout, self.marked["junk"], self.story, self.weight)


class Prepared(NamedTuple):
    """An example with all that no fit of the reading model changes."""

    read: Read
    neighbours: Pairs
    others: Pairs
    """The other pairs of sentences that tell a development; in a short task, all the others."""
    inputs: tuple[Evidence, Concepts, Array]

    @classmethod
    def of(cls, read: Read, salience: SalienceModel) -> "Prepared":
        evidence = Evidence.of(read.task)
        concepts, scores = salience(evidence)
        comparer = Comparer(evidence, scores)
        return cls(
            read,
            comparer.neighbours(),
            comparer.others_among(np.flatnonzero(read.tells.any(axis=1) | read.is_short)),
            (evidence, concepts, scores),
        )
