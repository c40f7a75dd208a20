"""The document view: a specification as it reads, with its labels and functions."""
