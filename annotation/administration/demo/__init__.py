"""Example projects, so that every page has something to show."""
