from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg.segmentation import titles
from spacy_topicseg.segmentation.keywords import Keyness
from spacy_topicseg.text.background import shipped_background
from spacy_topicseg.training.keywords import agreement

WORDS = st.lists(st.sampled_from(["oil", "rig", "gas", "the", "of"]), min_size=1, max_size=12)


def keyness_of(layout):
    starts = layout.sentences.start[layout.sentences.opens_paragraph]
    return Keyness.of(layout, starts, np.array([0, len(layout.text)]), shipped_background())


@given(st.lists(WORDS, min_size=1, max_size=4))
def test_candidates_are_runs_of_content_words_with_their_counts(layout_of, topics):
    layout = layout_of("\n\n".join(" ".join(words) + "." for words in topics), "en")
    topic, word, size, features = titles.candidates(keyness_of(layout))
    uses = np.exp(features[:, titles.SCHEMA.index["uses"]]).round()
    for row, (words, title) in enumerate(zip(topics, titles.key_phrases(keyness_of(layout)))):
        runs = [words[a : a + n] for n in (1, 2, 3) for a in range(len(words) - n + 1)]
        runs = [
            " ".join(run)
            for run in runs
            if not {"the", "of"} & set(run) and all(a != b for a, b in pairwise(run))
        ]
        found = dict(zip(layout.phrases(word[topic == row], size[topic == row]), uses[topic == row]))
        assert len(found) == min(len(set(runs)), titles._SHORTLIST)
        assert found == {phrase: runs.count(phrase) for phrase in found}
        assert title in (found or [""])


def test_agreement_by_hand(layout_of):
    phrase, heading = layout_of("oil rigs", "en"), layout_of("The price of oil and gas", "en")
    precision, recall = 1 / 2, 1 / 3
    assert agreement(phrase.words.term.tolist(), heading) == pytest.approx(3 / (1 / precision + 2 / recall))
