"""Score topics in `nlp.evaluate` and `spacy evaluate`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..doc.analysis import analyze
from ..doc.results import TOPICS, group
from ..evaluation.topics import Trial, topic_scores

_NAMES = {"pk": "pk", "windowdiff": "windowdiff", "exact": "right", "p": "p", "r": "r", "f": "f"}


def topic_starts(doc: Doc, key: str) -> list[int]:
    """Return the offset of each topic's first character that is not white space."""
    return [span.start_char + len(span.text) - len(span.text.lstrip()) for span in group(doc, key)]


def score_topics(examples: Iterable[Example], *, topics_key: str = TOPICS, **settings: Any) -> dict[str, Any]:
    """Compare `spans[topics_key]` with the reference's. A reference without that group is passed over.

    The unit is the paragraph or, if any boundary lies inside one, the sentence.
    """
    trials = []
    for example in examples:
        sentences = analyze(example.reference).layout.sentences
        if topics_key in example.reference.spans and len(sentences):
            true, found = (topic_starts(doc, topics_key) for doc in (example.reference, example.predicted))
            paragraphs = sentences.start[sentences.opens_paragraph]
            units = paragraphs if np.isin(true + found, paragraphs).all() else sentences.start
            trials.append(Trial.of(units, true, found))
    scores = topic_scores(trials) if trials else {}
    return {f"{topics_key}_{name}": scores.get(key) for name, key in _NAMES.items()}
