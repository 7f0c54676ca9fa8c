"""Fit a component's method on a user's examples: ours by our own recipes, and any other by its `fit`."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from ..errors import SettingError
from ..segmentation.cohesion.method import Cohesion
from ..summarization.candidates.junk import JunkFilter
from ..summarization.salience.method import Salience
from ..summarization.task import Task
from ..text.layout import Layout
from .cohesion import Reader, refit_cohesion
from .junk import fit_filter
from .labelled import Prepared, Read
from .reading import fit_reading
from .salience import TrainingExample, balanced, fit_salience
from .samples import Segmented, as_sample


class Summarized(NamedTuple):
    """A task with references, with labelled sentences, or with both."""

    task: Task
    references: list[Layout]
    story: str
    read: Read | None = None


def _fit_of(method: Any) -> Callable[..., Any]:
    if not hasattr(method, "fit"):
        raise SettingError(f"the method {type(method).__name__} has no weights to fit")
    return method.fit


@singledispatch
def refit_segmenter(method: Any, documents: Sequence[Segmented], granularity: str, read: Reader) -> Any:
    """Return the fitted method. A method's `fit` may return a new one, or change itself and return None."""
    fit, examples = _fit_of(method), []
    for sample in (as_sample(each.segments, each.fold) for each in documents):
        layout = read(sample.text)
        examples.append((layout, layout.sentences.start.searchsorted(sample.starts)))
    return fit(examples, granularity) or method


@refit_segmenter.register
def _(method: Cohesion, documents: Sequence[Segmented], granularity: str, read: Reader) -> Cohesion:
    return refit_cohesion(documents, granularity, read, method)


@singledispatch
def refit_summarizer(method: Any, examples: Sequence[Summarized]) -> Any:
    fit = _fit_of(method)
    if not all(each.references for each in examples):
        raise SettingError(
            f"the method {type(method).__name__} is fitted on references, not on labelled sentences"
        )
    return fit([(each.task, each.references) for each in examples]) or method


@refit_summarizer.register
def _(method: Salience, examples: Sequence[Summarized]) -> Salience:
    model, reading = method.model, method.reading
    if referenced := [TrainingExample.of(*each[:3]) for each in examples if each.references]:
        model = fit_salience(balanced(referenced), model)
    if labelled := [Prepared.of(each.read, model) for each in examples if each.read]:
        reading = fit_reading(labelled, reading)
    return Salience(model, reading, follows_references=not labelled)


def refit_filter(junk_filter: Any, examples: Sequence[Summarized]) -> Any:
    """Only the default filter learns, and only from examples in which some junk is marked."""
    marked = [each.read.for_filter() for each in examples if each.read]
    can_learn = isinstance(junk_filter, JunkFilter) and any(each.is_junk.any() for each in marked)
    return fit_filter(marked, junk_filter) if can_learn else junk_filter
