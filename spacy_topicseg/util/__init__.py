"""Helpers that know nothing of text."""
