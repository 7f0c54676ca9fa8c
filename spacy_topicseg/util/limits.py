"""The largest inputs that are taken. A long book has about 3 million characters."""

MAX_LENGTH = 20_000_000
"""Characters in one document. spaCy's lower limit is meant for its parser."""
MAX_BYTES = 256 * 2**20
"""Bytes, once unpacked, in a file that is read whole. JSON Lines and CSV are streamed, and have no limit."""
