"""Novelty and summaries: arrays in, sentence indices out. Nothing here imports spaCy."""
