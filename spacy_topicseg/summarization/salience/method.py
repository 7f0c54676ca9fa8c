"""The default method: cover what matters and is new, and pay for each word that would be wasted."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ...util.archive import SHIPPED, pack, unpack
from ...util.arrays import Array
from ..task import Selection, Task
from .choosing import choose
from .model import Evidence, SalienceModel
from .objective import Mix
from .reading import ReadingModel

FORMAT_VERSION = 4
UPDATE = Mix(concepts=0.25, importance=1, waste=0.75, repeat=0.75, main=0.1, sentence=0.01, dangling=0.11)
CHINESE_UPDATE = UPDATE._replace(concepts=0.55)
"""Concepts favour what is known. Only in Chinese do they also bring an update closer to an editor's."""
PLAIN = Mix(
    concepts=1,
    importance=0.35,
    waste=0.15,
    repeat=0.4,
    main=0.1,
    dangling=0.05,
    lead=0.3,
    may_stop_short=False,
)
"""With nothing read, or after a fit to a user's references, a summary is what a person's would be."""
LONG = PLAIN._replace(importance=0.07, main=0.03, dangling=0.01)
_LONG_WORDS = 1500
"""The reading model has seen few documents as long as this."""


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
        """Format 1 has only the salience model, and format 2 none of overtaking. The shipped ones fill in."""
        what = "the summarizer's weight file"
        arrays = unpack(data, what, FORMAT_VERSION, ["tables"])
        if "overtaking_cues" not in arrays:
            arrays = shipped_salience().reading.to_arrays() | arrays
        models = SalienceModel.from_arrays(arrays, what), ReadingModel.from_arrays(arrays, what)
        return cls(*models, bool(arrays.get("follows_references", True)))

    def _mix_for(self, task: Task) -> Mix:
        if self.follows_references:
            return PLAIN._replace(importance=0)
        if task.comparison.old.n_documents:
            return CHINESE_UPDATE if task.layout.is_chinese_sentence.mean() > 0.5 else UPDATE
        return LONG if len(task.layout.words) > _LONG_WORDS * (task.layout.document[-1] + 1) else PLAIN

    def __call__(self, task: Task, candidates: Array) -> Selection:
        evidence = Evidence.of(task)
        concepts, salience = self.model(evidence)
        ratings = self.reading(evidence, concepts, salience)
        weighed = ratings._replace(importance=salience) if self.follows_references else ratings
        selection = choose(task, candidates, concepts, salience, weighed, self._mix_for(task))
        scores = {"importance": ratings.importance, "salience": salience, **evidence.scores}
        scores |= {"junk": task.junk, "off_topic": ratings.off_topic, "dependent": ratings.dependent}
        scores |= {"relevance": task.relevance} if task.query else {}
        return replace(selection, scores=scores, concepts=concepts.explain(task.layout, selection.sentences))


@cache
def shipped_salience() -> Salience:
    return replace(Salience.from_bytes((SHIPPED / "summarizer.npz").read_bytes()), is_shipped=True)
