"""Summaries: arrays in, sentence indices out."""
