"""Read documents from files, folders and standard input."""

from .paths import FORMATS, files_of, read, read_records

__all__ = ["FORMATS", "files_of", "read", "read_records"]
