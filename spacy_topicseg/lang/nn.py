"""Norwegian Nynorsk, which shares Bokmål's stemmer."""

from .base import Rules

RULES = Rules(stemmer="norwegian")
