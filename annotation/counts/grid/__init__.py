"""The count as a grid, and its CRUD matrix."""
