"""Score the default summarizer on stories that its fit never saw: python scripts/cross_validate.py DATA

Each fifth of the stories is summarized with weights fitted on the other four. `en-update` has five
events, so there it leaves one event out.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

from corpora import N_PARTS
from summary_tasks import examples_of, fit_on

import spacy_topicseg
from spacy_topicseg.evaluation.rouge import rouge


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--summaries", type=Path, help="a JSON file to keep the summaries in")
    arguments = parser.parse_args()
    entries = examples_of(arguments.data)
    pipelines = {lang: spacy_topicseg.load(lang) for lang in ("zh", "en")}
    scores, summaries = defaultdict(list), defaultdict(dict)
    for part in range(N_PARTS):
        method = fit_on(each for each in entries if each.part != part)
        for kind, _, task, _ in (each for each in entries if each.part == part):
            nlp = pipelines[task["lang"]]
            nlp.get_pipe("ilp_update_summarizer").method = method
            doc = spacy_topicseg.summarize(nlp, task["new"], old=task["old"], budget=task["budget"])
            scores[kind].append([rouge(doc._.summary_text, task["references"], n).recall for n in (1, 2)])
            summaries[kind][task["id"]] = [sentence.text for sentence in doc._.summary_sents]
    for kind, rows in sorted(scores.items()):
        print(
            f"{kind:12}", *(f"ROUGE-{n} {100 * mean(column):6.2f}" for n, column in enumerate(zip(*rows), 1))
        )
    if arguments.summaries:
        arguments.summaries.write_text(json.dumps(summaries, ensure_ascii=False), encoding="utf-8")


if __name__ == "__main__":
    main()
