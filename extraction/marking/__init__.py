"""Marks the words that a count rests on: actions, what they act on, and the names of files."""
