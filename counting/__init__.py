"""Function point rules as data and pure functions."""
