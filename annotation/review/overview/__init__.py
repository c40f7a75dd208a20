"""Where each project stands: the home page and the overview, which draw on the whole review."""
