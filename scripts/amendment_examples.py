"""Examples of a document's next version, in which a few sentences have been edited.

`written_amendments.jsonl.gz` has short documents, which a language model invented for this fit. In each
sentence, `[a|b]` is a choice that changes what it says, and `{a|b}` a choice of wording alone.
"""

import random
import re
from collections.abc import Iterator
from itertools import accumulate, zip_longest
from pathlib import Path
from typing import Any

from corpora import records
from labelled import BUDGETS

from spacy_topicseg.evaluation.labels import FAULTS
from spacy_topicseg.training.revisions import Pair

_CHOICE = re.compile(r"([\[{])([^|\]}]*)\|([^\]}]*)[\]}]")
_N_VERSIONS = 12
_PADDING, _LONG_SHARE = (0, 0, 0, 0, 8, 20, 60), 0.25
"""Real documents are longer, and so are their sentences. Others' sentences, which never change, pad both."""


def _filled(template: str, choices: dict[str, int]) -> str:
    text = _CHOICE.sub(lambda found: found[2 + choices[found[1]]], template)
    return text[0].upper() + text[1:]


def _edit(template: str, kinds: str, rng: random.Random) -> tuple[str, str]:
    """Return a sentence before and after the choices in these `kinds` of brackets are changed."""
    choices = {kind: rng.randrange(2) for kind in "[{"}
    changed = {kind: choice ^ (kind in kinds) for kind, choice in choices.items()}
    return _filled(template, choices), _filled(template, changed)


def _run_on(first: str, second: str) -> str:
    return (
        f"{first[:-1]}，{second}"
        if first[-1] == "。"
        else f"{first[:-1]}, and {second[0].lower()}{second[1:]}"
    )


def _documents(lang: str) -> Iterator[tuple[str, list[str]]]:
    for number, record in enumerate(records(Path(__file__).parent, "written_amendments")):
        if record["lang"] == lang:
            yield f"amendments-{number}", record["sentences"]


def amended_pairs(lang: str) -> Iterator[Pair]:
    """Yield each change alone, both ways."""
    rng = random.Random(0)
    for story, templates in _documents(lang):
        for template, kinds in ((template, kinds) for template in templates for kinds in "[{"):
            old, new = _edit(template, kinds, rng)
            yield from (Pair(*each, kinds == "[", story) for each in ((old, new), (new, old)) if old != new)


def amendment_tasks(lang: str) -> Iterator[dict[str, Any]]:
    """Yield tasks in the reading format. `edited` has the places of the sentences that are no copies."""
    rng = random.Random(0)
    fixed = {each: _edit(each, "", rng)[0] for _, templates in _documents(lang) for each in templates}
    for story, templates in _documents(lang):
        others = [text for template, text in fixed.items() if template not in templates]
        for _ in range(_N_VERSIONS):
            own, spare = rng.sample(templates, rng.randint(3, len(templates))), rng.sample(others, 100)
            own = [_run_on(spare.pop(), each) if rng.random() < _LONG_SHARE else each for each in own]
            kinds = [rng.choice(["[", "[", "[{"]), *rng.choices(["[", "{", "{", "+"], k=len(own) // 3)]
            edits = list(zip_longest(own + spare[: rng.choice(_PADDING)], kinds, fillvalue=""))
            rng.shuffle(edits)
            old, new, kinds = zip(*((*_edit(template, kind, rng), kind) for template, kind in edits))
            read = [text for text, kind in zip(old, kinds) if kind != "+"]
            joiner = rng.choice([" " * (lang == "en"), "\n\n"])
            dates = rng.choice([(None, None), (None, None), ("2031-04-07", "2031-04-09")])
            starts = accumulate((len(text) + len(joiner) for text in new), initial=0)
            places = [[0, start, start + len(text)] for start, text in zip(starts, new)]
            told = [place for place, kind in zip(places, kinds) if kind.strip("{")]
            yield {
                **{"id": story, "story": story, "lang": lang, "set": f"{lang}-amendments"},
                "budget": BUDGETS["written"][lang],
                "old": [{"text": joiner.join(read), "date": dates[0]}],
                "new": [{"text": joiner.join(new), "date": dates[1]}],
                "sentences": places,
                "edited": [place for place, text in zip(places, new) if text not in read],
                "developments": [{"weight": 2, "places": [place]} for place in told],
                **{label: [] for label in (*FAULTS, "dependent")},
                "known": [place for place in places if place not in told],
            }
