"""Fits the draft's models. It needs the encoder extra, and runs only when the corpus changes."""
