"""All that is particular to a language. A new one is a module here, named by its code, with `RULES`."""

import importlib
import importlib.util
from functools import lru_cache

from .base import Rules

_IN_ANY_TEXT = ("en", "zh")


def _own_rules(lang: str) -> Rules:
    name = f"{__name__}.{lang}"
    is_there = lang.isidentifier() and importlib.util.find_spec(name)
    return getattr(importlib.import_module(name), "RULES", Rules()) if is_there else Rules()


@lru_cache(maxsize=16)
def rules_for(lang: str) -> Rules:
    """Return a language's rules. English and Chinese words and patterns hold in all, since texts mix."""
    rules = _own_rules(lang)
    for other in _IN_ANY_TEXT:
        if other != lang:
            rules = rules.plus(_own_rules(other))
    return rules
