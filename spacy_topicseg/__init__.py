"""Where does the topic change, and what is new since I last read? A spaCy plugin."""

from . import registry as _registry  # noqa: F401
from .api import load, read, render, summarize, timeline
from .components.results import register_extensions
from .errors import InputError, SettingError, TopicsegError

__all__ = ["InputError", "SettingError", "TopicsegError", "load", "read", "render", "summarize", "timeline"]

register_extensions()
