"""The parts of the draft benchmark."""
