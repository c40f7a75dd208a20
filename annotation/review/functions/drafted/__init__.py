"""Stores a draft as a project's functions. It changes only rows that nobody has acted on."""
