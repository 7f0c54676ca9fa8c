"""Read documents from files, folders and standard input."""

from .paths import files_of, read

__all__ = ["files_of", "read"]
