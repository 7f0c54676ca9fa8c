"""Build a pipeline, and summarize a collection with it."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy import util
from spacy.language import Language
from spacy.tokens import Doc

from .errors import SettingError
from .limits import MAX_LENGTH

if TYPE_CHECKING:
    from .documents import Collection
    from .following import Update
    from .report import Page
    from .summarization.counts import Old

CONFIGS = Path(__file__).parent / "configs"


def load(
    name: str | Path,
    *,
    config: Mapping[str, Any] | None = None,
    enable: str | Iterable[str] = (),
    disable: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
) -> Language:
    """Build a pipeline, offline. The keywords are those of `spacy.load`.

    `name` is a file in `configs/` without its ending, the code of any spaCy language, or the path of a
    `.cfg` file.
    """
    path, overrides = Path(name), {}
    if isinstance(name, str) and path.suffix != ".cfg":
        path = CONFIGS / f"{name}.cfg"
        if not path.is_file():
            path, overrides = CONFIGS / "en.cfg", {"nlp.lang": _language_code(str(name))}
    settings = util.load_config(path, interpolate=False)
    overrides.update(util.dict_to_dot(dict(config or {}), for_overrides=True))
    for key, value in overrides.items():
        _override(settings, key, value)
    selection = {"enable": enable, "disable": disable, "exclude": exclude}
    names: dict[str, Any] = {key: [v] if isinstance(v, str) else list(v) for key, v in selection.items() if v}
    nlp = util.load_model_from_config(settings, auto_fill=True, **names)
    nlp.max_length = MAX_LENGTH
    if settings.get("initialize"):
        # As `spacy assemble` does: components from another pipeline keep their weights.
        sourced = [name for name in util.get_sourced_components(settings) if name in nlp.pipe_names]
        with nlp.select_pipes(disable=sourced):
            nlp.initialize()
    return nlp


def _language_code(name: str) -> str:
    try:
        return str(util.get_lang_class(name).lang)
    except ImportError:
        names = ", ".join(sorted(path.stem for path in CONFIGS.glob("*.cfg")))
        raise SettingError(f"{name!r} is not a spaCy language, a .cfg file or one of {names}") from None


def _override(settings: dict[str, Any], key: str, value: Any) -> None:
    """Set a dotted key. Unlike spaCy's overrides, it may name a section that the file leaves out."""
    *parents, last = key.split(".")
    if parents[:1] == ["components"] and len(parents) > 1 and last not in ("factory", "source"):
        names = list(settings.get("components", {}))
        if parents[1] not in names:
            raise SettingError(f"{key} names no component; there are {', '.join(names)}")
    for parent in parents:
        settings = settings.setdefault(parent, {})
        if not isinstance(settings, dict):
            raise SettingError(f"{key} cannot be set: {parent} is a value, not a section")
    settings[last] = value


def summarize(
    nlp: Language,
    new: "Collection",
    *,
    old: "Collection | Old | None" = None,
    budget: float | None = None,
    unit: str | None = None,
    query: str | None = None,
) -> Doc:
    """Return the new collection as one Doc, with its summary.

    Each keyword stands in for the pipeline's own value in this call, and leaves `nlp` unchanged.
    """
    from .components.running import run
    from .components.summarizer import UpdateSummarizer

    names = [name for name, pipe in nlp.pipeline if isinstance(pipe, UpdateSummarizer)]
    if not names:
        raise SettingError("summarize needs an enabled ilp_update_summarizer in the pipeline")
    return run(
        nlp, new, old, keywords={name: {"budget": budget, "unit": unit, "query": query} for name in names}
    )


def read(paths: Iterable[str | Path] | str | Path, **options: Any) -> "Collection":
    """Stream the documents of files and folders. Options: `encoding`, `text_field`, `format`, `on_error`."""
    from . import readers

    return readers.read(paths, **options)


def timeline(
    nlp: Language,
    documents: "Collection",
    *,
    period: str = "day",
    state: str | Path | None = None,
    **options: Any,
) -> Iterator["Update"]:
    """Yield an update for each day, week or month, against everything before it.

    With a `state` file, documents that an earlier run has reported count as read, and are not reported
    again. The file is written once the last update has been taken. `options` are those of `summarize`.
    """
    from .following import remembered, updates

    with remembered(nlp, state, options.pop("old", None)) as memory:
        yield from updates(nlp, documents, period, memory, **options)


def render(result: "Doc | Iterable[Doc] | Iterable[Update]", view: str | None = None) -> "Page":
    """Return a page that shows in Jupyter. `view` is "topics" or "update"; a timeline needs none."""
    from .report import render

    return render(result, view)
