"""Examples for the junk filter, beside the labelled tasks.

`written_lines.jsonl.gz` has invented lines of junk and of news, which a language model wrote for this fit.
`written_rules.jsonl.gz` has invented clauses, and `written_messages.jsonl.gz` lines of mail and chat, which
it wrote too.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from amendment_examples import amendment_tasks
from corpora import records
from labelled import labelled_tasks
from news import LANGUAGES, layout_of, part_of_story, story_of

from spacy_topicseg.text.datelines import without_datelines
from spacy_topicseg.training.labelled import Marked
from spacy_topicseg.training.samples import fold_of

_CLEAN = {
    "en": ("articles-en-bbc", "en-wiki-paragraphs", "en-papers", "en-meetings-summaries"),
    "zh": ("zh-gov-reports", "zh-sections", "zh-meetings-topics"),
}
_HEADED = {"en": ("wikipedia", "textbooks", "manuals", "papers-acl", "talks"), "zh": ("articles", "laws")}
_N_CLEAN, _N_HEADED, _N_FOOTED, _N_BRIEFS = 20, 150, 200, 250
_JUNK_ALONE = 0.3
_N_CIRCLES, _THREADS_A_CIRCLE = 20, 16
"""Messages are dealt into circles, which count as stories."""
Line = tuple[str, bool]
"""A text, and whether it is junk."""


def more_for_filter(folder: Path) -> Iterator[Marked]:
    """Yield clean text of other kinds, also with headings; and news with footers, as briefs, or mixed."""
    rng = random.Random(0)
    for lang in LANGUAGES:
        for name in _CLEAN[lang]:
            for record in rng.sample(found := records(folder, name), min(len(found), _N_CLEAN)):
                parts = record.get("paragraphs") or [p for each in record.get("segments", ()) for p in each]
                layout = layout_of(lang, ("\n\n".join(parts) or record["new"][0]["text"])[:5000])
                yield Marked(layout, np.where(layout.sentences.heading > 0, np.nan, 0), record["id"], 0.3)
        yield from _with_headings(folder, lang, rng)
        tasks = records(folder, f"{lang}-reading")
        yield from _with_last_lines(lang, tasks, rng)
        yield from _briefs(lang, tasks, rng)
        written = [each for each in labelled_tasks(folder) if each["set"] == f"{lang}-written"]
        yield from _shuffled(lang, written, rng)
        yield from (_as_list(lang, task, rng) for task in written[::3])
        yield from _rules(lang, rng)
        yield from _versions(lang, written[1::6], rng)
        yield from _threads(lang)


def _with_headings(folder: Path, lang: str, rng: random.Random) -> Iterator[Marked]:
    """Yield the openings of sections under their headings, which look like short statements but are none."""
    for name in _HEADED[lang]:
        for record in rng.sample(records(folder, f"{lang}-sections-{name}"), _N_HEADED // len(_HEADED[lang])):
            lines = [(record["title"], True)]
            for heading, segment in list(zip(record["headings"], record["segments"]))[:6]:
                lines += [(heading, True), (segment[0], False)]
            kept = [(text.strip(), is_heading) for text, is_heading in lines if text.strip()]
            yield _marked(lang, [kept], record["id"], rng)._replace(weight=0.5)


def _sound(task: dict[str, Any]) -> list[str]:
    places = (each for each in task["sentences"] if each not in task["junk"] + task["off_topic"])
    return [task["new"][d]["text"][a:b].strip() for d, a, b in places]


def _others(tasks: list[dict[str, Any]], story: str) -> list[dict[str, Any]]:
    """Return the tasks of the other stories in this one's part."""
    return [
        each
        for each in tasks
        if (own := story_of(each["id"])) != story and part_of_story(own) == part_of_story(story)
    ]


def _with_last_lines(lang: str, tasks: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield reports that all end alike: in a footer, taken from another story, or in their own news."""
    for number in range(_N_FOOTED):
        task, is_footer = rng.choice(tasks), number % 2 == 0
        story, size = story_of(task["id"]), rng.choice([4, 5, 8] if is_footer else [1, 2, 4, 8])
        if sources := _others(tasks, story) if is_footer else [task]:
            last = min(rng.choices(_sound(rng.choice(sources)), k=3), key=len)
            own, n = [(text, False) for text in _sound(task) if text != last], rng.choice([2, 2, 3, 4])
            yield _marked(
                lang, [[*own[i * size : (i + 1) * size], (last, is_footer)] for i in range(n)], story, rng
            )


def _briefs(lang: str, tasks: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield short, clean reports of several stories: having nothing in common makes none of them junk."""
    for _ in range(_N_BRIEFS):
        task, documents = rng.choice(tasks), []
        story = story_of(task["id"])
        for own in [task, *rng.choices([task, *_others(tasks, story)], k=rng.randrange(6))]:
            short = sorted(_sound(own), key=len)[: rng.choice([30, 60, 200])]
            texts = [text for text in _sound(own) if text in short]
            first = rng.choice([0, rng.randrange(len(texts))])
            documents.append([(text, False) for text in texts[first : first + rng.randint(1, 4)]])
        yield _marked(lang, documents, story, rng, [" " * (lang == "en"), "\n\n"])


def _shuffled(lang: str, tasks: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield invented lines of junk and of news among short reports, and alone, so that place tells less.

    A line stays in one part and one fold, and so is met as a new line will be.
    """
    groups: dict[tuple[int, int], list[dict[str, Any]]] = defaultdict(list)
    for task in tasks:
        groups[part_of_story(task["story"]), fold_of(task["story"])].append(task)
    written = [each for each in records(Path(__file__).parent, "written_lines") if each["lang"] == lang]
    for number, group in enumerate(groups.values()):
        lines = [(each["text"], each["is_junk"]) for each in written[number :: len(groups)]]
        among = lines + [
            (task["new"][d]["text"][a:b], True) for task in group for d, a, b in task["junk"][::2]
        ]
        alone = [line for line in lines if not line[1] or rng.random() < _JUNK_ALONE]
        for pool, sizes in ((among, [1, 2, 3, 5, 9]), (alone, [0])):
            rng.shuffle(pool)
            while pool:
                task = rng.choice(group)
                report = [(text, False) for text in _sound(task)[: rng.choice(sizes)]]
                for _ in range(min(len(pool), rng.randint(1, 4))):
                    report.insert(rng.randint(0, len(report)), pool.pop())
                documents = [report] if rng.random() < 0.6 else [[line] for line in report]
                yield _marked(lang, documents, task["story"], rng)


def _as_list(lang: str, task: dict[str, Any], rng: random.Random) -> Marked:
    """Write a task as a Markdown list. Elsewhere, a bullet and no stop mostly mark a site's links."""
    bullet, stops, lines = rng.choice(["- ", "- ", "* "]), rng.choice(["", ".。"]), []
    for d, a, b in (each for each in task["sentences"] if each[0] == 0):
        text, is_junk = task["new"][d]["text"][a:b].strip(), [d, a, b] in task["junk"]
        lines.append((text if is_junk and rng.random() < 0.8 else bullet + text.rstrip(stops), is_junk))
    return _marked(lang, [lines], task["story"], rng, ["\n"])


def _rules(lang: str, rng: random.Random) -> Iterator[Marked]:
    """Yield terms, policies and contracts. They are worded like a footer's small print, but are the text."""
    marks = [
        "",
        "",
        "- ",
        "{n}. ",
        "{part}.{n} ",
        "{part}.{n} ",
        "({n}) ",
        "第{han}条 " if lang == "zh" else "Article {n}: ",
    ]
    for number, record in enumerate(records(Path(__file__).parent, "written_rules")):
        for mark in marks * (record["lang"] == lang):
            clauses = rng.sample(record["clauses"], rng.randint(2, len(record["clauses"])))
            part = rng.randint(1, 12)
            lines = [
                (mark.format(n=n + 1, part=part, han="一二三四五六七八九"[n]) + clause, False)
                for n, clause in enumerate(clauses)
            ]
            yield _marked(lang, [lines], f"rules {number}", rng, ["\n", "\n\n"])


def _versions(lang: str, written: list[dict[str, Any]], rng: random.Random) -> Iterator[Marked]:
    """Yield two or three versions of one document. What they share recurs as a footer does."""
    for task in (*written, *list(amendment_tasks(lang))[::4]):
        places = [each for each in task["sentences"] if each[0] == 0]
        lines = [(task["new"][d]["text"][a:b].strip(), [d, a, b] in task["junk"]) for d, a, b in places]
        if len(lines) > 2:
            versions = [[each for each in lines if each is not lost] for lost in rng.sample(lines, 3)]
            yield _marked(lang, versions[: rng.choice([2, 2, 3])], task["story"], rng)


def _threads(lang: str) -> Iterator[Marked]:
    """Yield a few messages at a time. "I can't make it" is as chatty as a greeting, and is the news."""
    rng, found = random.Random(0), records(Path(__file__).parent, "written_messages")
    lines = [(each["text"], each["is_junk"]) for each in found if each["lang"] == lang]
    for number, _ in product(range(_N_CIRCLES), range(_THREADS_A_CIRCLE)):
        own = rng.sample(lines[number::_N_CIRCLES], rng.randint(1, 6))
        size = rng.choice([1, 1, 2, 3])
        messages = [own[first : first + size] for first in range(0, len(own), size)]
        is_closed = all(text[-1] in ".!?。！？" for text, _ in own)
        joiners = ["\n\n", "\n", *[" " * (lang == "en")] * 2 * is_closed]
        yield _marked(lang, messages, f"messages {lang} {number}", rng, joiners)


def _marked(
    lang: str,
    documents: list[list[Line]],
    story: str,
    rng: random.Random,
    joiners: Sequence[str] = ("\n\n", "\n\n", "\n"),
) -> Marked:
    tag = "#现场#" * (lang == "zh" and len(documents) > 1 and rng.random() < 0.6)
    joiner = rng.choice(joiners)
    whole = layout_of(lang, [tag + joiner.join(text for text, _ in lines) for lines in documents])
    layout, is_junk, at = without_datelines(whole, whole.words.start), np.zeros(len(whole.text)), 0
    for text, label in (line for lines in documents for line in lines):
        at = whole.text.index(text, at)
        is_junk[at : at + len(text)] = label
        at += len(text)
    sentences = layout.sentences
    is_dateline = (sentences.heading > 0) & np.roll(~sentences.opens_paragraph, -1)
    return Marked(layout, np.where(is_dateline, 1, is_junk[sentences.end - 1]), story)
