"""Questions and answers on requirements and names."""
