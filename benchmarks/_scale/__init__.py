"""The parts of `scale` that time a count of many functions."""
