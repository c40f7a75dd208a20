"""The names in a project, the evidence for each, and what verdicts make of that evidence."""
