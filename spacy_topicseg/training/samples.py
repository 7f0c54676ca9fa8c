"""Make varied texts with known boundaries from segmented documents."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from ..errors import InputError
from ..lang.jieba import cut
from ..lang.script import has_han, is_closed, join_sentences
from ..text.lexicon import term_key
from ..text.paragraphs import paragraph_texts
from ..text.sentences import sentence_starts

N_FOLDS = 4
Segment = list[str]
"""Paragraphs."""


def fold_of(name: str) -> int:
    return term_key(name) % N_FOLDS


@dataclass(frozen=True)
class Segmented:
    id: str
    segments: list[Segment]
    group: str = ""
    """Documents of one group are on like subjects, and so are the hardest to tell apart."""

    @classmethod
    def checked(cls, id_: str, segments: object, group: str = "") -> "Segmented":
        """Take segments as texts or as lists of paragraphs, and drop what is blank."""
        if not isinstance(segments, list | tuple):
            raise InputError(f"document {id_}: the segments must be a list, not {type(segments).__name__}")
        lists = [each if isinstance(each, list | tuple) else [each] for each in segments]
        if not all(isinstance(text, str) for each in lists for text in each):
            raise InputError(f"document {id_}: each segment must be a text or a list of paragraphs")
        lines = [[line.strip() for text in each for line in paragraph_texts(text)] for each in lists]
        if not any(lines):
            raise InputError(f"document {id_} has no text")
        return cls(id_, [each for each in lines if each], group)

    @cached_property
    def fold(self) -> int:
        return fold_of(self.id)

    @property
    def paragraphs(self) -> Segment:
        return [paragraph for segment in self.segments for paragraph in segment]


@dataclass(frozen=True)
class Sample:
    text: str
    starts: list[int]
    """The offset of each segment."""
    fold: int


def as_sample(segments: Sequence[Segment], fold: int) -> Sample:
    texts = ["\n\n".join(segment) + "\n\n" for segment in segments]
    return Sample("".join(texts), [0, *accumulate(map(len, texts[:-1]))], fold)


def joined_articles(articles: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    """Join one to ten articles of one fold, so that cue weights from the other folds have seen none."""
    pools: dict[tuple[int, str | None], list[Segmented]] = defaultdict(list)
    for article in articles:
        pools[article.fold, None].append(article)
        pools[article.fold, article.group or "-"].append(article)
    for first in rng.choices(articles, k=n):
        pool = pools[first.fold, (first.group or "-") if rng.random() < 0.3 else None]
        size = rng.choices([1, 2, 3, 4, 5, 6, 10], [24, 18, 22, 15, 12, 6, 3])[0]
        drawn = {each.id: each.paragraphs for each in [first, *rng.sample(pool, min(size, len(pool)))]}
        segments = list(drawn.values())[:size]
        if rng.random() < 0.18:
            segments = [_excerpt(segment, rng) for segment in segments]
        yield _in_some_form(segments, first.fold, rng, subheadings=True)


def joined_excerpts(articles: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    """Join a few sentences of each of many articles, as a digest of briefs or a file of quotations does."""
    folds = [[each for each in articles if each.fold == fold] for fold in range(N_FOLDS)]
    for first in rng.choices(articles, k=n):
        drawn = rng.sample(folds[first.fold], min(rng.randint(4, 14), len(folds[first.fold])))
        segments = [_excerpt(rng.choice(each.segments)[:12], rng) for each in drawn]
        yield as_sample(
            [_sentences(each) for each in segments] if rng.random() < 0.7 else segments, first.fold
        )


def briefing(articles: Sequence[Segmented], rng: random.Random) -> list[Segment]:
    """Take the first sentence or few of each of many articles, as a morning's briefing does."""
    drawn = rng.sample(articles, min(rng.randint(2, 12), len(articles)))
    most, longest = rng.choice([1, 2, 3, 4, 5]), rng.choice([2, 9, 9, 9])
    bodies = (
        [text for text in each.paragraphs[:4] if is_closed(text)] or each.paragraphs[:1] for each in drawn
    )
    briefs = [_sentences(body)[: rng.randint(max(1, most - 2), most)] for body in bodies]
    return [_regrouped(each, rng, longest) if longest < most else [join_sentences(each)] for each in briefs]


def joined_briefs(articles: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    folds = [[each for each in articles if each.fold == fold] for fold in range(N_FOLDS)]
    for first in rng.choices(articles, k=n):
        yield as_sample(briefing(folds[first.fold], rng), first.fold)


def dressed(items: Sequence[Segment], rng: random.Random) -> list[Segment]:
    """Set items off by headlines, numbers, bullets or rules. They may be briefs, or one text's points."""
    form = rng.choices(["headline", "mark", "rule"], [5, 3, 2])[0]
    if form == "headline":
        style = rng.choice(["", "", "", "## ", "{}. "])
        return [[_heading(each, rng, style.format(number)), *each] for number, each in enumerate(items, 1)]
    if form == "mark":
        mark = rng.choice(["{}、" if has_han(items[0][0]) else "{}) ", "{}. ", "- ", "• "])
        return [[mark.format(number) + each[0], *each[1:]] for number, each in enumerate(items, 1)]
    rule = rng.choice(["---", "***", "* * *", "======", "————"])
    return [*([*each, rule] for each in items[:-1]), items[-1]]


def dressed_briefs(articles: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    """Yield briefings, and as many single texts in the same dress, so that it alone decides nothing."""
    folds = [[each for each in articles if each.fold == fold] for fold in range(N_FOLDS)]
    for first in rng.choices(articles, k=n):
        yield as_sample(dressed(briefing(folds[first.fold], rng), rng), first.fold)
        paragraphs, n_plain = first.paragraphs[: rng.randint(3, 9)], rng.randint(0, 2)
        if points := [[each] for each in paragraphs[n_plain:] if is_closed(each)]:
            yield as_sample([sum(dressed(points, rng), paragraphs[:n_plain])], first.fold)


def varied_documents(documents: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    """Yield each document as it is, then parts of documents, shuffled or laid out in other ways."""
    for document in documents:
        yield as_sample(document.segments, document.fold)
    yield from variants(documents, n - len(documents), rng)


def variants(documents: Sequence[Segmented], n: int, rng: random.Random) -> Iterator[Sample]:
    for document in rng.choices(documents, k=max(0, n)):
        segments = document.segments
        if rng.random() < 0.3:
            first = rng.randrange(len(segments))
            segments = segments[first : first + rng.randint(1, 6)]
        if rng.random() < 0.3:
            segments = segments[:1] + rng.sample(segments[1:], len(segments) - 1)
        if rng.random() < 0.5 and sum(len(_sentences(each)) for each in segments) < 1.3 * sum(
            map(len, segments)
        ):
            segments = [_regrouped(segment, rng) for segment in segments]
        yield _in_some_form(segments, document.fold, rng, subheadings=False)


def abridged(document: Segmented, rng: random.Random) -> Segmented:
    """Keep a run of sections or most of them, and often only their beginnings: a shorter work of its kind."""
    segments = document.segments
    if rng.random() < 0.5:
        first = rng.randrange(max(1, len(segments) - 1))
        segments = segments[first : first + rng.randint(2, 7)]
    else:
        segments = segments[:1] + [each for each in segments[1:] if rng.random() < 0.7]
    if rng.random() < 0.6:
        share = rng.uniform(0.15, 0.8)
        segments = [each[: max(1, round(len(each) * share * rng.uniform(0.6, 1.4)))] for each in segments]
    return replace(document, segments=segments)


def reparagraphed(document: Segmented, rng: random.Random, longest: int) -> Segmented:
    """Lay each section out anew, in paragraphs of up to `longest` sentences."""
    return replace(document, segments=[_regrouped(each, rng, longest) for each in document.segments])


def _sentences(segment: Segment) -> list[str]:
    edges = [(text, [*sentence_starts(text, "en"), len(text)]) for text in segment]
    return [text[a:b].strip() for text, starts in edges for a, b in zip(starts, starts[1:])]


def _regrouped(segment: Segment, rng: random.Random, longest: int = 7) -> Segment:
    sentences, paragraphs = _sentences(segment), []
    while sentences:
        size = rng.randint(1 + (longest > 2), longest)
        paragraphs.append(join_sentences(sentences[:size]))
        sentences = sentences[size:]
    return paragraphs


def _excerpt(segment: Segment, rng: random.Random) -> Segment:
    """Return a few sentences, most often from the start: a brief, or a passage with no proper opening."""
    sentences = _sentences(segment)
    size = rng.randint(3, 11)
    first = rng.randint(0, max(0, len(sentences) - size)) if rng.random() < 0.4 else 0
    return _regrouped(sentences[first : first + size], rng, longest=2)


def _heading(source: Segment, rng: random.Random, style: str) -> str:
    words = [word for word in cut(rng.choice(source[:2])[:300]) if word.isalpha() and len(word.encode()) > 3]
    words = rng.sample(words, min(len(words), rng.randint(1, 5))) or ["More"]
    return style + ("".join(words) if has_han(words[0]) else " ".join(words).capitalize())


def _in_some_form(segments: Sequence[Segment], fold: int, rng: random.Random, subheadings: bool) -> Sample:
    form = rng.choices(["paragraphs", "headings", "lines", "flat", "glued"], [58, 13, 12, 13, 4])[0]
    if form == "lines":
        segments = [_sentences(segment) for segment in segments]
    if form == "headings":
        style, inner = rng.choice(["", "", "## ", "1. "]), rng.choice([0, 0, 0.25]) * subheadings
        headed = []
        for segment in segments:
            # Some headings, such as "Background", share no word with their text.
            source = segment if rng.random() < 0.7 else rng.choice(segments)[-1:]
            headed.append([_heading(source, rng, style)] * (rng.random() < 0.95) + segment[:1])
            for paragraph in segment[1:]:
                headed[-1] += (
                    [_heading([paragraph], rng, style), paragraph] if rng.random() < inner else [paragraph]
                )
        segments = headed
    if form not in ("flat", "glued"):
        return as_sample(segments, fold)
    texts = [
        "".join(
            text + ("\n\n" if form == "glued" and rng.random() < 0.1 else " " * text[-1].isascii())
            for text in segment
        )
        for segment in segments
    ]
    return Sample("".join(texts), [0, *accumulate(map(len, texts[:-1]))], fold)
