"""Describe each sentence for the reading model: alone, beside its echoes, and in its document."""

import numpy as np
from scipy.special import logit

from ...novelty.model import CHANGED
from ...text.layout import Flag, Layout
from ...text.vectors import entries
from ...util.arrays import Array, after, before, classes, distinct, find, group_maxima, sums_before
from ...util.features import Columns, Schema, prefixed
from ..candidates.meaning import MEANING_FEATURES, chinese_meanings
from ..candidates.surface import SURFACE_SCHEMA, surface_features, vectors_of
from ..ilp.concepts import Concepts
from ..task import Task
from .model import Evidence
from .repeats import Pairs
from .sentence_features import PLAIN_FEATURES
from .subject import SUBJECT_FEATURES, subject_features
from .terms import Terms

OUTPUTS = ("importance", "off topic", "dependent", "known")
_ECHOED = ("anything", "earliness", "salience", "novelty")
_RATED = (
    "salience",
    "concept density",
    "unseen concept density",
    "unseen concepts",
    "novel centrality",
    "novel lead centrality",
    "novel support",
)
_BY_DOCUMENT = (
    "novelty",
    "salience",
    "novel support",
    "novel centrality",
    "word old share",
    "word documents",
    "lead centrality",
)
_AROUND = (
    "junk",
    "novelty",
    "salience",
    "novel centrality",
    "word documents",
    "word unseen",
    "has quote",
    *prefixed("cue for", ("importance", "dependent")),
)
_STANDARDIZED = (*_BY_DOCUMENT, "cue for importance", "unseen concepts", "word unseen", "document centrality")
_BORROWED = tuple(
    name for name in PLAIN_FEATURES if name not in ("collection words", "has old", "in first document")
)
READING_SCHEMA = Schema(
    (
        *prefixed("surface", SURFACE_SCHEMA.names),
        *_BORROWED,
        *prefixed("cue for", OUTPUTS),
        *(
            "novelty",
            "novelty odds",
            "is changed",
            "previous novelty",
            "novel words before",
            "earliness among novel",
        ),
        *_RATED,
        *prefixed("relative to best", _RATED),
        *prefixed("echoed by", _ECHOED),
        *("closest echo", "echoes in document", "echoed in share of documents", "said earlier in document"),
        *prefixed("document's", _BY_DOCUMENT),
        *prefixed("document's rank in", _BY_DOCUMENT),
        *("junk", "has old", "collection words", "is under a headline", "share of its headline"),
        *prefixed("before it,", _AROUND),
        *prefixed("after it,", _AROUND),
        *prefixed("for its document,", _STANDARDIZED),
        *SUBJECT_FEATURES,
        *MEANING_FEATURES,
    )
)


def reading_features(
    evidence: Evidence, concepts: Concepts, salience: Array, pairs: Pairs, sameness: Array, cues: Array
) -> Array:
    """Return `(sentences, READING_SCHEMA)`. `cues` is `(sentences, OUTPUTS)`."""
    task, layout = evidence.task, evidence.task.layout
    n, document, novelty = len(salience), layout.document, task.verdicts.novelty
    size, earliness = task.size + 5, np.asarray(evidence.sentences["earliness"])
    unseen = concepts.cover @ (concepts.weight * (evidence.terms.old_share == 0))
    novel_before = sums_before(novelty * task.size, document)

    # Each other document echoes a sentence by its closest one.
    own, other, same = (
        np.append(pairs.first, pairs.second),
        np.append(pairs.second, pairs.first),
        np.tile(sameness, 2),
    )
    is_apart = document[own] != document[other]
    cells, cell = classes(own << 32 | document[other])

    def echoed(values: Array) -> Array:
        best = group_maxima(cell, same * is_apart * values[other], len(cells))
        return np.bincount(cells >> 32, best, n)

    vectors, closest = vectors_of(layout), group_maxima(own, same * is_apart, n)
    rows, terms, weight = entries(vectors)
    is_unseen = evidence.terms.old_share[terms] == 0

    def centrality(mass: Array) -> Array:
        """Return the cosine with the other sentences, weighted by `mass`; unseen words count most."""
        own_weight = weight * np.where(is_unseen, 1, 0.5)
        centre = np.bincount(terms, own_weight * mass[rows])
        return np.bincount(rows, own_weight * (centre[terms] - own_weight * mass[rows]), n) / (
            np.linalg.norm(centre) + 1e-9
        )

    rated = {
        "salience": salience,
        "concept density": concepts.cover @ concepts.weight / size,
        "unseen concept density": unseen / size,
        "unseen concepts": unseen,
        "novel centrality": centrality(novelty**2),
        "novel lead centrality": centrality(novelty**2 * np.exp(-novel_before / 60)),
        "novel support": novelty * echoed(novelty * (0.3 + earliness)),
    }
    echoes = dict(zip(_ECHOED, map(echoed, (np.ones(n), earliness, salience / salience.max(), novelty))))
    columns: Columns = {
        prefixed("surface", SURFACE_SCHEMA.names): surface_features(layout),
        **{name: evidence.sentences[name] for name in (*_BORROWED, "has old", "collection words")},
        **dict(zip(prefixed("cue for", OUTPUTS), cues.T)),
        "junk": task.junk,
        **_headline_features(task, evidence.terms),
        **subject_features(task, evidence.terms),
        MEANING_FEATURES: chinese_meanings(layout),
        "novelty": novelty,
        "novelty odds": logit(novelty.clip(0.02, 0.995)),
        "is changed": task.verdicts.status == CHANGED,
        "previous novelty": np.where(layout.sentences.opens_document, 1, before(novelty)),
        "novel words before": np.log1p(novel_before.clip(max=1000)),
        "earliness among novel": np.exp(-novel_before / 40) * novelty,
        **{name: np.sqrt(np.maximum(value, 0)) for name, value in rated.items()},
        **{
            f"relative to best {name}": value / ((value * novelty).max() + 1e-9) * novelty
            for name, value in rated.items()
        },
        **{f"echoed by {name}": np.log1p(value) for name, value in echoes.items()},
        "closest echo": closest,
        "echoes in document": np.log1p(np.bincount(own, same * ~is_apart, n)),
        "echoed in share of documents": echoes["anything"] / max(1, min(12, document[-1])),
        "said earlier in document": np.bincount(own, same * ~is_apart * (other < own), n).clip(max=1),
    }
    return READING_SCHEMA.stack(n, columns | _in_context(layout, columns, 0.2 + earliness))


def _headline_features(task: Task, terms: Terms) -> Columns:
    """A headline, or a title, says what its writer thought mattered most."""
    layout, words = task.layout, task.layout.words
    is_headline = (layout.sentences.heading > 0) & (task.offset == 0)
    word = words.has(Flag.CONTENT).nonzero()[0]
    uses = distinct(words.sentence[word] << 32 | terms.of_word[word])
    sentence, term = uses >> 32, uses & 0xFFFFFFFF
    cells = layout.document[sentence] << 32 | term
    headed = distinct(cells[is_headline[sentence]])
    total = np.bincount(headed >> 32, terms.rarity[headed & 0xFFFFFFFF], layout.document[-1] + 1)
    held = np.bincount(sentence, terms.rarity[term] * find(headed, cells)[1], len(is_headline))
    return {
        "is under a headline": before(is_headline) & ~is_headline & ~layout.sentences.opens_document,
        "share of its headline": held / (total[layout.document] + 4),
    }


def _in_context(layout: Layout, columns: Columns, weight: Array) -> Columns:
    """Set a sentence's features beside those of its neighbours, and of its document."""
    document, opens, firsts = layout.document, layout.sentences.opens_document, layout.document_edges[:-1]
    around, own, raw = (
        np.array([columns[name] for name in names]).T for names in (_AROUND, _BY_DOCUMENT, _STANDARDIZED)
    )

    def means(values: Array, weights: Array) -> Array:
        sums = np.add.reduceat(values * weights[:, None], firsts)
        return (sums / np.add.reduceat(weights, firsts)[:, None])[document]

    early, even = means(own, weight), np.ones(len(document))
    centred = raw - means(raw, even)
    return {
        prefixed("before it,", _AROUND): np.where(opens[:, None], around, before(around)),
        prefixed("after it,", _AROUND): np.where(after(opens)[:, None], around, after(around)),
        prefixed("document's", _BY_DOCUMENT): early,
        prefixed("document's rank in", _BY_DOCUMENT): early / (early.max(axis=0) + 1e-9),
        prefixed("for its document,", _STANDARDIZED): centred / (np.sqrt(means(centred**2, even)) + 0.02),
    }
