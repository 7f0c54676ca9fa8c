"""Fit a component's method on a user's examples: ours by our own recipes, and any other by its `fit`."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from ..errors import SettingError
from ..segmentation.cohesion.method import Cohesion
from ..summarization.salience.method import Salience
from ..summarization.task import Task
from ..text.layout import Layout
from .cohesion import Reader, refit_cohesion
from .salience import TrainingExample, balanced, fit_salience
from .samples import Segmented, as_sample


class Summarized(NamedTuple):
    task: Task
    references: list[Layout]
    story: str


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
    return _fit_of(method)([(each.task, each.references) for each in examples]) or method


@refit_summarizer.register
def _(method: Salience, examples: Sequence[Summarized]) -> Salience:
    return Salience(fit_salience(balanced([TrainingExample.of(*each) for each in examples]), method.model))
