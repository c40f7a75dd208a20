"""Writes a report as a Word file, which a consultancy can edit and restyle."""

from counting.report.word.pages import write_report

__all__ = ["write_report"]
