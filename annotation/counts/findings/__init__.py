"""The automatic check of a count and of the developers' lists."""
