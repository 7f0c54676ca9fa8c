"""Where does the topic change, and what is new since I last read? A spaCy plugin."""

from . import registry as _registry  # noqa: F401
from .api import chunks, compare, digest, group, outline, read, render, summarize, timeline
from .doc.extensions import register_extensions
from .errors import InputError, SettingError, TopicsegError
from .workflows.loading import load

__all__ = [
    "InputError",
    "SettingError",
    "TopicsegError",
    "chunks",
    "compare",
    "digest",
    "group",
    "load",
    "outline",
    "read",
    "render",
    "summarize",
    "timeline",
]

register_extensions()
