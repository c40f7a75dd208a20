"""A project's one list of functions: what the draft proposes, and what people make of it."""
