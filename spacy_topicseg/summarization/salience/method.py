"""The default method: cover what matters and is new, and pay for each word that would be wasted."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...util.archive import SHIPPED, pack, unpack
from ...util.arrays import Array
from ..task import Selection, Task
from .choosing import Mix, choose
from .model import Evidence, SalienceModel
from .reading import ReadingModel

FORMAT_VERSION = 2
UPDATE = Mix(concepts=0.35, importance=1, waste=0.9)
PLAIN = Mix(concepts=1, importance=0.07, waste=0.12, lead=0.5, may_stop_short=False)
"""With nothing read, or after a fit to a user's references, a summary is what a person's would be."""


@dataclass(frozen=True, eq=False)
class Salience:
    model: SalienceModel
    """Fitted to reference summaries."""
    reading: ReadingModel
    """Fitted to labelled sentences."""
    follows_references: bool = False
    is_shipped: bool = False

    def to_bytes(self) -> bytes:
        arrays = self.model.to_arrays() | self.reading.to_arrays()
        return pack(
            FORMAT_VERSION, {**arrays, "follows_references": np.array(self.follows_references)}, compress=True
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Salience":
        """Format 1 has only the salience model."""
        what = "the summarizer's weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["tables"])
        reading = (
            ReadingModel.from_arrays(arrays, what) if "reading_cues" in arrays else shipped_salience().reading
        )
        return cls(
            SalienceModel.from_arrays(arrays, what), reading, bool(arrays.get("follows_references", True))
        )

    def __call__(self, task: Task, candidates: Array) -> Selection:
        evidence = Evidence.of(task)
        concepts, salience = self.model(evidence)
        ratings = self.reading(evidence, concepts, salience)
        mix = UPDATE if task.comparison.old.n_documents else PLAIN
        if self.follows_references:
            mix = PLAIN._replace(importance=0)
        selection = choose(task, candidates, concepts, salience, ratings, mix)
        scores = {"importance": ratings.importance, "salience": salience, **evidence.scores}
        scores |= {"junk": task.junk, "off_topic": ratings.off_topic, "dependent": ratings.dependent}
        scores |= {"relevance": task.relevance} if task.query else {}
        return replace(selection, scores=scores, concepts=concepts.explain(task.layout, selection.sentences))


@cache
def shipped_salience() -> Salience:
    return replace(Salience.from_bytes((SHIPPED / "summarizer.npz").read_bytes()), is_shipped=True)
