"""`evaluate`: score one or several methods on labelled data."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import click
import numpy as np

from ..components.running import run
from ..doc.analysis import analyze
from ..doc.documents import texts_in
from ..doc.records import topic_records
from ..errors import InputError
from ..evaluation.rouge import bootstrap_interval
from ..evaluation.topics import OUTCOMES, Trial, topic_scores
from ..text.paragraphs import paragraph_texts
from ..workflows.pipelines import SEGMENTER, component, for_summaries
from ..workflows.scoring import summary_scores
from . import options
from .labelled import segmented_documents, summary_examples
from .session import Session, with_session
from .terminal import show_json, show_table
from .workers import with_progress

methods = click.option(
    "--method", "methods", multiple=True, help="A method to score; repeat it to compare several."
)
_OWN_METHOD = "default"


@click.group()
def evaluate() -> None:
    """Score a configuration on your own labelled data."""


@evaluate.command()
@options.inputs
@methods
@options.granularity
@click.option(
    "--join", type=click.IntRange(1), metavar="N", help="Make N texts, each of 2 to 5 of the input articles."
)
@options.as_json
@with_session
def topics(
    session: Session,
    inputs: Sequence[str],
    methods: Sequence[str],
    granularity: str | None,
    join: int | None,
    as_json: bool,
) -> None:
    """Score topics on JSON Lines with "segments" or, with --join, on plain articles."""
    documents = _joined(session, inputs, join) if join else segmented_documents(session, inputs)
    rows = {}
    for name in methods or [""]:
        settings = {
            "method": options.method_setting(options.SEGMENTER_METHODS, name),
            "granularity": granularity,
        }
        trials = []
        for segments, joiner in with_progress(documents):
            units = [unit for segment in segments for unit in segment]
            nlp = session.recipe.build(units, {SEGMENTER: settings})
            doc = run(nlp, [joiner.join(units)])
            found = [topic["start"] for topic in topic_records(doc, component(nlp, SEGMENTER).spans_key)]
            trials.append(Trial.of_segments(segments, joiner, found, analyze(doc).layout.sentences.start))
        rows[name or _OWN_METHOD] = topic_scores(trials)
    if as_json:
        return show_json(rows)
    names = {"Pk": "pk", "WindowDiff": "windowdiff", "boundary P": "p", "boundary R": "r", "boundary F": "f"}
    lines = ({name: name for name in OUTCOMES} | names).items()
    show_table(
        [
            ["%", *rows],
            *([label, *(f"{100 * row[key]:.1f}" for row in rows.values())] for label, key in lines),
        ]
    )


def _joined(session: Session, paths: Sequence[str], n: int) -> list[tuple[list[list[str]], str]]:
    """Build Fu and Chen's test."""
    articles = [texts for document in session.read_old(paths) if (texts := paragraph_texts(document.text))]
    if len(articles) < 2:
        raise InputError("--join needs at least two articles")
    rng = random.Random(0)
    return [(rng.sample(articles, rng.randint(2, min(5, len(articles)))), "\n\n") for _ in range(n)]


@evaluate.command()
@options.inputs
@methods
@click.option("--budget", type=float, help="The length, for records with no budget of their own.")
@click.option("--truncate", type=click.IntRange(1), metavar="N", help="Score only each text's first N words.")
@options.as_json
@with_session
def summaries(
    session: Session,
    inputs: Sequence[str],
    methods: Sequence[str],
    budget: float | None,
    truncate: int | None,
    as_json: bool,
) -> None:
    """Score summaries on JSON Lines with "new", and with "references" or labelled sentences."""
    examples = summary_examples(session, inputs)
    rows: dict[str, dict[str, Any]] = {}
    for name in methods or [""]:
        settings = {"method": options.method_setting(options.SUMMARY_METHODS, name)}
        scores: dict[str, list[float]] = defaultdict(list)
        for example in with_progress(examples, "tasks"):
            nlp = session.recipe.build(texts_in(example["new"]), for_summaries(settings))
            for label, value in summary_scores(
                nlp, {**example, "budget": example.get("budget") or budget}, truncate
            ).items():
                scores[label].append(value)
        rows[name or _OWN_METHOD] = {
            label: dict(
                zip(
                    ("mean", "low", "high"),
                    (float(np.mean(own)), *bootstrap_interval(np.array(own)).tolist()),
                )
            )
            for label, own in scores.items()
        }
    if as_json:
        return show_json(rows)
    cell = "{:.2f} ({:.2f}-{:.2f})".format
    lines = (
        [label, *(cell(*(100 * v for v in row[label].values())) for row in rows.values())] for label in scores
    )
    show_table([["% (95% interval)", *rows], *lines])
