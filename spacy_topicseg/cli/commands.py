"""`segment`, `signature` and `summarize`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .. import api
from ..components.results import stored
from ..components.running import run
from ..documents import Document
from ..errors import InputError, SettingError
from ..files import write_atomically
from ..segmentation.method import GRANULARITIES
from ..text.script import one_line
from .session import SEGMENTER, SIGNATURE, SUMMARIZER, Session, check_output, component, with_session
from .terminal import note, show, show_json

_PREVIEW = 100
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
old_paths = click.option(
    "--old", multiple=True, metavar="PATH", help="What you have already read; may be repeated."
)


def method_option(**names: str) -> Any:
    """Return `--method`, which takes a short name or any registered function."""

    def resolve(context: click.Context, option: click.Parameter, name: str | None) -> dict[str, str] | None:
        return {"@misc": f"spacy_topicseg.{names[name]}" if name in names else name} if name else None

    return click.option(
        "--method", callback=resolve, help=f"{', '.join(names)} or a registered @misc function."
    )


@click.command()
@click.argument("inputs", nargs=-1, required=True)
@click.option("--granularity", type=click.Choice(GRANULARITIES), help="[default: topic]")
@click.option("--n-topics", type=int, help="An exact number of topics for each document.")
@click.option("--max-length", type=int, help="The most characters in a topic.")
@method_option(cohesion="Cohesion.v1", fuchen="FuChen.v1")
@as_json
@with_session
def segment(session: Session, inputs: Sequence[str], as_json: bool, **settings: Any) -> None:
    """Split each document into topics. INPUTS are files, folders or -."""
    for document in session.read(inputs):
        nlp = session.pipeline([document.text], {SEGMENTER: settings})
        try:
            doc = run(nlp, [document])
        except (InputError, SettingError) as error:
            session.fail(InputError(f"{document.id}: {error}"))
            continue
        attrs, text = stored(doc, component(nlp, SEGMENTER).spans_key), document.text
        topics = [
            {
                "start": start,
                "end": end,
                "text": text[start:end],
                "keywords": keywords,
                "confidence": confidence,
            }
            for start, end, keywords, confidence in zip(
                *map(attrs.get, ("starts", "ends", "keywords", "confidence"))
            )
        ]
        if as_json:
            show_json({"id": document.id, "topics": topics})
        else:
            _show_topics(document, topics)


def _show_topics(document: Document, topics: list[dict[str, Any]]) -> None:
    show(f"{document.id}: {len(topics)} topic{'s' * (len(topics) != 1)}")
    for number, topic in enumerate(topics, 1):
        place = f"characters {topic['start']}-{topic['end']}, confidence {topic['confidence']:.2f}"
        show(f"{number:3}. {', '.join(topic['keywords'])}  ({place})")
        text = one_line(topic["text"][: 2 * _PREVIEW])
        show(f"     {text[:_PREVIEW]}{'…' * (len(text) > _PREVIEW)}")


@click.command()
@click.argument("new", nargs=-1, required=True)
@old_paths
@click.option("--alpha", type=float, help="The significance level. [default: 0.001]")
@click.option("--top", type=click.IntRange(1), help="Show only this many terms.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Save the scored DocBin."
)
@as_json
@with_session
def signature(
    session: Session,
    new: Sequence[str],
    old: Sequence[str],
    alpha: float | None,
    top: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """List the terms that mark the NEW documents off from the old ones."""
    if output:
        check_output(output, [*new, *old])
    documents = list(session.read(new))
    if session.n_failures and not documents:
        return
    nlp = session.pipeline([each.text for each in documents], {SIGNATURE: {"alpha": alpha}})
    scorer = component(nlp, SIGNATURE)
    old_documents = session.read_old(old)
    counts = None if old_documents is None else scorer.count(old_documents)
    if output:
        write_atomically(output, scorer.annotate_collection(documents, old=counts).to_bytes())
    terms = stored(run(nlp, documents, counts), scorer.spans_key)["terms"][:top]
    if as_json:
        return show_json({"terms": terms})
    for term in terms:
        show(f"{term['weight']:8.1f}  {term['text']}")
    if not terms:
        note(f"No term is novel at alpha {scorer.alpha}. Short texts need a higher --alpha, such as 0.05.")


@click.command()
@click.argument("new", nargs=-1, required=True)
@old_paths
@click.option(
    "--budget", type=float, help="A length, or a ratio under 1. [default: 100 words, 200 Chinese characters]"
)
@click.option(
    "--unit", type=click.Choice(["words", "characters", "sentences"]), help="What the budget counts."
)
@click.option("--query", help="What to focus on.")
@method_option(salience="Salience.v1", ilpts="IlpTs.v1", mmr="Mmr.v1")
@click.option("--solver", help="A PuLP solver. [default: HiGHS]")
@click.option("--time-limit", type=float, help="The solver's seconds. [default: 10]")
@as_json
@with_session
def summarize(
    session: Session,
    new: Sequence[str],
    old: Sequence[str],
    budget: float | None,
    unit: str | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Tell what the NEW documents say that the old ones do not."""
    documents = list(session.read(new))
    if session.n_failures and not documents:
        return
    nlp = session.pipeline(
        [each.text for each in documents], {SEGMENTER: {}, SIGNATURE: {}, SUMMARIZER: settings}
    )
    doc = api.summarize(nlp, documents, old=session.read_old(old), budget=budget, unit=unit)
    summary = doc.spans[component(nlp, SUMMARIZER).spans_key]
    info = summary.attrs["info"]
    sentences = [
        {"text": span.text, **details, "novelty": span._.novelty}
        for span, details in zip(summary, info["sentences"])
    ]
    if as_json:
        return show_json({"summary": summary.attrs["text"], **info, "sentences": sentences})
    for sentence in sentences:
        show(f"- {one_line(sentence['text'])}  [{sentence['document']}]")
    if not sentences:
        note(f"No summary: {info['reason']}.")
