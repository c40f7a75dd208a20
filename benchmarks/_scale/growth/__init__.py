"""Times each feature through each interface, at the usual size and at ten times it."""
