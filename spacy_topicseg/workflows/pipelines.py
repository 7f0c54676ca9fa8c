"""Describe a pipeline in a few plain values, so that any process can build it, once."""

import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..errors import SettingError
from ..lang.script import is_chinese
from ..util.limits import MAX_LENGTH
from .loading import load

FACTORIES = SEGMENTER, SIGNATURE, SUMMARIZER = (
    "paragraph_segmenter",
    "topic_signature",
    "ilp_update_summarizer",
)
_MAX_NEW_WORDS = 200_000
_building = threading.Lock()

Settings = dict[str, dict[str, Any]]
"""The components that a job needs, by factory, each with settings; None leaves a setting as it is."""


def for_summaries(settings: dict[str, Any]) -> Settings:
    """A summary needs all three components. `settings` are the summarizer's."""
    return {SEGMENTER: {}, SIGNATURE: {}, SUMMARIZER: settings}


@dataclass(frozen=True)
class Recipe:
    """At most one of `lang`, `model` and `config` names the pipeline. With none, the text's script does."""

    lang: str | None = None
    model: str | None = None
    config: str | None = None
    overrides: dict[str, Any] = field(default_factory=dict)

    def for_texts(self, texts: Sequence[str], stored: str | None = None) -> "Recipe":
        """Fix the language, if it is still open: as that of a `stored` state, or else by the script."""
        if self.lang or self.model or self.config:
            return self
        return replace(self, lang=stored or ("zh" if is_chinese(*texts) else "en"))

    def build(self, texts: Sequence[str], settings: Settings) -> Language:
        """Return a pipeline that this process shares, and that must not be changed."""
        key = json.dumps([vars(self.for_texts(texts)), settings])
        with _building:
            nlp, n_words = _shared(key)
            # A vocab never forgets a word, so only a new pipeline keeps memory flat.
            if len(nlp.vocab) > n_words + _MAX_NEW_WORDS:
                clear_shared()
            return _shared(key)[0]

    def build_own(self, texts: Sequence[str], settings: Settings) -> Language:
        name = self.model or self.config or self.for_texts(texts).lang or ""
        try:
            loader = spacy.load if self.model else load
            nlp = loader(Path(name) if self.config else name, config=self.overrides)
            _fit_to_job(nlp, settings)
        except (ValueError, ImportError, KeyError, TypeError) as error:
            cause = str(error).split("{'nlp':")[0]  # spaCy appends the whole of a bad section.
            raise SettingError(f"pipeline {name}: {cause}") from None
        return nlp


@lru_cache(maxsize=8)
def _shared(key: str) -> tuple[Language, int]:
    """Return the pipeline, and the size of its vocab when it was built."""
    recipe, settings = json.loads(key)
    nlp = Recipe(**recipe).build_own([], settings)
    return nlp, len(nlp.vocab)


def component(nlp: Language, factory: str) -> Any:
    return next(pipe for name, pipe in nlp.pipeline if nlp.get_pipe_meta(name).factory == factory)


def clear_shared() -> None:
    _shared.cache_clear()


def _fit_to_job(nlp: Language, settings: Settings) -> None:
    """Add the components that the job needs, apply their settings, and switch off our others."""
    names = {nlp.get_pipe_meta(name).factory: name for name in reversed(nlp.pipe_names)}
    for index, factory in enumerate(FACTORIES):
        given = {key: value for key, value in settings.get(factory, {}).items() if value is not None}
        if factory not in settings:
            if factory in names:
                nlp.disable_pipe(names[factory])
        elif factory not in names:
            later = [names[other] for other in FACTORIES[index + 1 :] if other in names]
            name = factory if factory not in nlp.component_names else f"{factory}_2"
            nlp.add_pipe(factory, name, config=given, before=later[0] if later else None)
        elif given:
            former: Any = nlp.get_pipe(names[factory])
            config = {**nlp.get_pipe_config(names[factory]), **given}
            del config["factory"]
            replacement: Any = nlp.replace_pipe(names[factory], factory, config=config)
            if "method" not in given:
                replacement.from_bytes(former.to_bytes())
    if not any(getattr(pipe, "model", None) for _, pipe in nlp.pipeline):
        nlp.max_length = max(nlp.max_length, MAX_LENGTH)
