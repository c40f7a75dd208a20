"""From labels to a model: recipes, the hold-out, the language model and calibration."""
