"""Requirements, and how they come in from files and go out again."""
