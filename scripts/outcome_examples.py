"""Examples of how a story turns: "are missing", and then "have been rescued", in mostly the same words.

`written_outcomes.jsonl.gz` has two wordings of an `earlier` statement and two of a `later` one, which a
language model invented for this fit. A reader of one wording knows the other, but not the later statement.
"""

import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from corpora import records
from labelled import labelled_tasks, two_reports
from news import LANGUAGES, layout_of
from scipy.sparse import csr_array

from spacy_topicseg.novelty.edits import bags
from spacy_topicseg.novelty.statements import statements_of
from spacy_topicseg.training.novelty import Staged
from spacy_topicseg.training.revisions import Pair

_A_STORY, _MOST_REWORDINGS = 4, 7000


class Update(NamedTuple):
    kind: str
    story: str
    old: list[str]
    new: list[str]
    is_new: list[bool]


def _stories(lang: str, rng: random.Random) -> dict[str, list[dict[str, list[str]]]]:
    """Deal the outcomes into small groups, whose members are unrelated.

    Every caller must seed `rng` alike, or one model would be fitted on what another holds out.
    """
    found = _records("written_outcomes", lang)
    rng.shuffle(found)
    return {
        f"outcome-{lang}-{first}": found[first : first + _A_STORY] for first in range(0, len(found), _A_STORY)
    }


def outcome_updates(lang: str) -> Iterator[Update]:
    """Yield each pair alone, and among others."""
    rng = random.Random(0)
    for story, found in _stories(lang, rng).items():
        pairs = []
        for each in found:
            own = [(old, new, True) for old in each["earlier"] for new in each["later"]]
            own += ((*each[side][::step], False) for side in ("earlier", "later") for step in (1, -1))
            pairs.append(rng.sample(own, len(own)))
        for together in zip(*pairs):
            for part in (together, *([pair] for pair in together)):
                yield Update("outcome", story, *map(list, zip(*part)))


def outcome_tasks() -> Iterator[dict[str, Any]]:
    """Yield tasks of two reports. A statement is overtaken by its own outcome, and not by another's."""
    for lang in LANGUAGES:
        rng = random.Random(0)
        for story, found in _stories(lang, rng).items():
            earlier, later = ([rng.choice(each[side]) for each in found] for side in ("earlier", "later"))
            reports = [
                [earlier[first : first + 2], later[first : first + 2]] for first in range(0, len(found), 2)
            ]
            reports += ([[old], [new]] for old in earlier for new in later)
            reports += ([[old], [new]] for old, new in pairwise(later))
            overtaking = dict(zip(earlier, later))
            yield from (two_reports(story, lang, sides, overtaking, "outcomes") for sides in reports)


def succession_updates(lang: str) -> Iterator[Update]:
    for number, each in enumerate(_records("written_successions", lang)):
        yield Update("succession", f"statement-{lang}-{number}", each["earlier"], each["later"], [True, True])


def staged_pairs(folder: Path, lang: str, rewordings: list[Pair]) -> Iterator[Staged]:
    def bag(text: str) -> csr_array:
        codes = statements_of(layout_of(lang, text)).codes.ravel()
        return bags(np.zeros(len(codes), dtype=np.int64), codes, 1)

    for each in (*(each for each in outcome_updates(lang) if len(each.old) == 1), *succession_updates(lang)):
        yield Staged(each.story, bag(each.new[0]) - bag(each.old[0]), each.is_new[0])
    for pair in rewordings[:: 1 + len(rewordings) // _MOST_REWORDINGS]:
        yield Staged(pair.story, bag(pair.new) - bag(pair.old), False)
    for task in (task for task in labelled_tasks(folder) if task["lang"] == lang):
        texts = [task["new"][index]["text"][start:end] for index, start, end in task["sentences"]]
        for earlier, later in task.get("overtaken", ()):
            yield Staged(task["story"], bag(texts[later]) - bag(texts[earlier]), True)


def _records(name: str, lang: str) -> list[dict[str, list[str]]]:
    return [each for each in records(Path(__file__).parent, name) if each["lang"] == lang]
