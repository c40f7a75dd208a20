"""The jobs of a project, as its members see and cancel them."""
