"""Summarize a labelled task, and score the summary."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from spacy.language import Language

from ..doc.results import DOCUMENTS, stored
from ..evaluation.labels import checked_labels
from ..evaluation.reading import reading_scores
from ..evaluation.rouge import rouge
from .summarizing import summarize, summary_key


def summary_scores(nlp: Language, task: Mapping[str, Any], truncate: int | None = None) -> dict[str, float]:
    """Return ROUGE if the task has `references`, and what is told and wasted if it has `developments`."""
    doc = summarize(nlp, task["new"], old=task.get("old"), budget=task.get("budget"))
    scores: dict[str, float] = {}
    for n in (1, 2, 3, 4) if task.get("references") else ():
        overlap = rouge(stored(doc, summary_key(nlp))["text"], task["references"], n, truncate)
        scores |= {f"ROUGE-{n} {kind}": value for kind, value in zip("RPF", overlap)}
    if "developments" in task:
        starts, chosen = np.array([member.start_char for member in doc.spans[DOCUMENTS]]), []
        for span in doc.spans[summary_key(nlp)]:
            member = int(starts.searchsorted(span.start_char, side="right")) - 1
            chosen.append(
                (member, int(span.start_char - starts[member]), int(span.end_char - starts[member]))
            )
        scores |= reading_scores(chosen, checked_labels(str(task.get("id")), task))
    return scores
