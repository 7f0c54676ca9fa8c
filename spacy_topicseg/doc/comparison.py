"""What `topic_signature` leaves on a Doc for the summarizer.

The old collection is too large for a Doc, but its counts of the Doc's own words and pairs are not. So they
are stored with the results, and survive `doc.copy()` and a DocBin.
"""

from base64 import b64decode, b64encode
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ..errors import InputError
from ..novelty.counts import Counts
from ..novelty.model import STATUSES, Verdicts
from ..novelty.signature import Comparison
from ..text.layout import Layout
from ..util.arrays import opens_run
from .analysis import Analysis
from .results import DEFAULT_ALPHA, stored


def as_attrs(old: Counts, alpha: float) -> dict[str, Any]:
    return {
        "alpha": alpha,
        "keys": b64encode(old.keys.astype("<u8").tobytes()).decode(),
        "values": b64encode(old.values.astype("<u4").tobytes()).decode(),
        "totals": old.totals.tolist(),
    }


def comparison_on(doc: Doc, analysis: Analysis, key: str) -> Comparison:
    """Return what `topic_signature` compared the Doc with; an empty old collection if it has not run."""
    attrs = stored(doc, key)
    if "old" not in attrs:
        if attrs.get("old_documents"):
            raise InputError("this Doc does not hold its old counts: run topic_signature on it again")
        return Comparison(Counts(), analysis.counts, DEFAULT_ALPHA)
    old = attrs["old"]
    keys, values = (
        np.frombuffer(b64decode(old["keys"]), "<u8"),
        np.frombuffer(b64decode(old["values"]), "<u4"),
    )
    return Comparison(
        Counts(keys, values.reshape(-1, 2), np.array(old["totals"])), analysis.counts, old["alpha"]
    )


def verdicts_on(doc: Doc, layout: Layout, key: str) -> Verdicts:
    """Return the verdict on the middle of each sentence of `layout`. With none stored, all are new."""
    judged, sentences = stored(doc, key).get("sentences"), layout.sentences
    if not judged or not judged["starts"]:
        return Verdicts.all_new(len(sentences))
    middles = (sentences.start + sentences.end) // 2
    rows = (np.searchsorted(judged["starts"], middles, side="right") - 1).clip(0)
    status = np.array(list(map(STATUSES.index, judged["status"])))
    n_struck = np.array(judged.get("struck", 0 * status))[rows] * opens_run(rows)
    return Verdicts(np.array(judged["novelty"])[rows], status[rows], n_struck)
