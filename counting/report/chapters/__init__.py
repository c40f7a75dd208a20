"""The chapters of a report. Each is None where it does not apply."""
