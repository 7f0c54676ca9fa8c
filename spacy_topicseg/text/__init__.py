"""Paragraphs, sentences and terms: text becomes arrays, once."""
