"""Tell whether a later report overtakes a statement: with a new toll, a denial or the end of a search."""

import re
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ...lang import rules_for
from ...text.cues import stored_cues
from ...text.layout import Flag
from ...text.lexicon import lexicon_for
from ...text.live_pages import reports
from ...util.arrays import Array, distinct, find, group_maxima, opens_run
from ...util.features import Columns, Schema, prefixed
from ...util.network import Network
from ..candidates.wording import loaded_wording, wording_of
from ..task import Task
from .differences import KINDS, differences
from .repeats import PAIR_SCHEMA, Pairs

_LEAST_SAMENESS, _FEW_PAIRS = 0.05, 100
"""Pairs that are less alike are passed over, unless there are few in all: an outcome may share no word."""
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_LIKENESS = tuple(
    name
    for name in PAIR_SCHEMA.names
    if name.startswith(("most", "least", "meaning", "Han")) or "cosine" in name
)
_LIKENESS_COLUMNS = [PAIR_SCHEMA.index[name] for name in _LIKENESS]
SIDES = ("earlier", "later")
_BEST, _OVER_BEST = prefixed("best sameness of", SIDES), prefixed("sameness over best of", SIDES)
OVERTAKING_SCHEMA = Schema(
    (
        *_LIKENESS,
        *(f"{side} {kind}" for kind in (*KINDS, "size", "guesses", "cue") for side in SIDES),
        *prefixed("each has other", KINDS),
        *(
            "sameness",
            "same subject",
            "is dated later",
            "figure rose",
            "figure fell",
            "figures are far apart",
        ),
        "sentences",
        *_BEST,
        *_OVER_BEST,
    )
)


class Successions(NamedTuple):
    """Pairs of sentences from two reports, the earlier first."""

    earlier: Array
    later: Array
    columns: Columns
    """All of `OVERTAKING_SCHEMA` but the cues."""

    @classmethod
    def of(cls, task: Task, pairs: Pairs, sameness: Array) -> "Successions":
        layout, words = task.layout, task.layout.words
        is_apart = reports(layout)[pairs.first] != reports(layout)[pairs.second]
        kept = (is_apart & ((sameness > _LEAST_SAMENESS) | (is_apart.sum() <= _FEW_PAIRS))).nonzero()[0]
        earlier, later = sides = task.in_order(pairs.first[kept], pairs.second[kept])
        lacking, content = differences(layout, earlier, later), words.has(Flag.CONTENT).nonzero()[0]
        opening, subject = content[opens_run(words.sentence[content])], np.zeros(len(task.cost), np.uint64)
        subject[words.sentence[opening]] = words.term[opening]
        change, texts = np.zeros(len(kept)), layout.plain_texts
        for pair in np.flatnonzero(lacking[KINDS.index("figures")].all(axis=0)).tolist():
            change[pair] = _change(texts[earlier[pair]], texts[later[pair]])
        # A sentence overtakes the one that it answers best, however few words the two share.
        best = np.column_stack([group_maxima(side, sameness[kept], len(task.cost))[side] for side in sides])
        columns: Columns = {
            "sentences": np.log(min(100, len(task.cost))),
            _BEST: best,
            _OVER_BEST: sameness[kept, None] / best,
            _LIKENESS: pairs.rows[kept][:, _LIKENESS_COLUMNS],
            tuple(f"{side} {kind}" for kind in KINDS for side in SIDES): np.sqrt(lacking)
            .reshape(2 * len(KINDS), -1)
            .T,
            ("earlier size", "later size"): np.log1p(task.size[sides]).T,
            prefixed("each has other", KINDS): lacking.min(axis=1).T > 0,
            ("earlier guesses", "later guesses"): layout.per_sentence(
                find(_guesses(layout.lang), words.term)[1]
            )[sides].T
            > 0,
            "sameness": sameness[kept],
            "same subject": subject[earlier] == subject[later],
            "is dated later": np.less(*task.times[layout.document[sides]]),
            "figure rose": change > 0,
            "figure fell": change < 0,
            "figures are far apart": np.abs(change).clip(max=6),
        }
        return cls(earlier, later, columns)

    def rows(self, cues: Array) -> Array:
        """Return `(pairs, OVERTAKING_SCHEMA)`. `cues` is `(sentences, SIDES)`."""
        own: Columns = {"earlier cue": cues[self.earlier, 0], "later cue": cues[self.later, 1]}
        return OVERTAKING_SCHEMA.stack(len(self.earlier), self.columns | own)


@cache
def _guesses(lang: str) -> Array:
    return distinct(lexicon_for(lang).describe(list(rules_for(lang).guesses))[0])


def _change(earlier: str, later: str) -> float:
    """Return the log of the ratio between the last numbers that the two texts do not share; 0 if none."""
    old, new = (
        [float(each.replace(",", "")[:20]) for each in _NUMBER.findall(text)] for text in (earlier, later)
    )
    old, new = [each for each in old if each not in new], [each for each in new if each not in old]
    return float(np.log((new[-1] + 0.1) / (old[-1] + 0.1))) if old and new else 0.0


class Overtaken(NamedTuple):
    """`(pairs,)` arrays."""

    earlier: Array
    later: Array
    probability: Array


@dataclass(frozen=True, eq=False)
class OvertakingModel:
    cue_weights: Array
    """`(N_WORDINGS, SIDES)`: the wording of what will be overtaken, and of what overtakes."""
    network: Network

    def __call__(self, task: Task, pairs: Pairs, sameness: Array) -> Overtaken:
        if not reports(task.layout).any():
            return Overtaken(pairs.first[:0], pairs.first[:0], sameness[:0])
        found = Successions.of(task, pairs, sameness)
        return Overtaken(
            found.earlier, found.later, self.network(found.rows(wording_of(task.layout) @ self.cue_weights))
        )

    def to_arrays(self) -> dict[str, Array]:
        return {"overtaking_cues": stored_cues(self.cue_weights), **self.network.to_arrays("overtaking")}

    @classmethod
    def from_arrays(cls, arrays: dict[str, Array], what: str) -> "OvertakingModel":
        network = Network.from_arrays(arrays, "overtaking", OVERTAKING_SCHEMA, what)
        return cls(loaded_wording(arrays["overtaking_cues"]), network)
