"""The spans on each requirement, as they are stored."""
