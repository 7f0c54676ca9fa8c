"""Describe how each sentence looks and where it stands, which tells junk and what cannot stand alone."""

import re
import unicodedata
from functools import cache

import numpy as np

from ...lang.script import CLOSERS, STOPS
from ...text.cues import cue_features
from ...text.headings import MARKED, PLAIN
from ...text.layout import Flag, Layout
from ...text.memo import per_layout
from ...text.vectors import entries, sentence_vectors
from ...util.arrays import Array, after, before, classes, distinct, first_uses, opens_run, sums_before
from ...util.features import Columns, Schema, prefixed

_MARKS = {
    "stop": f".{STOPS[0]}",
    "question": "?？",
    "cry": "!！",
    "colon": ":：;；",
    "comma": ",，、",
    "quote": '"“”「」',
    "bracket": "()（）[]【】",
    "site mark": "|｜/@#>＞©_",
    "dash": "-—–…",
}
_KINDS = (*_MARKS, "symbol", "digit", "small letter", "capital")
_SHARES = {
    "content": Flag.CONTENT,
    "capitals": Flag.CAPITAL,
    "names": Flag.NAME,
    "figures": Flag.FIGURE,
    "Han": Flag.HAN,
}
_AROUND = ("is closed", "words", "ends in colon", "is heading")
SURFACE_SCHEMA = Schema(
    (
        *prefixed("has", _KINDS[:-2]),
        *prefixed("starts with", ("quote", "bracket", "digit", "small letter", "site mark")),
        *prefixed("ends in", ("question", "cry", "colon", "quote", "bracket", "dash", "figure")),
        "letter in brackets",
        *prefixed("share of", (*_SHARES, "capital letters", "pauses")),
        *(
            "words",
            "is closed",
            "odd quotes",
            "starts in a quotation",
            "leans back",
            "is heading",
            "is marked",
        ),
        *(
            "opens paragraph",
            "is paragraph",
            "after a dateline",
            "is first",
            "rank",
            "rank from end",
            "relative rank",
        ),
        *("document is flat", "document is closed", "document sentences", "documents"),
        *("other copies", "cosine to document", "shared with document", "shared with others"),
        *("words said before", "first name said before", "new names"),
        *(f"{side} {name}" for side in ("previous", "next") for name in _AROUND),
    )
)
cues_of = per_layout(cue_features)
vectors_of = per_layout(sentence_vectors)


@cache
def _kind_of_code() -> Array:
    """Return `(65536,)`: each character's place in `_KINDS`, or one past them.

    Emoji are clipped to the last.
    """
    table = np.full(2**16, len(_KINDS), dtype=np.int64)
    by_category = {"So": "symbol", "Nd": "digit", "Ll": "small letter", "Lu": "capital"}
    for code in (*range(0x530), *range(0x2100, 0x2C00), *range(0xFF00, 0xFFFE)):
        if kind := by_category.get(unicodedata.category(chr(code))):
            table[code] = _KINDS.index(kind)
    for kind, marks in _MARKS.items():
        table[list(map(ord, marks))] = _KINDS.index(kind)
    table[-1] = _KINDS.index("symbol")
    return table


@per_layout
def leans_back(layout: Layout) -> Array:
    """Mark the sentences that plainly refer to the one before, as "He denied it." does."""
    match = re.compile(layout.rules.leans_back, re.DOTALL).match
    return np.array(
        [match(" ".join(text[:400].split())) is not None for text in layout.plain_texts], dtype=bool
    )


@per_layout
def first_copies(layout: Layout) -> Array:
    """Return for each sentence the first one that has the same words and the same last mark."""
    firsts: dict[str, int] = {}
    keys = ("".join(text.casefold().split()).rstrip(".。") for text in layout.plain_texts)
    return np.array([firsts.setdefault(key, index) for index, key in enumerate(keys)], dtype=np.int64)


@per_layout
def surface_features(layout: Layout) -> Array:
    """Return `(sentences, SURFACE_SCHEMA)`."""
    sentences, words, document, n = layout.sentences, layout.words, layout.document, len(layout.sentences)
    size, is_heading = layout.n_words, sentences.heading > 0
    rank, n_sentences = sums_before(~is_heading, document), np.bincount(document)[document]
    to_end, is_paragraph_end = (
        n_sentences - 1 - sums_before(np.ones(n), document),
        after(sentences.opens_paragraph),
    )
    columns = _marks(layout)
    columns |= {
        f"share of {name}": layout.per_sentence(words.has(flag)) / (size + 1)
        for name, flag in _SHARES.items()
    }
    copies = np.bincount(distinct(first_copies(layout) << 32 | document) >> 32, minlength=n)[
        first_copies(layout)
    ]
    columns |= {
        "share of pauses": layout.per_sentence(words.opens_phrase) / (size + 1),
        "words": np.log1p(size.clip(max=100)),
        "leans back": leans_back(layout),
        "is heading": sentences.heading == PLAIN,
        "is marked": sentences.heading == MARKED,
        "opens paragraph": sentences.opens_paragraph,
        "is paragraph": sentences.opens_paragraph & is_paragraph_end,
        "after a dateline": before(is_heading) & ~sentences.opens_paragraph,
        "is first": rank == 0,
        "rank": np.log1p(rank.clip(max=60)),
        "rank from end": np.log1p(to_end.clip(max=60)),
        "relative rank": rank / n_sentences,
        "document is flat": (np.bincount(document, sentences.opens_paragraph) == 1)[document],
        "document is closed": layout.document_mean(np.asarray(columns["is closed"])),
        "document sentences": np.log(n_sentences.clip(max=100)),
        "documents": np.log(min(12, document[-1] + 1)),
        "other copies": np.log(copies.clip(max=5)),
        **_ties(layout),
    }
    for name in _AROUND:
        value = np.asarray(columns[name])
        columns[f"previous {name}"] = np.where(sentences.opens_document, value, before(value))
        columns[f"next {name}"] = np.where(to_end == 0, value, after(value))
    return SURFACE_SCHEMA.stack(n, columns)


def _marks(layout: Layout) -> Columns:
    sentences, n, width = layout.sentences, len(layout.sentences), len(_KINDS) + 1
    kinds = _kind_of_code().take(np.frombuffer(layout.text.encode("utf-32-le"), "<u4"), mode="clip")
    row = np.arange(n).repeat(np.diff(sentences.start, append=len(kinds)))
    counts = dict(
        zip(
            _KINDS,
            np.bincount(row * width + kinds[sentences.start[0] :], minlength=n * width).reshape(n, width).T,
        )
    )
    own = kinds[sentences.start[0] :]
    is_bracket = own == _KINDS.index("bracket")
    first, last = kinds[sentences.start], kinds[sentences.end - 1]
    bare = sentences.start + [len(text.rstrip(CLOSERS + "*_` ")) for text in layout.sentence_texts]
    mark = kinds[np.maximum(bare - 1, sentences.start)]
    return {
        **{f"has {kind}": np.sqrt(counts[kind].clip(max=4)) for kind in _KINDS[:-2]},
        **{
            f"starts with {kind}": first == _KINDS.index(kind)
            for kind in ("quote", "bracket", "digit", "small letter", "site mark")
        },
        **{f"ends in {kind}": mark == _KINDS.index(kind) for kind in ("question", "cry", "colon", "dash")},
        **{f"ends in {kind}": last == _KINDS.index(kind) for kind in ("quote", "bracket")},
        "share of capital letters": counts["capital"] / (counts["capital"] + counts["small letter"] + 4),
        "ends in figure": kinds[np.maximum(bare - 2, sentences.start)] == _KINDS.index("digit"),
        "letter in brackets": np.bincount(
            row[(is_bracket[:-2] & is_bracket[2:] & (own[1:-1] == _KINDS.index("capital"))).nonzero()[0]],
            minlength=n,
        )
        > 0,
        "is closed": mark <= _KINDS.index("cry"),
        "odd quotes": counts["quote"] % 2,
        "starts in a quotation": sums_before(counts["quote"], layout.paragraph) % 2,
    }


def _ties(layout: Layout) -> Columns:
    """Tell how each sentence's words bear on the rest of its document, and on the other documents."""
    words, document, n = layout.words, layout.document, len(layout.sentences)
    rows, terms, weight = entries(vectors_of(layout))
    cell = classes(document[rows] << 32 | terms)[1]
    own, in_document = np.bincount(cell, weight)[cell], np.bincount(cell)[cell]
    length = np.sqrt(np.bincount(document[rows], own * weight, document[-1] + 1)) + 1e-9
    is_content, is_said = words.has(Flag.CONTENT), np.ones(len(words), dtype=bool)
    is_said[first_uses(document[words.sentence] << 32 | layout.vocabulary[1])[0]] = False
    names = (is_content & words.has(Flag.CAPITAL | Flag.NAME)).nonzero()[0]
    first_names = names[opens_run(words.sentence[names])]
    return {
        "cosine to document": np.bincount(rows, (own - weight) * weight, n) / length[document],
        "shared with document": np.bincount(rows, weight**2 * (in_document > 1), n),
        "shared with others": np.bincount(rows, weight**2 * (np.bincount(terms)[terms] > in_document), n),
        "words said before": layout.per_sentence(is_said & is_content)
        / (layout.per_sentence(is_content) + 1),
        "first name said before": np.bincount(words.sentence[first_names], 2 * is_said[first_names] - 1, n),
        "new names": np.sqrt(np.bincount(words.sentence[names], ~is_said[names], n).clip(max=4)),
    }
