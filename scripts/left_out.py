"""Score sections on kinds of text that the network never saw: python scripts/left_out.py DATA

Each group of kinds is left out in turn, and a small, short fit on the rest is scored on its held-out part.
"""

import argparse
from pathlib import Path

from boundary_samples import SHARES, section_pools
from corpora import FITTED, HELD_OUT, Corpora
from segmenter_fit import SECTION, FoldTables, fit_design, read

from spacy_topicseg.evaluation.topics import Trial, topic_scores
from spacy_topicseg.segmentation.cohesion.method import Cohesion, shipped_cohesion
from spacy_topicseg.segmentation.split import Splitter
from spacy_topicseg.training.samples import as_sample

GROUPS = (
    ("encyclopedia", "Chinese meetings", "Chinese laws"),
    ("textbooks", "calls", "Chinese articles"),
    ("meetings", "manuals", "Chinese essays"),
    ("papers", "talks", "Chinese reports"),
)
DESIGN = SECTION._replace(width=96, schedule=SECTION.schedule._replace(epochs=3))


def report(name: str, method: Cohesion, corpora: Corpora) -> None:
    trials, unsplit = [], []
    for record in corpora.sectioned(name)[:300]:
        sample = as_sample(record["segments"], 0)
        layout = read(sample.text)
        starts, units = layout.sentences.start, layout.sentences.start[layout.sentences.opens_paragraph]
        found = starts[Splitter("section")(method, layout, units[:1] * 0)[0]]
        trials.append(Trial.of(units, sample.starts, found.tolist()))
        unsplit.append(Trial.of(units, sample.starts, [0]))
    pk, baseline = (100 * topic_scores(each)["pk"] for each in (trials, unsplit))
    print(f"{name:32} Pk {pk:5.1f}, no split {baseline:5.1f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder, vocabulary = parser.parse_args().data, shipped_cohesion().network("section").vocabulary
    tables = FoldTables.fit(Corpora(folder, FITTED))
    examples = list(tables.examples(section_pools(Corpora(folder, FITTED)), vocabulary))
    for group in GROUPS:
        network = fit_design(DESIGN, [each for kind, each in examples if kind not in group], vocabulary)
        for name in (name for name, share in SHARES.items() if share.kind in group):
            report(name, Cohesion(*tables.whole, {"section": network}), Corpora(folder, HELD_OUT))


if __name__ == "__main__":
    main()
