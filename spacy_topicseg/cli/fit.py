"""`fit`: adapt a default method to a user's own examples, and save the pipeline."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from spacy.language import Language

from ..doc.documents import texts_in
from ..errors import InputError
from ..workflows.pipelines import SEGMENTER, SIGNATURE, SUMMARIZER, component, for_summaries
from .labelled import segmented_documents, summary_examples
from .options import granularity, inputs
from .session import Session, with_session
from .terminal import note

output = click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="A new folder for the pipeline."
)


@click.group()
def fit() -> None:
    """Adapt a default method to your own examples. Use the saved pipeline with --model."""


@fit.command()
@inputs
@output
@granularity
@with_session
def segmenter(session: Session, inputs: Sequence[str], output: Path, granularity: str | None) -> None:
    """Fit on JSON Lines with "segments": a list of texts, or of lists of paragraphs."""
    _check_folder(output)
    documents = [segments for segments, _ in segmented_documents(session, inputs)]
    settings: dict[str, dict[str, Any]] = {
        SEGMENTER: {"granularity": granularity},
        SIGNATURE: {},
        SUMMARIZER: {},
    }
    nlp = session.recipe.build_own(texts_in(documents), settings)
    component(nlp, SEGMENTER).fit(documents)
    _save(nlp, output)


@fit.command()
@inputs
@output
@with_session
def summarizer(session: Session, inputs: Sequence[str], output: Path) -> None:
    """Fit on JSON Lines with "new", and with "references" or labelled sentences."""
    _check_folder(output)
    examples = summary_examples(session, inputs)
    nlp = session.recipe.build_own(texts_in([each["new"] for each in examples]), for_summaries({}))
    component(nlp, SUMMARIZER).fit(examples)
    _save(nlp, output)


def _check_folder(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} exists already; name a new folder")


def _save(nlp: Language, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        nlp.to_disk(Path(scratch, "pipeline"))
        if folder.exists():
            folder.rmdir()
        shutil.move(Path(scratch, "pipeline"), folder)
    note(f"Saved the pipeline in {folder}.")
