"""What people did and said: the history, and comments."""
