"""Lay out plain texts without building Docs, for counts and for results that are plain records.

spaCy's rule-based tokenizer reads each run between white space alone, so a run's tokens can be kept.
"""

import threading
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain, repeat
from typing import Any

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.tokenizer import Tokenizer

from ..text.build import Tokens, build_layout
from ..text.layout import Layout
from ..text.lexicon import lexicon_for
from ..text.tokenizers import JiebaTokenizer, bare_copy, plain_word_matcher, user_words_of
from ..util.arrays import Array, ranges

_ROW = np.dtype([("term", "<u8"), ("size", "<u4"), ("flags", "<u2")], align=True)
_FIRST_COPY_AFTER, _MAX_RUNS = 20_000, 500_000
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
_RULES = ("prefix_search", "suffix_search", "infix_finditer", "token_match", "url_match")


class _RunReader:
    """Keeps the tokens of the runs that tokenizers of one kind have read."""

    def __init__(self) -> None:
        self.known: dict[str, int] = {}
        """For each run: its first row in the high bits, and its number of tokens in the low ones."""
        self._rows, self._n_rows = np.zeros(0, _ROW), 0
        self._bare: Tokenizer | None = None
        self._n_tokenized = 0
        self._lock = threading.Lock()

    def rows(self, tokenizer: Tokenizer, runs: list[str], lang: str) -> Array:
        places = np.fromiter(map(self.known.get, runs, repeat(0)), np.int64, len(runs))
        if len(missing := (places == 0).nonzero()[0]):
            unknown = [runs[each] for each in missing.tolist()]
            with self._lock:
                self._learn(tokenizer, list(dict.fromkeys(unknown)), lang)
            places[missing] = list(map(self.known.__getitem__, unknown))
        return self._rows.take(ranges(places >> 32, places & 0xFFFFFFFF)[1])

    def _learn(self, tokenizer: Tokenizer, runs: list[str], lang: str) -> None:
        is_plain, special = plain_word_matcher(tokenizer), tokenizer.rules
        cuts = {
            run: found.groups()[: found.lastindex]
            for run, found in zip(runs, map(is_plain, runs))
            if found and run not in special and found[1] not in special
        }
        others = [run for run in runs if run not in cuts]
        # A vocab never forgets a word, and is slow to learn one.
        self._n_tokenized += len(others)
        if self._n_tokenized > _FIRST_COPY_AFTER:
            tokenizer = self._bare = self._bare or bare_copy(tokenizer)
        text, forms = " ".join(others), list(chain.from_iterable(cuts.values()))
        starts, sizes = tokenizer(text).to_array([IDX, LENGTH]).reshape(-1, 2).astype(np.int64).T
        forms += [text[start:end] for start, end in zip(starts.tolist(), (starts + sizes).tolist())]
        first, self._n_rows = self._n_rows, self._n_rows + len(forms)
        if self._n_rows > len(self._rows):
            self._rows = np.append(self._rows, np.zeros(self._n_rows, _ROW))
        rows, runs = self._rows[first : self._n_rows], [*cuts, *others]
        rows["size"], (rows["term"], rows["flags"]) = list(map(len, forms)), lexicon_for(lang).describe(forms)
        edges = rows["size"].cumsum().searchsorted([0, *accumulate(map(len, runs))], side="right")
        self.known.update(zip(runs, ((first + edges[:-1]) << 32 | np.diff(edges)).tolist()))


@lru_cache(maxsize=4)
def _reader(*settings: Any) -> _RunReader:
    return _RunReader()


def plain_layout(
    tokenizer: Tokenizer | JiebaTokenizer, texts: Sequence[str], *, sentences: bool = True
) -> tuple[Layout, Array]:
    """Return the layout of the texts in a row, and the offsets at which they meet.

    Without `sentences`, each paragraph is taken for one.
    """
    text, lang = "".join(each + "\n" for each in texts), tokenizer.vocab.lang or ""
    edges, user_words = [0, *accumulate(len(each) + 1 for each in texts)], user_words_of(tokenizer.vocab)
    if isinstance(tokenizer, JiebaTokenizer):
        tokens = Tokens.of_jieba(texts, edges[:-1], lang, user_words)
    else:
        tokens = _by_rules(tokenizer, text, lang)
    firsts, given = tokens.start.searchsorted(edges), np.full(len(tokens.start), sentences - 1, np.int8)
    firsts = firsts[:-1][firsts[:-1] < firsts[1:]]
    return build_layout(text, tokens, firsts, given, lang, user_words=user_words), np.array(edges)


def _by_rules(tokenizer: Tokenizer, text: str, lang: str) -> Tokens:
    special_cases = tuple(tokenizer.rules), tuple(map(len, tokenizer.rules.values()))
    reader = _reader(lang, special_cases, *(getattr(tokenizer, name) for name in _RULES))
    if len(reader.known) > _MAX_RUNS:
        _reader.cache_clear()
    rows = reader.rows(tokenizer, text.split(), lang)
    solid = (~_IS_SPACE.take(np.frombuffer(text.encode("utf-32-le"), "<u4"), mode="clip")).nonzero()[0]
    through = rows["size"].cumsum(dtype=np.int64)
    return Tokens(
        solid[through - rows["size"]], solid[through - 1] + 1, rows["term"].copy(), rows["flags"].copy()
    )
