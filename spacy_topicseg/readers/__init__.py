"""Read documents from files, folders and standard input."""

from .folders import files_of
from .formats import FORMATS
from .paths import read, read_records
from .source import Options

__all__ = ["FORMATS", "Options", "files_of", "read", "read_records"]
