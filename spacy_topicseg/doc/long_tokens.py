"""Split the tokens that are over a cap, such as pasted addresses, since no span can end inside one."""

from typing import Any, cast

import numpy as np
from spacy.tokens import Doc

from .anchors import realign

_MAX_IN_PLACE = 200
_KEPT: list[int | str] = [
    "ENT_IOB",
    "SENT_START",
    "HEAD",
    "DEP",
    "TAG",
    "POS",
    "MORPH",
    "LEMMA",
    "ENT_TYPE",
    "ENT_KB_ID",
    "ENT_ID",
]


def without_long_tokens(doc: Doc, cap: int) -> Doc:
    """Return the Doc itself or, if many tokens are too long, a new one: each split moves the whole Doc."""
    rows = [row for row in (doc.to_array("LENGTH") > cap).nonzero()[0].tolist() if not doc[row].is_space]
    pieces = {
        row: [doc[row].text[start : start + cap] for start in range(0, len(doc[row]), cap)] for row in rows
    }
    if len(rows) > _MAX_IN_PLACE:
        return _rebuilt(doc, pieces)
    if rows:
        with doc.retokenize() as retokenizer:
            for row, own in pieces.items():
                token = doc[row]
                head = (token, 0) if token.head == token else token.head
                retokenizer.split(token, own, [head] + [(token, 0)] * (len(own) - 1))
        for spans in doc.spans.values():
            realign(spans)
    return doc


def _rebuilt(doc: Doc, pieces: dict[int, list[str]]) -> Doc:
    """Each piece takes its token's annotations. Later pieces depend on the first, in its entity."""
    words = [pieces.get(token.i) or [token.text] for token in doc]
    source = np.arange(len(doc)).repeat(list(map(len, words)))
    first, index = source.searchsorted(np.arange(len(doc))), np.arange(len(source))
    is_later, table = first[source] != index, doc.to_array(_KEPT)[source]
    inside, opens, head = table.view(np.int64).T[:3]
    inside[is_later & (inside == 3)], opens[is_later & (opens != 0)] = 1, -1
    head[:] = (first[source + head * ~is_later] - index) * doc.has_annotation("DEP")
    spaces = (doc.to_array("SPACY")[source] > 0) & ~np.append(is_later[1:], False)
    new = Doc(doc.vocab, words=[word for own in words for word in own], spaces=spaces.tolist())
    new.from_array(_KEPT, cast(Any, table))
    new.cats, new.user_data = doc.cats, doc.user_data
    for key, spans in doc.spans.items():
        new.spans[key] = spans.copy(doc=new)
    return new
