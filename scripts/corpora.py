"""The public corpora behind the shipped weights, split by article into a fitted and a held-out part."""

import gzip
import json
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from spacy_topicseg.lang import rules_for
from spacy_topicseg.text.headings import find_headings
from spacy_topicseg.text.lexicon import term_key
from spacy_topicseg.text.sentences import sentence_starts
from spacy_topicseg.training.samples import Segmented

N_PARTS = 5
HELD_OUT, FITTED = (0,), (1, 2, 3, 4)
"""No fit sees the first part. Published figures come from it."""


def part_of(name: str) -> int:
    return term_key(name) % N_PARTS


def records(folder: Path, name: str) -> list[dict[str, Any]]:
    """Read a set from the folder or, failing that, from its `corpora` subfolder."""
    path = folder / f"{name}.jsonl.gz"
    with gzip.open(
        path if path.exists() else folder / "corpora" / path.name, "rt", encoding="utf-8"
    ) as lines:
        return [json.loads(line) for line in lines]


def _plain(title: str) -> str:
    return "".join(filter(str.isalnum, title.casefold()))


def _work(record: dict[str, Any]) -> str:
    """Name what a record is from, since an article, a chapter or a paper may stand in several sets."""
    source = record.get("source")
    if source in ("wikitext", "extracts", "wtq", "wikispeedia"):
        return _plain(record["title"])
    if source == "qmsum":  # The meetings of one team differ in a last letter.
        return record["id"].rpartition("/")[2].rstrip("abcd")
    return record.get("chapter") or record["id"].removeprefix("scisumm/")


@dataclass
class Corpora:
    folder: Path
    parts: tuple[int, ...]

    def articles(self, name: str) -> list[Segmented]:
        own = [each for each in records(self.folder, f"articles-{name}") if part_of(each["id"]) in self.parts]
        return [Segmented.checked(each["id"], [each["paragraphs"]], each["category"]) for each in own]

    def everyday(self, lang: str) -> list[Segmented]:
        """Return the invented notices, mails and posts of the tasks that keep to one story."""
        return [
            Segmented.checked(task["id"], [each["text"]])
            for task in records(Path(__file__).parent, "written_tasks")
            if task["lang"] == lang and not task["off_topic"] and part_of(task["id"]) in self.parts
            for each in task["old"] + task["new"]
        ]

    def sectioned(self, name: str) -> list[dict[str, Any]]:
        """Return the records of a set with sections. Of a small set, every second one is held out."""
        found = records(self.folder, name)
        parts = [part_of(_work(each)) if len(found) > 50 else index % 2 for index, each in enumerate(found)]
        if name.startswith("en-sections-wikipedia"):  # These hold the articles of a smaller set too.
            taken = {_plain(each["id"]) for each in records(self.folder, "en-wiki-paragraphs")}
            parts = [HELD_OUT[0] if _work(each) in taken else part for each, part in zip(found, parts)]
        return [each for each, part in zip(found, parts) if part in self.parts]

    def sections(self, name: str) -> list[Segmented]:
        """Return documents cut at their authors' headings, and without them."""
        return [Segmented.checked(each["id"], each["segments"]) for each in self.sectioned(name)]

    def tasks(self, name: str) -> list[dict[str, Any]]:
        """Return summary tasks. Those about one story fall in one part."""
        story = (lambda id_: id_.split("/")[0]) if name == "zh-update" else str
        return [task for task in records(self.folder, name) if part_of(story(task["id"])) in self.parts]

    def news(self, name: str) -> list[Segmented]:
        """Return one article of each story, so that no two are on the same subject."""
        firsts = {
            task["id"].split("/")[0 if name == "zh-update" else -1]: task["new"][0]["text"]
            for task in self.tasks(name)
        }
        return [Segmented.checked(id_, [text.split("\n")[:30]]) for id_, text in firsts.items()]

    def papers(self) -> list[Segmented]:
        """Return the papers' sections, a sentence to a line. Each section is one paragraph of the source."""
        papers = []
        for task in self.tasks("en-papers"):
            sections = [
                (text, [*sentence_starts(text, "en"), None]) for text in task["new"][0]["text"].split("\n\n")
            ]
            papers.append(
                Segmented.checked(
                    task["id"], [[text[a:b] for a, b in zip(at, at[1:])] for text, at in sections]
                )
            )
        return [paper for paper in papers if len(paper.segments) > 2]


def at_headings(articles: list[Segmented]) -> list[Segmented]:
    """Return the articles that have subheadings, cut at them and without them."""
    result = []
    for article in articles:
        runs = groupby(
            zip(article.paragraphs, find_headings(article.paragraphs, rules_for("zh"))),
            lambda pair: pair[1] > 0,
        )
        segments = [[text for text, _ in run] for is_heading, run in runs if not is_heading]
        # Short stretches lie between captions or list items, not between headings.
        if len(segments) >= 3 and min(sum(map(len, segment)) for segment in segments[1:-1]) >= 150:
            result.append(Segmented(article.id, segments))
    return result
