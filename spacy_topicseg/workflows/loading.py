"""Build a pipeline from a config."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from spacy import util
from spacy.language import Language

from ..errors import SettingError
from ..util.limits import MAX_LENGTH

CONFIGS = Path(__file__).parent.parent / "configs"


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
