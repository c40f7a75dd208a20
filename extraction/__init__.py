"""Finds data functions in requirements."""
