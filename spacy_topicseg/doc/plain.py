"""Lay out plain texts without building Docs, for counts and for results that are plain records.

spaCy's rule-based tokenizer reads each run between white space alone, so a run's tokens can be kept.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokenizer import Tokenizer

from ..text.build import Tokens, build_layout
from ..text.layout import Layout
from ..text.lexicon import lexicon_for
from ..text.tokenizers import bare_copy
from ..util.arrays import Array

_ROW = np.dtype([("term", "<u8"), ("size", "<u4"), ("flags", "<u2")])
_FIRST_COPY_AFTER, _MAX_RUNS = 20_000, 500_000
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
_RULES = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")


class _RunReader:
    """Keeps the tokens of the runs that tokenizers of one kind have read, as packed rows."""

    def __init__(self) -> None:
        self.known: dict[str, bytes] = {}
        self._bare: Tokenizer | None = None

    def rows(self, tokenizer: Tokenizer, runs: list[str], lang: str) -> Array:
        if unknown := list(set(runs).difference(self.known)):
            # A vocab never forgets a word, and is slow to learn one.
            if len(self.known) + len(unknown) > _FIRST_COPY_AFTER:
                tokenizer = self._bare = self._bare or bare_copy(tokenizer)
            self.known.update(zip(unknown, _packed(tokenizer, unknown, lang)))
        return np.frombuffer(b"".join(map(self.known.__getitem__, runs)), _ROW)


@lru_cache(maxsize=4)
def _reader(*settings: Any) -> _RunReader:
    return _RunReader()


def plain_layout(tokenizer: Tokenizer, texts: Sequence[str]) -> tuple[Layout, Array]:
    """Return the layout of the texts in a row, and the offsets at which they meet."""
    text, lang = "".join(each + "\n" for each in texts), tokenizer.vocab.lang or ""
    edges, runs = np.array([0, *accumulate(len(each) + 1 for each in texts)]), text.split()
    special_cases = tuple(tokenizer.rules), tuple(map(len, tokenizer.rules.values()))
    settings = (lang, special_cases, *(getattr(tokenizer, name) for name in _RULES))
    reader = _reader(*settings)
    if len(reader.known) > _MAX_RUNS:
        _reader.cache_clear()
    rows = reader.rows(tokenizer, runs, lang)
    solid = (~_IS_SPACE.take(np.frombuffer(text.encode("utf-32-le"), "<u4"), mode="clip")).nonzero()[0]
    through = rows["size"].cumsum(dtype=np.int64)
    tokens = Tokens(
        solid[through - rows["size"]], solid[through - 1] + 1, rows["term"].copy(), rows["flags"].copy()
    )
    firsts = tokens.start.searchsorted(edges)
    return build_layout(
        text, tokens, firsts[:-1][firsts[:-1] < firsts[1:]], np.zeros(len(rows), np.int8), lang
    ), edges


def _packed(tokenizer: Tokenizer, runs: list[str], lang: str) -> list[bytes]:
    text = " ".join(runs)
    starts, sizes = tokenizer(text).to_array([IDX, LENGTH]).reshape(-1, 2).astype(np.int64).T
    rows = np.zeros(len(starts), _ROW)
    forms = [text[start:end] for start, end in zip(starts.tolist(), (starts + sizes).tolist())]
    rows["size"], (rows["term"], rows["flags"]) = sizes, lexicon_for(lang).describe(forms)
    data, edges = rows.tobytes(), starts.searchsorted([0, *accumulate(len(run) + 1 for run in runs)])
    return [data[first:end] for first, end in pairwise((edges * _ROW.itemsize).tolist())]
