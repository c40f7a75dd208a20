"""Models: what they learn from, which one is live, and the suggestions that they make."""
