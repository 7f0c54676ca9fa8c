"""Fit the shipped segmenter on top of the shipped background."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np
from boundary_samples import SHARES, Pool, news, section_pools, table_documents, topic_pools
from corpora import Corpora
from spacy.language import Language

import spacy_topicseg
from spacy_topicseg.doc.plain import plain_layout
from spacy_topicseg.lang.script import is_chinese
from spacy_topicseg.segmentation.cohesion.method import CUE_TARGETS, Cohesion
from spacy_topicseg.segmentation.cohesion.network import Network
from spacy_topicseg.segmentation.cohesion.wording import Vocabulary
from spacy_topicseg.text.background import Background, shipped_background
from spacy_topicseg.text.cues import CUE_BITS
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.training.background import passages_of, with_vectors
from spacy_topicseg.training.boundaries import Example, Schedule, fit_network, new_network
from spacy_topicseg.training.cohesion import (
    Tables,
    common_words,
    examples_of,
    fold_backgrounds,
    fold_cues,
    segment_layouts,
)
from spacy_topicseg.util.arrays import Array


class Design(NamedTuple):
    width: int
    dilations: tuple[int, ...]
    schedule: Schedule


TOPIC = Design(48, (1, 2), Schedule(epochs=5, rate=3e-3, decay=0.15, noise=0.2))
SECTION = Design(
    128,
    (1, 2, 4, 8, 16, 32),
    Schedule(epochs=6, rate=2.5e-3, decay=0.8, noise=0.5, word_dropout=0.8, dropout=0.15, evenness=0.3),
)
_COMMON_WORDS, _VECTOR_WIDTH = {"en": 2500, "zh": 1800}, 128


@cache
def _pipeline(lang: str) -> Language:
    return spacy_topicseg.load(lang)


def read(text: str) -> Layout:
    return plain_layout(_pipeline("zh" if is_chinese(text) else "en").tokenizer, [text])[0]


@dataclass
class FoldTables:
    """The tables without each fold. A text that is in the tables is described by those that lack it."""

    chinese_backgrounds: list[Background]
    cues: list[Array]

    @classmethod
    def fit(cls, corpora: Corpora) -> "FoldTables":
        documents = table_documents(corpora)
        cues = fold_cues(
            documents, read, np.zeros((2**CUE_BITS, len(CUE_TARGETS))), [True] * len(CUE_TARGETS)
        )
        return cls(
            fold_backgrounds([part for part in segment_layouts(documents, read) if part[1].is_chinese]), cues
        )

    @property
    def whole(self) -> Tables:
        return Tables(shipped_background(), np.mean(self.cues, axis=0))

    def examples(self, pools: Iterable[Pool], vocabulary: Vocabulary | None) -> Iterator[tuple[str, Example]]:
        """Yield each example after its kind of text."""
        whole = self.whole

        def without(layout: Layout, fold: int) -> Tables:
            return Tables(
                self.chinese_backgrounds[fold] if layout.is_chinese else whole.background, self.cues[fold]
            )

        for pool in pools:
            tables = without if pool.is_in_tables else lambda *_: whole
            yield from ((pool.kind, each) for each in examples_of(pool.samples, read, tables, vocabulary))


def fit_vocabulary(corpora: Corpora) -> Vocabulary:
    """Choose the common words, and fit the vectors. Neither sees where a section opens."""
    from encoder_vectors import encoder_vectors

    def openings(name: str) -> list[Layout]:
        return [read(" ".join(each.paragraphs)[:8000]) for each in corpora.sections(name)[:100]]

    common = [
        common_words((openings(name) for name in SHARES if name[:2] == lang), size)
        for lang, size in _COMMON_WORDS.items()
    ]
    # The textbooks are there as chapters too.
    pools = [*(corpora.sections(name) for name in SHARES if name != "en-sections-textbooks"), *news(corpora)]
    texts = ["\n\n".join(each.paragraphs) for pool in pools for each in pool]
    given = encoder_vectors((text for text in texts[::2] if not is_chinese(text)), _VECTOR_WIDTH, 4)
    passages: dict[bool, list] = {True: [], False: []}
    for layout in map(read, texts):
        if len(layout.words):
            passages[layout.is_chinese].append(passages_of(layout))
    local = with_vectors(shipped_background(), passages, given, _VECTOR_WIDTH, are_local=True)
    return Vocabulary(np.unique(np.concatenate(common)), local.terms, local.vectors)


def fit_design(design: Design, examples: Sequence[Example], vocabulary: Vocabulary | None) -> Network:
    np.random.seed(0)  # for thinc's dropout
    start = new_network(examples, design.width, design.dilations, vocabulary)
    return rounded(fit_network(examples, start, design.schedule))


def rounded(network: Network) -> Network:
    """Coarse steps compress well, and change no figure."""
    steps = {name: 256 if name == "words.E" else 2048 for name in network.parameters}
    parameters = {
        name: np.round(value * steps[name]) / steps[name] for name, value in network.parameters.items()
    }
    return replace(
        network, parameters={name: value.astype(np.float16) + 0 for name, value in parameters.items()}
    )


def fit_segmenter(corpora: Corpora) -> Cohesion:
    tables, networks = FoldTables.fit(corpora), {}
    for name, design, pools, vocabulary in (
        ("topic", TOPIC, topic_pools, None),
        ("section", SECTION, section_pools, fit_vocabulary(corpora)),
    ):
        networks[name] = fit_design(
            design, [each for _, each in tables.examples(pools(corpora), vocabulary)], vocabulary
        )
    return Cohesion(*tables.whole, networks)
