"""The tasks with labelled sentences. All are model-labelled.

`en-reading` and `zh-reading` come with the corpora. `reading_labels.jsonl.gz` has more, and holds no text: a
document is the hash of a text in the corpora, a date and a range, and a label is a sentence's number.
`written_tasks.jsonl.gz` has short, invented texts of many kinds, which a language model wrote for this fit.
Some tasks of both have `overtaken`: the numbers of a sentence and of a later one that replaces it.
`written_successions.jsonl.gz` has invented pairs of sentences, `earlier` and `later`: the first of `later`
overtakes the first of `earlier`, and the second of each still holds.
"""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from corpora import records
from news import LANGUAGES, story_of

from spacy_topicseg.evaluation.labels import FAULTS
from spacy_topicseg.text.lexicon import term_key

_TASK_SETS = (
    """en-update zh-update en-multidoc en-single en-papers en-meetings-summaries zh-meetings""".split()
)
_SIDES = ("earlier", "later")
BUDGETS = {"more": {"en": 100, "zh": 200}, "written": {"en": 50, "zh": 100}}


def name_of(text: str) -> str:
    """Return the hash that stands for a text in the files of labels."""
    return f"{term_key(text):016x}"


def _kind_of(id_: str, lang: str) -> str:
    by_prefix = {"multinews": "multi-news", "ecb": "ecb", "basil": "basil"}
    return "dtels" if lang == "zh" else by_prefix.get(id_.split("-")[0], "timeline17")


def _texts(folder: Path) -> Iterator[str]:
    for name in _TASK_SETS:
        yield from (each["text"] for task in records(folder, name) for each in task["new"] + task["old"])
    yield from (each["text"] for inbox in records(folder, "en-inbox") for each in inbox["documents"])
    yield from ("\n\n".join(each["paragraphs"]) for each in records(folder, "articles-en-bbc"))
    for report in records(folder, "zh-gov-reports"):
        yield "\n\n".join(paragraph for segment in report["segments"] for paragraph in segment)


def _with_text(task: dict[str, Any], texts: dict[str, str]) -> dict[str, Any]:
    return task | {
        side: [{"text": texts[key][start:end], "date": date} for key, date, start, end in task[side]]
        for side in ("old", "new")
    }


def _with_places(task: dict[str, Any], name: str) -> dict[str, Any]:
    def places(numbers: list[int]) -> list[list[int]]:
        return [task["sentences"][number] for number in numbers]

    return task | {
        **{label: places(task[label]) for label in (*FAULTS, "dependent")},
        "developments": [{**each, "places": places(each["places"])} for each in task["developments"]],
        "budget": BUDGETS[name][task["lang"]],
        "set": f"{task['lang']}-{name}",
    }


@cache
def labelled_tasks(folder: Path) -> list[dict[str, Any]]:
    """Return tasks in the reading format, each with the `set` that it is in, its `kind` and its `story`."""
    tasks = [
        {**task, "set": f"{lang}-reading", "kind": _kind_of(task["id"], lang)}
        for lang in LANGUAGES
        for task in records(folder, f"{lang}-reading")
    ]
    texts = {name_of(text): text for text in _texts(folder)}
    here = Path(__file__).parent
    tasks += (_with_places(_with_text(task, texts), "more") for task in records(here, "reading_labels"))
    tasks += (_with_places(task, "written") for task in records(here, "written_tasks"))
    return [{**task, "story": story_of(task["id"])} for task in tasks]


def two_reports(
    name: str, lang: str, sides: list[list[str]], overtaking: dict[str, str], set_name: str = "successions"
) -> dict[str, Any]:
    """`sides` has the sentences of two reports, and `overtaking` what would replace each earlier one."""
    rng, every = random.Random(sides[0][0] + sides[1][0]), [text for side in sides for text in side]
    joiner = rng.choice([" " * (lang == "en"), "\n\n"])
    dates = rng.choice([(None, None), ("2031-04-07", "2031-04-08")])
    texts = [joiner.join(rng.sample(side, len(side))) for side in sides]
    places = [
        [index, texts[index].index(each), texts[index].index(each) + len(each)]
        for index, side in enumerate(sides)
        for each in side
    ]
    overtaken = {
        row: every.index(later) for row, text in enumerate(every) if (later := overtaking.get(text)) in every
    }
    return {
        **{"id": name, "story": name, "lang": lang, "set": f"{lang}-{set_name}", "old": []},
        "budget": BUDGETS["written"][lang] * len(every),
        "new": [{"text": text, "date": date} for text, date in zip(texts, dates)],
        "sentences": places,
        "developments": [
            {"weight": 1, "places": [place]} for row, place in enumerate(places) if row not in overtaken
        ],
        "overtaken": list(overtaken.items()),
    }


def succession_tasks() -> Iterator[dict[str, Any]]:
    """Yield tasks of two reports, in which only overtaking is labelled.

    Some mix like stories, so that the end of one search is not taken for the end of another. Others have
    one sentence a report, so that the only match is not taken for a good one, nor an outcome replaced by a
    later aside on the same matter.
    """
    rng, found = random.Random(0), records(Path(__file__).parent, "written_successions")
    for lang in LANGUAGES:
        left = [each for each in found if each["lang"] == lang]
        while left:
            stories = [left.pop() for _ in range(min(len(left), rng.choice([1, 1, 2, 3])))]
            name, overtaking = (
                f"succession-{lang}-{len(left)}",
                {each["earlier"][0]: each["later"][0] for each in stories},
            )
            yield two_reports(
                name, lang, [[text for each in stories for text in each[side]] for side in _SIDES], overtaking
            )
            for each in stories:
                yield two_reports(name, lang, [[rng.choice(each[side])] for side in _SIDES], overtaking)
                yield two_reports(name, lang, [[text] for text in each["later"]], {}, "asides")
