"""The sizes of projects and applications. Their ranges rest on the scores."""
