"""Describe each new sentence by how much of it the old collection holds, and where."""

import numpy as np

from ..text.background import shipped_background
from ..text.datelines import statement_starts
from ..text.days import day_mentions
from ..text.layout import Flag, Layout
from ..util.arrays import Array, after, before, classes, distinct, find, opens_run, sums_before
from ..util.features import Columns, Schema, prefixed
from .alignment import N_MATCHES, Alignment
from .counts import Old
from .revision import MATCH_SCHEMA
from .signature import signed_g2
from .statements import Kind, Statements, weights_of

_STOCK_WORDS = 20
_DEPTHS = (1, 2, N_MATCHES)
_CLOSEST = prefixed("closest:", MATCH_SCHEMA.names)
_BEST_OF = ("held words", "held pairs", "kept words", "kept pairs", "shared words")
_IN_CONTEXT = ("probes in 2", "local probes in 1", "seen probes", "seen 2-grams")
_CONTEXTS = ("document's", "collection's", "previous", "next", "similar sentences'")
_OF_SUBJECT = (
    *prefixed("closest:", ("added name", "dropped name", "replaced figures", "held words", "kept words")),
    *("revision", "unseen names", "unseen figures", "unseen weight"),
)
"""Beside a sentence that names nothing, these of its neighbours tell whether it is about another event."""
_BEFORE_IT, _OF_LEAD = prefixed("before it,", _OF_SUBJECT), prefixed("its lead's", _OF_SUBJECT)
NOVELTY_SCHEMA = Schema(
    (
        *_CLOSEST,
        *prefixed("most", _BEST_OF),
        "revision",
        *(f"{unit} in {depth}" for unit in ("words", "pairs", "probes", "local probes") for depth in _DEPTHS),
        *("unmatched weight", "unmatched figures", "unmatched names", "figures", "names"),
        *("seen probes", "seen local probes", "unseen weight", "old frequency", "old rate over new"),
        *("probes in other documents", "unseen probes in other documents"),
        *(
            "seen 1-grams",
            "seen 2-grams",
            "seen 3-grams",
            "seen plain words",
            "unseen names",
            "unseen figures",
        ),
        *("seen figure pairs", "unseen figure pairs"),
        *(f"{context} {name}" for context in _CONTEXTS for name in _IN_CONTEXT),
        *("length", "weight", "Han share", "rank", "relative rank", "has quote"),
        *(
            "G2",
            "rarity",
            "probes in own document",
            "opens paragraph",
            "relative day",
            "names its day",
            "names the day before",
        ),
        *("new documents", "old sentences", "indexed share"),
        *("is heading", "unread words of its headline", "share of its headline's unread words"),
        *("names nothing", "has the words of its match", "follows as its match does"),
        *_BEFORE_IT,
        *_OF_LEAD,
    )
)


def novelty_features(
    layout: Layout,
    statements: Statements,
    old: Old,
    times: Array,
    alignment: Alignment,
    frequency: Array,
    matches: Array,
    revision: Array,
) -> Array:
    """Return `(sentences, NOVELTY_SCHEMA)`.

    `frequency` is how many old sentences hold each word's probe. `matches` has the alignment's features, and
    `revision` the probability that each match is one.
    """
    n, sentence, document = len(statements), statements.sentence, statements.document
    weight, kind, size = weights_of(statements.codes), statements.codes[:, 0], np.diff(statements.edges)

    def total(values: Array) -> Array:
        return np.bincount(sentence, values, n)

    def most(values: Array) -> Array:
        table = np.zeros((N_MATCHES, n))
        table[alignment.rank, alignment.new] = values
        return table.max(axis=0)

    columns: Columns = {_CLOSEST: alignment.of_closest(matches, n), "revision": most(revision)}
    columns |= {f"most {name}": most(matches[:, MATCH_SCHEMA.index[name]]) for name in _BEST_OF}

    # A probe's local weight is low if it runs through the story, as its subject does.
    words = statements.probe.nonzero()[0]
    probe, column, own = (
        classes(statements.probe[words])[1],
        statements.is_han[words].astype(int),
        sentence[words],
    )
    in_new, in_old = np.bincount(distinct(probe << 32 | own) >> 32)[probe], frequency[words]
    is_echoed = np.bincount(distinct(probe << 32 | document[own]) >> 32)[probe] > 1
    probe_weight = weight[words, column]
    local_weight = probe_weight / np.sqrt(in_new + in_old)
    mass, local_mass = np.bincount(own, probe_weight, n) + 1, np.bincount(own, local_weight, n) + 1

    def share(values: Array) -> Array:
        return np.bincount(own, probe_weight * values, n) / mass

    def local_share(values: Array) -> Array:
        return np.bincount(own, local_weight * values, n) / local_mass

    table = np.zeros((N_MATCHES, *weight.shape), dtype=bool)
    table[alignment.rank[alignment.match], alignment.word] = alignment.is_held
    for depth in _DEPTHS:
        is_held = np.logical_or.reduce(table[:depth])
        for side, unit in enumerate(("words", "pairs")):
            columns[f"{unit} in {depth}"] = total(weight[:, side] * is_held[:, side]) / (
                total(weight[:, side]) + 1
            )
        columns[f"probes in {depth}"] = share(is_held[words, column])
        columns[f"local probes in {depth}"] = local_share(is_held[words, column])
    for name, bit in (("figures", Kind.FIGURE), ("names", Kind.NAME)):
        columns[name] = np.sqrt(total(kind & bit > 0))
        columns[f"unmatched {name}"] = np.sqrt(total((kind & bit > 0) & ~is_held[:, 0]))
    cell = classes(probe << 32 | document[own])[1]
    in_document = np.bincount(cell)[cell]
    day = np.nan_to_num((times - np.sort(times)[0]) / np.timedelta64(1, "D")).clip(max=30)
    n_indexed, rank = sum(len(part.index) for part in old.parts), sums_before(np.ones(n), document)
    columns |= {
        "unmatched weight": np.log1p(mass * share(~is_held[words, column])),
        "seen probes": share(in_old > 0),
        "seen local probes": local_share(in_old > 0),
        "unseen weight": np.log1p(mass * share(in_old == 0)),
        "old frequency": share(np.log1p(in_old.clip(max=50))),
        "old rate over new": share(
            np.log((in_old + 0.5) / (n_indexed + 5) * (n + 5) / (in_new + 0.5)).clip(-3, 3)
        ),
        "probes in other documents": share(is_echoed),
        "unseen probes in other documents": np.log1p(mass * share(is_echoed & (in_old == 0))),
        **_seen_ngrams(layout, old),
        **_headline_features(layout, old),
        "length": np.log(size),
        "weight": np.log(mass),
        "Han share": total(statements.is_han) / size,
        "rank": np.log1p(rank.clip(max=100)),
        "relative rank": rank / np.bincount(document)[document],
        "has quote": np.array(['"' in text or "“" in text for text in layout.sentence_texts]),
        "probes in own document": share(in_document > 1),
        "opens paragraph": layout.sentences.opens_paragraph,
        "relative day": (day / (day.max() + 0.5))[document],
        ("names its day", "names the day before"): day_mentions(layout, times).T,
        "new documents": np.log(min(12, document[-1] + 1)),
        "old sentences": np.log1p(min(5000, old.totals[4])),
        "indexed share": n_indexed / old.totals[4],
    }
    opens = layout.sentences.opens_document
    for name in _IN_CONTEXT:
        value = np.asarray(columns[name])
        others = (np.bincount(probe, value[own])[probe] - value[own]) / (np.bincount(probe)[probe] - 0.5)
        columns |= {
            f"document's {name}": (np.bincount(document, value * size) / np.bincount(document, size))[
                document
            ],
            f"collection's {name}": value @ size / size.sum(),
            f"previous {name}": np.where(opens, value, before(value)),
            f"next {name}": np.where(after(opens), value, after(value)),
            f"similar sentences' {name}": local_share(others),
        }
    match = alignment.of_closest(alignment.old, n, -2)
    return NOVELTY_SCHEMA.stack(n, columns | _subject_features(layout, columns, match))


def names_nothing(layout: Layout) -> Array:
    """Mark the sentences that take their subject from those before, as "The driver was unhurt." does."""
    words, sentences = layout.words, layout.sentences
    is_name = words.has(Flag.NAME) | (words.has(Flag.CAPITAL) & ~opens_run(words.sentence))
    return (layout.per_sentence(is_name) == 0) & (layout.n_words <= _STOCK_WORDS) & ~sentences.opens_document


def _subject_features(layout: Layout, columns: Columns, match: Array) -> Columns:
    """`match` is each sentence's closest old one."""
    named = columns | dict(zip(_CLOSEST, np.asarray(columns[_CLOSEST]).T))
    is_stock, rows = names_nothing(layout), np.arange(len(match))
    is_same = np.add(named["closest: added count"], named["closest: dropped count"]) == 0
    is_like = np.minimum(named["closest: held words"], named["closest: kept words"]) * is_stock
    values = np.array([named[name] for name in _OF_SUBJECT]).T
    firsts = layout.document_edges[:-1]
    lead = np.minimum((firsts + (layout.sentences.heading[firsts] > 0))[layout.document], rows)
    return {
        "names nothing": is_stock,
        "has the words of its match": is_same & (match >= 0) & is_stock,
        "follows as its match does": (match == before(match) + 1) * is_like,
        _BEFORE_IT: before(values) * is_like[:, None],
        _OF_LEAD: values[lead] * (is_like * (lead < rows))[:, None],
    }


def _headline_features(layout: Layout, old: Old) -> Columns:
    """A lead recaps the story, and so looks known. But it is as new as the headline that it repeats."""
    sentences, words, n = layout.sentences, layout.words, len(layout.sentences)
    is_headline = sentences.opens_document & (sentences.heading > 0) & ~after(sentences.opens_document)
    own = (is_headline[words.sentence] & words.has(Flag.CONTENT)).nonzero()[0]
    own = own[old.uses(words.term[own]) == 0]
    cells, lead = words.sentence << 32 | layout.vocabulary[1], words.sentence[own] + 1
    is_repeated = find(distinct(cells[before(is_headline)[words.sentence]]), cells[own] + (1 << 32))[1]
    repeated = np.bincount(lead, is_repeated, n)
    return {
        "is heading": sentences.heading > 0,
        "unread words of its headline": np.sqrt(repeated),
        "share of its headline's unread words": repeated / (np.bincount(lead, minlength=n) + 0.5),
    }


def _seen_ngrams(layout: Layout, old: Old) -> Columns:
    """Tell how much of each sentence the old collection holds anywhere."""
    words, n = layout.words, len(layout.sentences)
    is_stated = words.start >= statement_starts(layout)[words.sentence]  # Every post has the same hashtag.
    rarity = shipped_background().rarity(words.term) * words.has(Flag.CONTENT) * is_stated
    is_seen = {size: old.uses(grams.key) > 0 for size, grams in layout.ngrams.items()}
    columns: Columns = {}
    for size, grams in layout.ngrams.items():
        weight, sentence = (
            (sum(rarity[grams.word + step] for step in range(size)) + 0.3) * is_stated[grams.word],
            words.sentence[grams.word],
        )
        columns[f"seen {size}-grams"] = np.bincount(sentence, weight * is_seen[size], n) / (
            np.bincount(sentence, weight, n) + 1
        )
    is_name, is_figure, first = (
        words.has(Flag.NAME | Flag.CAPITAL),
        words.has(Flag.FIGURE) & is_stated,
        layout.ngrams[2].word,
    )
    with_figure, plain = is_figure[first] | is_figure[first + 1], rarity * ~is_name
    terms, index = layout.vocabulary
    g2 = signed_g2(old.uses(terms), old.totals[1], np.bincount(index), len(words))
    is_content = words.has(Flag.CONTENT)
    n_content = layout.per_sentence(is_content) + 1
    return columns | {
        "G2": layout.per_sentence(np.log1p(g2.clip(0, 200))[index] * is_content) / n_content,
        "rarity": layout.per_sentence(rarity) / n_content,
        "seen plain words": layout.per_sentence(plain * is_seen[1]) / (layout.per_sentence(plain) + 1),
        "unseen names": np.sqrt(layout.per_sentence(is_name & (rarity > 0) & ~is_seen[1])),
        "unseen figures": np.sqrt(layout.per_sentence(is_figure & ~is_seen[1])),
        "seen figure pairs": np.sqrt(np.bincount(words.sentence[first], with_figure & is_seen[2], n)),
        "unseen figure pairs": np.sqrt(np.bincount(words.sentence[first], with_figure & ~is_seen[2], n)),
    }
