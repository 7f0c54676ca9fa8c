"""Whole jobs, each of which drives a pipeline."""
