"""Topic boundaries: arrays in, sentence indices out. Nothing here imports spaCy."""
