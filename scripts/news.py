"""The news stories behind the novelty, summary and story models. Each story is in one of five parts."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from corpora import N_PARTS, part_of, records
from spacy.language import Language

import spacy_topicseg
from spacy_topicseg.components.base import preprocessor
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.util.arrays import Array

LANGUAGES = ("en", "zh")
FITTED_PARTS = [set(range(N_PARTS)) - {part} for part in range(N_PARTS + 1)]
"""For each fit. The last leaves nothing out, and is shipped."""
_EVENTS = ["bp_oil_spill", "haitian_earthquake", "iraq_war", "mj_death", "swine_flu"]


def story_of(id_: str) -> str:
    """Name a story alike in all sets. ECB+ has two stories on each subject, which count as one."""
    story = id_.replace("multinews/", "multinews-").split("/")[0].removeprefix("ecb-").removeprefix("basil-")
    return story.removesuffix("plus")


def part_of_story(story: str) -> int:
    """The five long events of Timeline17 get a part each."""
    return _EVENTS.index(story) if story in _EVENTS else part_of(story)


@cache
def pipeline(lang: str) -> Language:
    """Any method will do for reading, and this one needs no weights."""
    settings = {"method": {"@misc": "spacy_topicseg.Mmr.v1"}, "filter": None}
    return spacy_topicseg.load(lang, config={"components": {"ilp_update_summarizer": settings}})


def layout_of(lang: str, documents: Any) -> Layout:
    return analyze(preprocessor(pipeline(lang)).joined(documents)).layout


def articles_by_story(folder: Path, lang: str) -> dict[str, list[str]]:
    texts: dict[str, dict[str, None]] = defaultdict(dict)
    for name in ("update", "reading", *["multidoc"] * (lang == "en")):
        for task in records(folder, f"{lang}-{name}"):
            texts[story_of(task["id"])] |= dict.fromkeys(each["text"] for each in task["old"] + task["new"])
    for inbox in records(folder, f"{lang}-inbox"):
        for document in inbox["documents"]:
            texts[story_of(document["story"])][document["text"]] = None
    return {story: list(own) for story, own in texts.items()}


def offsets_of(layout: Layout, documents: list[dict[str, Any]]) -> Array:
    """Return where each document starts in the layout's text."""
    firsts = layout.sentences.start[layout.document_edges[:-1]]
    return firsts - [len(each["text"]) - len(each["text"].lstrip()) for each in documents]
