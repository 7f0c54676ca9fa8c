"""The texts that the shipped segmenter learns from, and how many of each."""

import random
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from corpora import Corpora, at_headings

from spacy_topicseg.training.samples import (
    Sample,
    Segmented,
    abridged,
    as_sample,
    dressed_briefs,
    joined_articles,
    joined_briefs,
    joined_excerpts,
    reparagraphed,
    variants,
    varied_documents,
)


class Share(NamedTuple):
    """How many samples a set with sections gives."""

    kind: str
    whole: float
    """For each document."""
    by_sentence: int
    altered: int
    """Of each way to alter a document, about so many."""


SHARES = {
    "en-sections-wikipedia": Share("encyclopedia", 1, 1500, 1000),
    "en-sections-wikipedia-flat": Share("encyclopedia", 0.15, 0, 0),
    "en-wiki-sentences": Share("encyclopedia", 2, 0, 200),
    "en-sections-textbooks": Share("textbooks", 1, 100, 400),
    "en-sections-textbook-chapters": Share("textbooks", 3, 80, 400),
    "en-sections-manuals": Share("manuals", 1, 150, 300),
    "en-sections-papers-acl": Share("papers", 1, 0, 350),
    "en-sections-meetings": Share("meetings", 1, 0, 130),
    "en-sections-calls": Share("calls", 1, 20, 130),
    "en-sections-talks": Share("talks", 1, 60, 350),
    "zh-sections": Share("Chinese essays", 2, 150, 600),
    "zh-gov-reports": Share("Chinese reports", 4, 10, 70),
    "zh-meetings-topics": Share("Chinese meetings", 3, 14, 100),
    "zh-sections-articles": Share("Chinese articles", 1, 300, 1100),
    "zh-sections-laws": Share("Chinese laws", 1, 0, 250),
}
IN_TABLES = ("zh-sections", "zh-gov-reports", "en-wiki-sentences", "en-wiki-paragraphs")
"""The sets with sections that the background and the cue weights are fitted on, besides the news."""


class Pool(NamedTuple):
    kind: str
    samples: Iterator[Sample]
    is_in_tables: bool


def news(corpora: Corpora) -> tuple[list[Segmented], ...]:
    """Return Fudan's articles, other Chinese ones, and English ones."""
    return (
        corpora.articles("zh-fudan"),
        corpora.articles("zh-sogou") + corpora.news("zh-update"),
        corpora.articles("en-bbc") + corpora.news("en-multidoc"),
    )


def table_documents(corpora: Corpora) -> list[Segmented]:
    """Small sets are listed more than once, to count for more in the cue weights."""
    fudan, sogou, english = news(corpora)
    essays, reports, wiki, wiki_paragraphs = map(corpora.sections, IN_TABLES)
    chinese = 3 * fudan + sogou + english + essays + 3 * reports + at_headings(fudan + sogou)
    return chinese + wiki + wiki_paragraphs + corpora.papers() + wiki_paragraphs


def section_pools(corpora: Corpora) -> Iterator[Pool]:
    rng = random.Random(0)
    for name, share in SHARES.items():
        documents, records = corpora.sections(name), corpora.sectioned(name)
        whole = (documents * int(share.whole + 1))[: round(share.whole * len(documents))]
        with_headings = [_with_headings(each) for each in records[::12] if "headings" in each]
        parts = [part for each in records[::2] for part in _subdivided(each)][:1200]
        made = chain(whole, with_headings, parts, _altered(documents, share, rng))
        samples = chain(
            (as_sample(each.segments, each.fold) for each in made),
            variants(documents, share.altered * 2 // 3, rng),
        )
        yield Pool(share.kind, samples, name in IN_TABLES)
    fudan, sogou, english = news(corpora)
    yield Pool("Chinese news", varied_documents(at_headings(fudan + sogou), 0, rng), True)
    for pool in (fudan, sogou, english):
        yield Pool("joined news", joined_articles(pool, 300, rng), True)


def topic_pools(corpora: Corpora) -> Iterator[Pool]:
    rng, (fudan, sogou, english) = random.Random(0), news(corpora)
    for pool, n in ((fudan, 22000), (sogou, 45000), (english, 8000)):
        yield Pool("joined news", joined_articles(pool, n, rng), True)
    yield Pool("joined news", joined_excerpts(english, 1500, rng), True)
    others = corpora.news("en-single")[:1000]
    for name, share in SHARES.items():
        documents = corpora.sections(name)[:1000]
        # A long document on one subject is one topic; the method cuts very long ones at their sections.
        wholes = [Segmented(each.id, [each.paragraphs[:300]]) for each in documents[:60]]
        yield Pool(share.kind, varied_documents(wholes, len(wholes) * 3 // 2, rng), name in IN_TABLES)
        if name in ("zh-sections", "zh-sections-articles"):
            passages = [Segmented(each.id, [each.paragraphs[:25]]) for each in documents]
            yield Pool(share.kind, joined_articles(passages, 700, rng), name in IN_TABLES)
        elif name.startswith("en-sections") and share.kind not in ("meetings", "calls", "talks"):
            others += documents[: 1000 if share.kind == "encyclopedia" else 200]
    passages = [Segmented(each.id, [rng.choice(each.segments)[:12]]) for each in others]
    yield Pool(
        "English passages",
        chain(joined_articles(passages, 3000, rng), joined_excerpts(others, 8000, rng)),
        False,
    )
    for pool, n in ((fudan, 1000), (sogou, 5000), (english, 5000)):
        yield Pool("briefings", joined_briefs(pool, n, rng), True)
        yield Pool("briefings", dressed_briefs(pool, n // 2, rng), True)
        # An article's opening is as short, and is one topic.
        openings = [
            Segmented(each.id, [each.paragraphs[: rng.randint(2, 6)]]) for each in rng.choices(pool, k=n)
        ]
        yield Pool("openings", varied_documents(openings, 0, rng), True)
    yield from everyday_pools(corpora)


def everyday_pools(corpora: Corpora) -> Iterator[Pool]:
    """A notice repeats fewer of its words than news does, and is one topic all the same."""
    rng = random.Random(1)
    for texts in map(corpora.everyday, ("en", "zh")):
        lines = [reparagraphed(each, rng, rng.randint(1, 2)) for each in texts]
        yield Pool("everyday", varied_documents(2 * texts + lines, 0, rng), False)
        one_each = list({each.id: each for each in texts}.values())
        yield Pool("everyday briefings", joined_briefs(one_each, 600, rng), False)
        yield Pool("everyday briefings", dressed_briefs(one_each, 600, rng), False)


def _altered(documents: list[Segmented], share: Share, rng: random.Random) -> Iterator[Segmented]:
    """Yield documents at other scales, so that no length tells the network their kind."""
    yield from (abridged(each, rng) for each in rng.choices(documents, k=share.altered))
    for longest in [1] * share.by_sentence + rng.choices([2, 3, 5, 8, 12], k=share.altered // 2):
        document = rng.choice(documents)
        yield reparagraphed(document if rng.random() < 0.5 else abridged(document, rng), rng, longest)


def _with_headings(record: dict[str, Any]) -> Segmented:
    segments = [[heading, *segment] for heading, segment in zip(record["headings"], record["segments"])]
    return Segmented.checked(record["id"], segments)


def _subdivided(record: dict[str, Any]) -> Iterator[Segmented]:
    """Yield each section that has several subsections, as a document."""
    for segment, subsections in zip(record["segments"], record.get("subsections", ())):
        if len(starts := sorted({0, *(start for start, _ in subsections)})) > 2:
            yield Segmented.checked(record["id"], [segment[a:b] for a, b in zip(starts, [*starts[1:], None])])


def headed_texts(corpora: Corpora) -> Iterator[list[tuple[str, str]]]:
    """Yield each kind of text as pairs of a section and its heading or, for want of one, its summary."""
    for name in SHARES:
        records = [each for each in corpora.sectioned(name)[:700] if "headings" in each]
        sections = (pair for each in records for pair in zip(each["segments"], each["headings"]))
        if pairs := [("\n\n".join(segment), heading) for segment, heading in sections if heading]:
            yield pairs
    for name in ("en-single", "en-meetings-summaries", "zh-meetings", "zh-update"):
        size = 10_000 if name == "zh-update" else 1500
        yield [
            (document["text"][start : start + size], " ".join(task["references"]))
            for task in corpora.tasks(name)
            for document in task["new"][:2]
            for start in range(0, len(document["text"]), size)
        ]
    fudan, sogou, _ = news(corpora)
    yield [
        ("\n\n".join(each.paragraphs[1:]), each.paragraphs[0])
        for each in fudan + sogou
        if len(each.paragraphs[0]) < 30
    ]
