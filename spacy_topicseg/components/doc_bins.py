"""Fill a DocBin quickly."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np
from spacy.attrs import DEP, ENT_ID, ENT_KB_ID, ENT_TYPE, LEMMA, MORPH, NORM, ORTH, TAG
from spacy.tokens import Doc, DocBin, Token
from spacy.vocab import Vocab

from ..arrays import distinct

_NAMED = (ORTH, NORM, TAG, LEMMA, MORPH, DEP, ENT_TYPE, ENT_KB_ID, ENT_ID)
"""The attributes whose values are hashes of strings."""


class _WithoutTokens:
    """A Doc that yields no tokens. `DocBin.add` loops over them only to collect their strings."""

    def __init__(self, doc: Doc) -> None:
        self._doc = doc

    def __getattr__(self, name: str) -> Any:
        return getattr(self._doc, name)

    def __iter__(self) -> Iterator[Token]:
        return iter(())


def doc_bin_of(docs: Iterable[Doc], vocab: Vocab, *, store_user_data: bool) -> DocBin:
    """Return what `DocBin(docs=docs)` does, with the strings found once and not at every token."""
    result = DocBin(docs=(cast(Doc, _WithoutTokens(doc)) for doc in docs), store_user_data=store_user_data)
    named = np.isin(result.attrs, _NAMED)
    hashes = {key for table in result.tokens for key in distinct(table[:, named].ravel()).tolist()}
    result.strings.update(vocab.strings[key] for key in hashes)
    return result
