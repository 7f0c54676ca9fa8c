"""Compute a thing once for each layout, however many components ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from .layout import Layout

Result = TypeVar("Result")


def per_layout(function: Callable[[Layout], Result]) -> Callable[[Layout], Result]:
    """Keep the result on the layout, as `cached_property` would. Callers must not change it."""

    @wraps(function)
    def cached(layout: Layout) -> Result:
        if function.__name__ not in vars(layout):
            vars(layout)[function.__name__] = function(layout)
        return vars(layout)[function.__name__]

    return cached
