"""Applications, their projects, and who works on them."""
