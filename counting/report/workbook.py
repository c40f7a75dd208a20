"""The workbook that goes with a report."""

from dataclasses import replace
from typing import IO

from counting.report.content import Report
from counting.report.outline import cover
from counting.report.record import NOTES
from counting.report.wording import quoted
from counting.sheets import write_workbook
from extraction.messages import gettext as _


def write_report_workbook(report: Report, stream: IO[bytes], *, language: str = "en") -> None:
    functions = []
    for position, function in enumerate(report.count.functions):
        reference = function.reference or "; ".join(report.places(position))
        description = function.description or _quotation(report, position)
        functions.append(replace(function, reference=reference, description=description))
    notes = {_("Project"): report.record.project, **dict(cover(report))}
    for key, label in NOTES.items():
        notes[_(label)] = report.notes.get(key, "")
    notes[_("Standard")] = report.standard
    write_workbook(
        replace(report.count, functions=tuple(functions)),
        stream,
        language=language,
        notes={label: text for label, text in notes.items() if text},
        audit=report.audit,
    )


def _quotation(report: Report, position: int) -> str:
    """The document's own words describe a function that nobody has described."""
    citation = report.best_citation(position)
    return quoted(citation.quotation) if citation else ""
