"""Open questions: what the documents say that cannot be counted as it is written."""
