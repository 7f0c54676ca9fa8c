"""Rate each sentence as an editor would: what it develops, and whether it would be wasted."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...text.cues import loaded_cues, stored_cues
from ...util.arrays import Array
from ...util.network import Network
from ..candidates.surface import cues_of
from ..ilp.concepts import Concepts
from .model import Evidence
from .overtaking import Overtaken, OvertakingModel
from .reading_features import READING_SCHEMA, reading_features
from .repeats import PAIR_SCHEMA, Comparer, Pairs

ALL_COMPARED = 28


class Ratings(NamedTuple):
    importance: Array
    """`(sentences,)`: 1 for a sentence that surely tells the main development."""
    off_topic: Array
    dependent: Array
    known: Array
    """The probability that the reader has its substance.

    It refines the novelty, by all the other features.
    """
    pairs: Pairs
    sameness: Array
    """`(pairs,)`: the probability that two sentences tell the same development."""
    overtaken: Overtaken


@dataclass(frozen=True, eq=False)
class ReadingModel:
    cue_weights: Array
    """`(2**CUE_BITS, OUTPUTS)`"""
    pair_network: Network
    network: Network
    overtaking: OvertakingModel

    def __call__(self, evidence: Evidence, concepts: Concepts, salience: Array) -> Ratings:
        comparer = Comparer(evidence, salience)
        pairs = comparer.neighbours()
        sameness, cues = self.pair_network(pairs.rows), cues_of(evidence.task.layout) @ self.cue_weights
        importance, off_topic, dependent, known = self.network(
            reading_features(evidence, concepts, salience, pairs, sameness, cues)
        ).T
        # The sentences that may be chosen are all compared, since a paraphrase may share few words.
        more = comparer.others_among(
            np.sort(np.argsort(-importance / np.sqrt(evidence.task.size + 5))[:ALL_COMPARED])
        )
        pairs, sameness = (pairs.followed_by(more), np.append(sameness, self.pair_network(more.rows)))
        overtaken = self.overtaking(evidence.task, pairs, sameness)
        return Ratings(importance, off_topic, dependent, known, pairs, sameness, overtaken)

    def to_arrays(self) -> dict[str, Array]:
        return {
            "reading_cues": stored_cues(self.cue_weights),
            **self.pair_network.to_arrays("pair"),
            **self.network.to_arrays("reading"),
            **self.overtaking.to_arrays(),
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], what: str) -> "ReadingModel":
        networks = (
            Network.from_arrays(arrays, *each, what)
            for each in (("pair", PAIR_SCHEMA), ("reading", READING_SCHEMA))
        )
        return cls(
            loaded_cues(arrays["reading_cues"]),
            next(networks),
            next(networks),
            OvertakingModel.from_arrays(arrays, what),
        )
