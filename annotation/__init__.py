"""The Django app: a room for each stage of the work, from the ground up."""
