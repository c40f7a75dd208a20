"""The Django app: a folder for each thing that people do in DEX."""
