import random

import numpy as np
import pytest
import spacy

from spacy_topicseg.doc.plain import plain_layout
from spacy_topicseg.summarization.salience.developments import SAME, Developments
from spacy_topicseg.summarization.salience.differences import KINDS, differences
from spacy_topicseg.summarization.salience.overtaking import Overtaken
from spacy_topicseg.summarization.salience.repeats import PAIR_SCHEMA, Pairs

WORDS = {
    "plain words": ["dam", "river", "farm", "storm"],
    "figures": ["4", "52", "900"],
    "names": ["Keld", "Lenn", "Harwick"],
}


@pytest.mark.parametrize("seed", range(10))
def test_differences_match_a_count_by_hand(seed):
    rng, pool = random.Random(seed), [word for own in WORDS.values() for word in own]
    sentences = [["The", *rng.choices(pool, k=rng.randint(1, 6)), "there."] for _ in range(6)]
    texts = ["\n\n".join(map(" ".join, sentences[first : first + 2])) for first in (0, 2, 4)]
    layout, (first, second) = plain_layout(spacy.blank("en").tokenizer, texts)[0], np.triu_indices(6, 1)

    def lacking(kind, own, other):
        is_by_document = kind == "names" and own // 2 != other // 2
        held = [*sentences[other], *(sentences[other ^ 1] if is_by_document else [])]
        return sum(word in WORDS[kind] and word not in held for word in sentences[own])

    found = differences(layout, first, second)
    for kind in WORDS:
        expected = [
            [lacking(kind, *pair) for pair in zip(*sides)] for sides in ((first, second), (second, first))
        ]
        assert found[KINDS.index(kind)].tolist() == expected


def first_overtaken(probability):
    return Overtaken(np.array([0]), np.array([1]), np.array([probability]))


@pytest.mark.parametrize(
    ("sameness", "overtaking", "expected"),
    [
        ([0.6, 0.7, 0.3], 0, [True, True, True]),
        ([0.6, 0.7, 0.15], 0, [True, True, False]),
        ([0.8, 0.8, 0.15], 0, [True, True, True]),
        ([0.3, 0.8, 0.15], 0.9, [False, True, True]),
    ],
)
def test_two_reports_of_a_third_are_one_development_if_related_or_very_close(sameness, overtaking, expected):
    texts = ["A tenth survivor was found.", "Crews saved one more person.", "Diggers reached a trapped man."]
    pairs = Pairs(np.array([0, 0, 1]), np.array([1, 2, 2]), np.zeros((3, len(PAIR_SCHEMA.names))))
    found = Developments.of(
        plain_layout(spacy.blank("en").tokenizer, texts)[0],
        pairs,
        np.array(sameness),
        first_overtaken(overtaking),
    )
    assert (found.sameness > SAME).tolist() == expected


@pytest.mark.parametrize(("joiner", "is_sure"), [(" ", False), (None, True)])
def test_only_reports_by_two_writers_are_surely_repeats(joiner, is_sure):
    texts = ["A tenth survivor was found.", "Diggers reached a trapped man."]
    layout = plain_layout(spacy.blank("en").tokenizer, [joiner.join(texts)] if joiner else texts)[0]
    pairs = Pairs(np.array([0]), np.array([1]), np.zeros((1, len(PAIR_SCHEMA.names))))
    found = Developments.of(layout, pairs, np.array([0.8]), first_overtaken(0))
    assert (found.sameness.tolist(), found.is_sure.tolist()) == ([0.8], [is_sure])
