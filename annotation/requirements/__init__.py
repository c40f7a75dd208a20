"""Holds the name by which the first migration knows where uploads go."""
