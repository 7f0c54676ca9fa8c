"""Look up a Doc's tokens by their hashes, with no Python step for a form that was met lately."""

import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from spacy.strings import StringStore

from ..arrays import Array
from ..text.lexicon import lexicon_for

_SLOTS = 2**17
_ENTRY = np.dtype(
    [("orth", np.uint64), ("term", np.uint64), ("size", np.int64), ("flags", np.uint16)], align=True
)


class Written(NamedTuple):
    """A row of tokens: their text, and a row for each."""

    text: str
    size: Array
    term: Array
    flags: Array


class Forms:
    """A cache of a fixed size. A form's hash gives its slot, and the latest form to ask keeps it."""

    def __init__(self, lang: str) -> None:
        self._lexicon = lexicon_for(lang)
        self._entries = np.zeros(_SLOTS, _ENTRY)
        self._texts = np.empty((_SLOTS, 2), dtype=object)  # without and with a space
        self._lock = threading.Lock()

    def read(self, orths: Array, spaces: Array, strings: StringStore) -> Written:
        """`doc.text` would make a Python object of every token, which costs more than all of this."""
        slots = (orths & np.uint64(_SLOTS - 1)).view(np.int64)
        with self._lock:
            entries, texts = self._entries.take(slots), self._texts.take(2 * slots + spaces)
            missing = (entries["orth"] != orths).nonzero()[0]
            if len(missing):
                new, first, kind = np.unique(orths[missing], return_index=True, return_inverse=True)
                own_entries, own_texts = self._describe(new, strings)
                entries[missing], texts[missing] = own_entries[kind], own_texts[kind, spaces[missing]]
                taken, rows = np.unique(slots[missing[first]], return_index=True)
                self._entries[taken], self._texts[taken] = own_entries[rows], own_texts[rows]
        return Written("".join(texts.tolist()), entries["size"], entries["term"], entries["flags"])

    def _describe(self, orths: Array, strings: StringStore) -> tuple[Array, Array]:
        forms = [strings[orth] for orth in orths.tolist()]
        entries = np.zeros(len(forms), _ENTRY)
        entries["orth"], entries["size"] = orths, list(map(len, forms))
        entries["term"], entries["flags"] = self._lexicon.describe(forms)
        return entries, np.array([forms, [form + " " for form in forms]], dtype=object).T


@lru_cache(maxsize=16)
def forms_for(lang: str) -> Forms:
    return Forms(lang)
