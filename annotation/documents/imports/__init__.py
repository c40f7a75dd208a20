"""How requirements come in from a file, version after version."""
