"""Fit the default segmenter: first its tables, then a network for each granularity."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse import vstack

from ..errors import InputError
from ..segmentation.cohesion.features import Features
from ..segmentation.cohesion.method import CUE_TARGETS, Cohesion, unit_features, unit_starts
from ..segmentation.split import default_places
from ..text.background import Background
from ..text.cues import CUE_BITS, cue_features
from ..text.layout import Layout
from ..util.arrays import Array, find
from .background import fit_background
from .boundaries import Example, fit_network
from .cues import fit_cues
from .samples import N_FOLDS, Sample, Segmented, as_sample, joined_articles, varied_documents

Reader = Callable[[str], Layout]
_SCHEDULES: dict[str, dict[str, Any]] = {
    "topic": {"epochs": 10, "noise": 0.3, "decay": 0.3},
    "section": {"epochs": 7, "noise": 0.45, "decay": 0.4},
}
_BLANK_EVERY = 14
"""One sample in so many is seen with no tables, as text of a third language will be."""


def fit_segmenter(
    documents: Sequence[Segmented],
    samples: Mapping[str, Iterable[Sample]],
    read: Reader,
    base: Cohesion | None = None,
    vectors: Mapping[int, Array] | None = None,
) -> Cohesion:
    """Fit the tables on `documents`, and a network on the `samples` of each granularity.

    With a `base`, go on from its weights, and keep its background if that knows the documents' language.
    Tables are also fitted without each fold. The networks learn from those, and so learn how far to
    trust the tables on text that is new to them.
    """
    unique = {id(document): document for document in documents}.values()
    parts = [(each.fold, read("\n\n".join(segment))) for each in unique for segment in each.segments]
    if base and 2 * sum(base.background.suited_to(layout).is_blank for _, layout in parts) < len(parts):
        background, backgrounds = base.background, [base.background] * N_FOLDS
    else:
        background, *backgrounds = (
            fit_background([layout for fold, layout in parts if fold != left_out], vectors)
            for left_out in (None, *range(N_FOLDS))
        )
    del parts
    start = base.cue_weights if base else np.zeros((2**CUE_BITS, len(CUE_TARGETS)))
    cues = _cues_without_each_fold(
        documents, read, start, [target.split()[1] in samples for target in CUE_TARGETS]
    )
    networks = dict(base.networks) if base else {}
    for granularity, own in samples.items():
        examples = list(_examples(own, read, backgrounds, cues))
        if not any(example.opens.any() for example in examples):
            raise InputError("there is no boundary between two paragraphs or sentences to learn from")
        networks[granularity] = fit_network(examples, networks.get(granularity), **_SCHEDULES[granularity])
    return Cohesion(background, np.mean(cues, axis=0), networks, bool(base and base.has_version_1_terms))


def refit_cohesion(
    documents: Sequence[Segmented], granularity: str, read: Reader, base: Cohesion
) -> Cohesion:
    """Adapt one granularity of `base` to a user's documents."""
    rng, n = random.Random(0), min(4 * len(documents) + 200, 20_000)
    samples = [as_sample(each.segments, each.fold) for each in documents] + list(
        varied_documents(documents, n, rng)
    )
    if granularity == "topic":
        documents = [Segmented(each.id, [segment]) for each in documents for segment in each.segments]
        samples += joined_articles(documents, n, rng)
    return fit_segmenter(documents, {granularity: samples}, read, base)


def _cues_without_each_fold(
    documents: Iterable[Segmented], read: Reader, start: Array, wanted: list[bool]
) -> list[Array]:
    matrices, tables = [], []
    for document in documents:
        sample = as_sample(document.segments, document.fold)
        layout = read(sample.text)
        n = len(layout.sentences)
        opens = np.bincount(layout.sentences.start.searchsorted(sample.starts), minlength=n + 1) > 0
        index, paragraph = np.arange(n), layout.sentences.opens_paragraph
        labels = [index == 0, index == n - 1, opens[:-1] & (index > 0), opens[1:]]
        # Most sentences are inside a paragraph and open nothing; a third of them teach enough.
        sides = [paragraph | (index % 3 == 0), np.append(paragraph[1:], True) | (index % 3 == 0)]
        has_sections = len(document.segments) > 1
        counted = [*sides, sides[0] & has_sections & (index > 0), sides[1] & has_sections & (index < n - 1)]
        matrices.append(cue_features(layout).tocsr())
        tables.append(np.column_stack([*labels, *counted, np.full(n, document.fold)]).astype(np.int8))
    features, table = vstack(matrices, format="csr"), np.concatenate(tables)
    targets, usable = table[:, :4].astype(np.float32), (table[:, 4:8] > 0) & wanted
    return [fit_cues(features, targets, usable & (table[:, 8:] != fold), start) for fold in range(N_FOLDS)]


def _examples(
    samples: Iterable[Sample], read: Reader, backgrounds: Sequence[Background], cues_by_fold: Sequence[Array]
) -> Iterator[Example]:
    """Describe each sample. One with a boundary inside a unit cannot be got right, and is left out."""
    for index, sample in enumerate(samples, 1):
        layout = read(sample.text)
        if not len(layout.words):
            continue
        firsts = unit_starts(layout, default_places(layout))
        units, found = find(layout.sentences.start[firsts], np.array(sample.starts[1:], dtype=np.int64))
        if found.all() and len(firsts) > 1:
            background = backgrounds[sample.fold]
            tables = background.suited_to(layout) if index % _BLANK_EVERY else background.blank
            features = unit_features(layout, firsts, tables, cues_by_fold[sample.fold])
            compact = Features(*(array.astype(np.float16) for array in features))
            yield Example(compact, np.bincount(units, minlength=len(firsts)) > 0)
