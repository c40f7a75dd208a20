"""Whole documents: their passages, their outline, and what in them is in scope."""
