"""Norwegian Bokmål, which Snowball knows by another code."""

from .base import Rules

RULES = Rules(stemmer="norwegian")
