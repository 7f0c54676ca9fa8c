"""The inboxes behind the link between two documents of one story."""

import random
from collections.abc import Collection, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpora import N_PARTS, records
from news import LANGUAGES, layout_of, part_of_story, story_of
from renamed import names_in, renamed
from scipy.optimize import minimize
from scipy.special import expit

from spacy_topicseg.evaluation.stories import b_cubed
from spacy_topicseg.stories.link import Link
from spacy_topicseg.stories.lookalikes import LOOKALIKE_SCHEMA, lookalike_features
from spacy_topicseg.stories.profiles import CHANNELS, Profiles
from spacy_topicseg.training.network import fit_network
from spacy_topicseg.util.arrays import Array
from spacy_topicseg.util.network import Network

_N_INBOXES, _BRIEF = 12, {"en": 330, "zh": 130}
_RENAMED, _N_RENAMED, _RENAMED_WEIGHT = "renamed", 60, 0.5


class Inbox(NamedTuple):
    kind: str
    part: int
    profiles: Profiles
    story: Array

    def score(self, link: Link) -> float:
        return b_cubed(link.stories(link.vectors(self.profiles)), self.story)


def inboxes_of(folder: Path) -> Iterator[Inbox]:
    """Shuffle 3 to 12 stories of one part, as whole articles and as briefs."""
    rng, kinds = random.Random(0), {}
    for lang in LANGUAGES:
        stories = kinds[f"{lang}-inbox"] = {}
        for each in (
            document for inbox in records(folder, f"{lang}-inbox") for document in inbox["documents"]
        ):
            stories.setdefault(each["story"], {})[each["text"]] = None
    kinds["en-multidoc"] = {
        task["id"]: [each["text"] for each in task["new"]] for task in records(folder, "en-multidoc")
    }
    for kind, stories in kinds.items():
        for part in [*range(N_PARTS)] * _N_INBOXES:
            names = [name for name in stories if part_of_story(story_of(name)) == part]
            drawn = rng.sample(names, min(len(names), rng.randint(3, 12)))
            texts = [
                rng.sample(list(stories[name]), min(len(stories[name]), rng.randint(1, 5))) for name in drawn
            ]
            story = np.arange(len(drawn)).repeat(list(map(len, texts)))
            for name, size in ((kind, None), (f"{kind}, briefs", _BRIEF[kind[:2]])):
                yield Inbox(
                    name,
                    part,
                    Profiles.of(layout_of(kind[:2], [t[:size] for own in texts for t in own])),
                    story,
                )
    # Articles of one category, drawn at random, share a field and seldom a story.
    for lang, name in (("en", "articles-en-bbc"), ("zh", "articles-zh-sogou")):
        articles = records(folder, name)
        for part in [*range(N_PARTS)] * (_N_INBOXES // 2):
            category = rng.choice(articles)["category"]
            field = [each for each in articles[part::N_PARTS] if each["category"] == category]
            lone = ["\n\n".join(each["paragraphs"]) for each in rng.sample(field, min(len(field), 10))]
            yield Inbox(f"{lang}-lone", part, Profiles.of(layout_of(lang, lone)), np.arange(len(lone)))
    for lang, part in product(LANGUAGES, range(N_PARTS)):
        own = [
            list(texts)
            for name, texts in kinds[f"{lang}-inbox"].items()
            if part_of_story(story_of(name)) == part
        ]
        yield from _renamed_inboxes(lang, part, own, rng)


def _renamed_inboxes(lang: str, part: int, stories: list[list[str]], rng: random.Random) -> Iterator[Inbox]:
    """Yield a few reports of a story with other details, and with other subjects, as templates give them."""
    pool = sorted(names_in(lang, [texts[0] for texts in stories]))
    for story in rng.choices(stories, k=_N_RENAMED):
        size = rng.choice([1, 1, 2, 12]) * _BRIEF[lang]
        texts = [text[:size] for text in rng.sample(story, min(len(story), rng.choice([1, 1, 2])))]
        if names := names_in(lang, texts):
            forms = [
                texts,
                *(renamed(texts, names, pool, rng, is_same=each) for each in (True, False, False)),
            ]
            layout = layout_of(lang, [text for own in forms for text in own])
            yield Inbox(f"{_RENAMED}, {lang}", part, Profiles.of(layout), np.repeat([0, 0, 1, 2], len(texts)))


def fit_link(inboxes: list[Inbox], parts: Collection[int]) -> Link:
    """Weigh the cosines by logistic regression, and then scale each script's for the best B-cubed F."""
    inboxes, weights = [each for each in inboxes if each.part in parts], np.zeros(len(CHANNELS.names))
    for lang in LANGUAGES:
        own, rows, labels = [each for each in inboxes if each.kind.startswith(lang)], [], []
        for each in own:
            pairs = np.triu_indices(len(each.story), 1)
            channels = map(each.profiles.matrix, np.eye(len(weights)))
            rows.append(np.column_stack([(vectors @ vectors.T).toarray()[pairs] for vectors in channels]))
            labels.append(each.story[pairs[0]] == each.story[pairs[1]])
        direction = _regress(np.concatenate(rows), np.concatenate(labels))
        direction *= np.char.startswith(CHANNELS.names, "Chinese") == (lang == "zh")
        weights += max(
            (scale * direction for scale in np.geomspace(0.8, 3, 10)),
            key=lambda w: sum(each.score(Link(w)) for each in own),
        )
    return Link(weights, _fit_lookalikes(inboxes, Link(weights)))


def _fit_lookalikes(inboxes: list[Inbox], link: Link) -> Network:
    """Tell the linked pairs of one story from those that were renamed into two."""
    rows, labels, counts = [], [], []
    for each in inboxes:
        vectors, is_renamed = link.vectors(each.profiles), each.kind.startswith(_RENAMED)
        products, is_same = np.triu((vectors @ vectors.T).toarray(), 1), each.story == each.story[:, None]
        if len((pairs := ((products > 1) & (is_same | is_renamed)).nonzero())[0]):
            rows.append(lookalike_features(vectors, *pairs, products[pairs]))
            labels.append(~is_same[pairs])
            counts.append(np.where(labels[-1], _RENAMED_WEIGHT, 1))
    weights = fit_network(*map(np.concatenate, (rows, labels, counts)), hidden=16, epochs=40, noise=0.1)
    return Network(LOOKALIKE_SCHEMA, weights)


def _regress(rows: Array, labels: Array) -> Array:
    """Return weights, none negative, whose sum is 1 where the odds are even."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds = rows @ weights[1:] - weights[0]
        error = expit(odds) - labels
        return np.sum(np.logaddexp(0, odds) - labels * odds), np.append(-error.sum(), error @ rows)

    start = np.ones(rows.shape[1] + 1)
    weights = minimize(loss, start, jac=True, bounds=[(0, None)] * len(start)).x
    return weights[1:] / weights[0]
