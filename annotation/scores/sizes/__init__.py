"""The sizes of projects and applications."""
