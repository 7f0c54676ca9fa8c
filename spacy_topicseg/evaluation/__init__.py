"""Measures of topics and summaries. Nothing here imports spaCy."""
