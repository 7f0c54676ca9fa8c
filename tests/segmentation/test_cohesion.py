import random
from dataclasses import replace
from itertools import product
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, vstack

from spacy_topicseg.segmentation.cohesion import context, features, method
from spacy_topicseg.segmentation.cohesion import network as network_module
from spacy_topicseg.segmentation.cohesion import windows as windows_module
from spacy_topicseg.segmentation.cohesion.chain import state_probabilities
from spacy_topicseg.segmentation.cohesion.decode import likely_boundaries, likely_sections
from spacy_topicseg.segmentation.cohesion.features import N_STATES, Features
from spacy_topicseg.segmentation.cohesion.links import find_links
from spacy_topicseg.segmentation.cohesion.lists import list_features
from spacy_topicseg.segmentation.cohesion.windows import Windows
from spacy_topicseg.segmentation.cohesion.wording import Vocabulary, n_columns
from spacy_topicseg.segmentation.method import Cuts
from spacy_topicseg.text.background import shipped_background
from spacy_topicseg.text.unit_terms import UnitTerms
from spacy_topicseg.training import boundaries, samples


def windows_of(*sizes):
    return Windows.of(np.concatenate([np.arange(size) == 0 for size in sizes]))


def states_of(opens):
    states = []
    for is_open in opens:
        states.append(0 if is_open else min(states[-1] + 1, N_STATES - 1))
    return states


def odds_of_splits(scores):
    splits = [(1, *rest) for rest in product([0, 1], repeat=len(scores) - 1)]
    odds = np.exp([scores[np.arange(len(scores)), states_of(split)].sum() for split in splits])
    return splits, odds / odds.sum()


@given(st.integers(0, 10**6), st.lists(st.integers(1, 7), min_size=1, max_size=4))
def test_chances_match_a_sum_over_all_splits(seed, sizes):
    rng = np.random.default_rng(seed)
    documents = [rng.normal(size=(n, N_STATES)) * 3 for n in sizes]
    expected = [probabilities @ np.array(splits) for splits, probabilities in map(odds_of_splits, documents)]
    found = state_probabilities(np.concatenate(documents), windows_of(*sizes))
    assert found[:, 0] == pytest.approx(np.concatenate(expected))


def test_chances_survive_extreme_scores():
    scores = np.random.default_rng(0).normal(size=(3000, N_STATES)) * 100
    assert state_probabilities(scores, windows_of(3000)).sum(axis=1) == pytest.approx(1)


@given(st.integers(0, 10**6), st.lists(st.integers(1, 20), min_size=1, max_size=3))
def test_a_unit_is_compared_with_the_sum_of_its_topic(seed, sizes):
    windows, n = windows_of(*sizes), sum(sizes)
    vectors = np.random.default_rng(seed).normal(size=(n, 4))
    cells = features._cells(windows, np.zeros((n, 6, 21)), np.ones((n, 6)), vectors, np.zeros(n))
    for unit, state in product(range(n), range(N_STATES)):
        topic, own = vectors[unit - min(state, windows.behind[unit]) : unit].sum(axis=0), vectors[unit]
        expected = topic @ own / np.sqrt((topic @ topic) * (own @ own) + 0.01)
        assert abs(cells[unit, state, features.CELL_SCHEMA.index["cosine to topic"]] - expected) < 1e-4


def random_case(seed, sizes):
    """Return a small network with every kind of layer, and examples for it."""
    rng, vocabulary = np.random.default_rng(seed), Vocabulary(np.arange(2), np.zeros(0), np.zeros(0))
    batch = [
        boundaries.Example(
            Features(
                rng.normal(size=(n, 3)),
                rng.normal(size=(n, N_STATES, 2)),
                csr_array(rng.random((n, n_columns(vocabulary.common)), dtype=np.float32).round()),
            ),
            np.arange(n) == 2,
        )
        for n in sizes
    ]
    return boundaries.new_network(batch, 4, [1, 2], vocabulary, seed), batch


def joined(batch):
    units, cells, words = zip(*(each.features for each in batch))
    return Features(np.concatenate(units), np.concatenate(cells), vstack(words, format="csr"))


def test_the_gradient_matches_finite_differences():
    (network, batch), rng = random_case(0, (3, 5)), np.random.default_rng(1)

    def loss(parameters):
        total, model = 0, replace(network, parameters=parameters).model(np.float64)
        for each in batch:
            scores = model.predict(network.inputs(each.features, np.array([len(each.opens)]), np.float64))
            splits, probabilities = odds_of_splits(scores[:, :-1])
            holds_one = np.isin(np.arange(len(scores)), [2, 3])  # Both windows are two gaps wide.
            total += 2 * np.logaddexp(0, np.where(holds_one, -1, 1) * scores[:, -1]).sum()
            total -= np.log(probabilities[splits.index((1, *each.opens[1:]))])
        return total

    trainer = boundaries.Trainer(network, boundaries.Schedule(1, 0, 0, noise=0, word_dropout=0))
    trainer.update(batch)
    for name, value in network.parameters.items():
        layer, key = name.split(".")
        step = 1e-6 * rng.normal(size=value.shape)
        change = loss(network.parameters | {name: value + step}) - loss(network.parameters)
        assert change == pytest.approx(
            (trainer.model.get_ref(layer).get_grad(key) * step).sum(), rel=0.01, abs=1e-11
        ), name


@given(st.integers(0, 100), st.lists(st.integers(2, 12), min_size=1, max_size=4))
def test_scores_depend_on_neither_batch_nor_block(seed, sizes):
    network, batch = random_case(seed, sizes)
    alone = np.concatenate([network.scores(each.features, windows_of(len(each.opens))) for each in batch])
    with mock.patch.object(network_module, "_BLOCK", 1):
        assert network.scores(joined(batch), windows_of(*sizes)) == pytest.approx(alone, abs=1e-6)


@given(st.integers(0, 10**6), st.integers(2, 9))
def test_split_probabilities_expect_the_right_number_of_cuts(seed, n):
    vectors = np.random.default_rng(seed).normal(size=(n, 3))
    sums = np.pad((vectors @ vectors.T).cumsum(0).cumsum(1), (1, 0))
    nearness = context._nearness(10 * np.arange(n + 1))
    found = context._split_probabilities(sums, np.vecdot(vectors, vectors), nearness)
    assert found.sum(axis=0) == pytest.approx([(count - 1) * (count <= n) for count in context._COUNTS])
    assert found.max() <= 1 + 1e-9


def test_the_wider_context_finds_the_joins_in_any_block(layout_of, subjects, monkeypatch):
    layout = layout_of("\n\n".join([p for subject in subjects("en") for p in subject * 3] * 4), "en")
    monkeypatch.setattr(context, "_BLOCK", 20)
    monkeypatch.setattr(context, "_MARGIN", 12)
    firsts = layout.sentences.opens_paragraph.nonzero()[0]
    table = context.context_features(layout, firsts, shipped_background(), [np.zeros((108, 64))] * 2)
    cosines = table[:, context.CONTEXT_SCHEMA.index["terms across 100 words"]]
    assert set(cosines[1:].argsort()[:11] + 1) == set(range(9, 108, 9))


def test_a_section_with_an_unsure_place_is_taken_once():
    probability = np.zeros(60)
    probability[28:33] = 0.15, 0.2, 0.3, 0.2, 0.1
    in_window = np.convolve(probability, np.ones(15), "same")
    assert likely_sections(probability, in_window, windows_of(60), np.ones(60)).nonzero()[0].tolist() == [30]
    assert not likely_sections(probability / 4, in_window / 4, windows_of(60), np.ones(60)).any()


@given(
    st.lists(
        st.sets(st.sampled_from(["oil", "gas", "rig", "sea", "tar"]), min_size=1), min_size=2, max_size=25
    )
)
def test_overlap_counts_the_terms_on_both_sides(layout_of, units):
    layout = layout_of("\n\n".join(" ".join(sorted(unit)) + "." for unit in units), "en")
    windows = windows_of(len(units))
    links = find_links(UnitTerms.of(layout, layout.sentences.start), shipped_background().blank, windows)
    found = features._overlaps(windows, links.back, links.back.sum(axis=2))
    for column, (before, after) in enumerate(features._WINDOWS):
        for gap in range(1, len(units)):
            left, right = units[max(0, gap - before) : gap], units[gap : gap + after]
            sizes = (sum(map(len, left)) + 0.5) * (sum(map(len, right)) + 0.5)
            shared = len(set().union(*left) & set().union(*right))
            assert found[gap, column] == pytest.approx((shared / sizes**0.5) ** 0.5, abs=1e-5)


def test_blocks_give_the_same_features_as_the_whole(layout_of, subjects, monkeypatch):
    layout = layout_of("\n\n".join([p for subject in subjects("en") for p in subject] * 40), "en")
    arguments = layout, np.arange(len(layout.sentences)), shipped_background(), np.zeros((1000, 4))
    whole = features.describe(*arguments)
    monkeypatch.setattr(windows_module, "_BLOCK", 150)
    for ours, expected in zip(features.describe(*arguments)[:2], whole):
        assert np.abs(ours - expected).max() < 1e-3


def test_blocks_give_the_same_topics_as_the_whole(pipeline, subjects, monkeypatch):
    segmenter, text = (
        pipeline("en").get_pipe("paragraph_segmenter"),
        "\n\n".join([p for subject in subjects("en") for p in subject] * 40),
    )
    whole = segmenter(pipeline("en").make_doc(text))
    monkeypatch.setattr(windows_module, "_BLOCK", 110)
    in_blocks = segmenter(pipeline("en").make_doc(text))
    assert in_blocks.spans["topics"].attrs == whole.spans["topics"].attrs


def test_a_boundary_with_an_unsure_place_is_taken_once():
    probability = np.array([1, 0, 0, 0, 0.45, 0.4, 0, 0, 0, 0.3, 0, 0, 0])
    assert likely_boundaries(probability, windows_of(13), 2).nonzero()[0].tolist() == [4]


def test_the_inside_of_a_list(layout_of):
    layout = layout_of("有三点。\n（一）增收。\n说明如下。\n（２）节支。\n（二）节支。\n总之如此。")
    assert list_features(layout, np.arange(6), windows_of(6))[:, 2].tolist() == [0, 0, 1, 1, 1, 0]


def test_with_full_evenness_a_document_counts_by_the_inverse_of_its_segments():
    network, (example,) = random_case(0, (5,))
    gradients = []
    for evenness in (0, 1):
        trainer = boundaries.Trainer(network, boundaries.Schedule(1, 0, 0, 0, 0, evenness=evenness))
        trainer.update([example])
        gradients.append(trainer.model.get_ref("first").get_grad("W"))
    assert gradients[1] == pytest.approx(gradients[0] * boundaries._USUAL_SEGMENTS / 2, abs=1e-5)


@given(st.integers(0, 10**6), st.lists(st.integers(1, 6), min_size=1, max_size=6), st.integers(1, 5))
def test_altered_documents_keep_their_boundaries(seed, sizes, longest):
    segments = [[f"Part {part} has line {n}." for n in range(size)] for part, size in enumerate(sizes)]
    document, rng = samples.Segmented("a", segments), random.Random(seed)
    shorter = samples.abridged(document, rng).segments
    parts = [int(each[0].split()[1]) for each in shorter]
    assert parts == sorted(set(parts)) != []
    assert shorter == [segments[part][: len(each)] for part, each in zip(parts, shorter)]
    regrouped = samples.reparagraphed(document, rng, longest).segments
    assert list(map(" ".join, regrouped)) == list(map(" ".join, segments))
    assert max(text.count(".") for each in regrouped for text in each) <= longest


def test_a_long_topic_is_cut_as_it_would_be_alone(layout_of, subjects, monkeypatch):
    monkeypatch.setattr(method, "LONG_TOPIC", 150)
    first, *rest = subjects("en")
    layout, alone = (
        layout_of("\n\n".join(each), "en") for each in (first[:2] + rest[0] + rest[1], rest[0] + rest[1])
    )
    cohesion, firsts = method.shipped_cohesion(), layout.sentences.opens_paragraph.nonzero()[0]
    is_given = np.isin(np.arange(len(firsts)), [0, 2])
    cuts = cohesion._cut_long(layout, Cuts(firsts, is_given * 1.0, is_given), shipped_background())
    expected = cohesion(alone, alone.sentences.opens_paragraph, "section")
    assert cuts.confidence == pytest.approx([1, 0, 1, *0.9 * expected.confidence[1:]], abs=1e-6)
    assert cuts.chosen.tolist() == [True, False, True, *expected.chosen[1:]]


@given(st.integers(0, 10**6), st.integers(1, 8))
def test_kernels_are_those_of_units_less_their_share_of_the_whole(seed, n):
    rng = np.random.default_rng(seed)
    terms, meaning, size = rng.random((n, 5)), rng.normal(size=(n, 3)), rng.integers(1, 50, n)
    scaled = meaning * np.sqrt(size / ((meaning**2).sum(axis=1) + 1))[:, None]
    centred = [each - np.outer(size / size.sum(), each.sum(axis=0)) for each in (terms, scaled)]
    for (sums, squares), units in zip(
        context._kernels(terms @ terms.T, [meaning], size), [terms, *centred], strict=True
    ):
        assert np.diff(np.diff(sums), axis=0) == pytest.approx(units @ units.T, abs=1e-9)
        assert squares == pytest.approx((units**2).sum(axis=1), abs=1e-9)
