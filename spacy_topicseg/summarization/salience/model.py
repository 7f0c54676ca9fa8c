"""Weigh concepts by their probability of appearing in a summary that a person would write."""

from dataclasses import dataclass

import numpy as np

from ...text.background import slots
from ...text.cues import CUE_BITS
from ...util.archive import section, sections
from ...util.arrays import Array, Weights
from ...util.features import Columns
from ...util.network import predict
from ..candidates.surface import cues_of
from ..ilp.concepts import Concepts
from ..task import Task
from .concept_features import CONCEPT_SCHEMA, concept_features, cover_of, worth
from .sentence_features import SENTENCE_SCHEMA, sentence_features, sentence_table
from .terms import Terms

_SCHEMAS = {"sentence_features": SENTENCE_SCHEMA, "concept_features": CONCEPT_SCHEMA}
_STEPS = 100


@dataclass(frozen=True)
class Evidence:
    """All that the networks read of a task, short of the fitted tables."""

    task: Task
    terms: Terms
    sentences: Columns
    scores: dict[str, Array]

    @classmethod
    def of(cls, task: Task) -> "Evidence":
        background = task.background.suited_to(task.layout)
        terms = Terms.of(task, background)
        return cls(task, terms, *sentence_features(task, terms))


@dataclass(frozen=True, eq=False)
class SalienceModel:
    tables: Array
    """`(2**CUE_BITS, 2)`: how wording bears on salience, and how often a term has been in a summary."""
    sentence_network: Weights
    concept_network: Weights

    def sentence_rows(self, evidence: Evidence) -> Array:
        cue = (cues_of(evidence.task.layout) @ self.tables)[:, 0]
        return sentence_table(evidence.task, evidence.sentences, cue)

    def concept_rows(self, evidence: Evidence) -> tuple[Array, Array, Concepts]:
        """Return the concepts' features, salience, and the concepts at their full worth."""
        task, terms = evidence.task, evidence.terms
        probability = predict(self.sentence_network, self.sentence_rows(evidence))
        cover = cover_of(task.layout, terms)
        rows = concept_features(task, terms, cover, probability, self.tables[slots(terms.key, CUE_BITS), 1])
        return rows, probability, Concepts(cover, worth(task.layout, terms), terms.first_word, terms.size)

    def __call__(self, evidence: Evidence) -> tuple[Concepts, Array]:
        """Return the weighted concepts, and each sentence's salience."""
        rows, probability, concepts = self.concept_rows(evidence)
        return concepts.scaled(predict(self.concept_network, rows)), probability

    def to_arrays(self) -> dict[str, Array]:
        arrays = sections({"sentence": self.sentence_network, "concept": self.concept_network})
        arrays |= {key: schema.to_array() for key, schema in _SCHEMAS.items()}
        return {"tables": np.round(self.tables * _STEPS).astype(np.int16), **arrays}

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], what: str) -> "SalienceModel":
        for key, schema in _SCHEMAS.items():
            schema.check(arrays, key, what)
        return cls(
            arrays["tables"] / np.float32(_STEPS), section(arrays, "sentence"), section(arrays, "concept")
        )
