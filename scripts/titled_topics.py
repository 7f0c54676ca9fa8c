"""Score key phrases against held-out authors' headings: python scripts/titled_topics.py DATA"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from boundary_samples import SHARES
from corpora import HELD_OUT, Corpora
from segmenter_fit import read

from spacy_topicseg.segmentation.keywords import Keyness
from spacy_topicseg.segmentation.titles import key_phrases
from spacy_topicseg.text.background import shipped_background
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.training.keywords import agreement
from spacy_topicseg.training.samples import as_sample

Titled = tuple[Keyness, list[Layout]]
"""A document's sections, and their headings."""


def _titled(record: dict[str, Any]) -> Titled:
    sample = as_sample(record["segments"], 0)
    layout, edges = read(sample.text), np.array([0, len(sample.text)])
    keyness = Keyness.of(layout, np.array(sample.starts), edges, shipped_background())
    return keyness, list(map(read, record["headings"]))


def titled_topics(corpora: Corpora, most: int) -> Iterator[tuple[str, Iterator[Titled]]]:
    """Yield each set that has headings, with so many of its documents."""
    for name in SHARES:
        if records := [each for each in corpora.sectioned(name)[:most] if "headings" in each]:
            yield name, map(_titled, records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for name, documents in titled_topics(Corpora(parser.parse_args().data, HELD_OUT), 100):
        scores = [
            agreement(read(phrase).words.term.tolist(), heading) if phrase else 0
            for keyness, headings in documents
            for phrase, heading in zip(key_phrases(keyness), headings)
            if len(heading.words)
        ]
        print(f"{name:32} {100 * mean(scores):5.1f}")


if __name__ == "__main__":
    main()
