"""A project's names with their evidence, developers' lists and decisions, and experts' verdicts."""
