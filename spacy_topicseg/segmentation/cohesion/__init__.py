"""The default method: a fitted conditional random field over paragraphs or sentences."""
