"""Questions and answers on requirements, functions and names."""
