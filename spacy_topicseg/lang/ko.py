"""Korean."""

from .base import Rules

RULES = Rules(cuts_han=True)
