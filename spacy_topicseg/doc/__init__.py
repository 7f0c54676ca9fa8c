"""Between spaCy and the algorithms: Docs become arrays, and results are stored on Docs."""
