"""A method that is fitted to reference summaries."""
