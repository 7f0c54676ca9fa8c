"""The `topicseg` command."""

from .main import main

__all__ = ["main"]
