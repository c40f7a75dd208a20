"""The workbook that goes with a report."""

from dataclasses import replace
from typing import IO

from counting.functions import Function
from counting.report.content import Report
from counting.report.outline import cover
from counting.report.record import NOTES
from counting.report.wording import ABBREVIATIONS, quoted
from counting.sheets import write_workbook
from extraction.messages import gettext as _


def write_report_workbook(report: Report, stream: IO[bytes], *, language: str = "en") -> None:
    """Writes the count's workbook, with the report's citations, notes and audit."""
    positions = range(len(report.count.functions))
    functions = [_with_citations(report, position) for position in positions]
    notes = {_("Project"): report.record.project, **dict(cover(report))}
    for key, label in NOTES.items():
        notes[_(label)] = report.notes.get(key, "")
    notes[_("Rule set")] = report.standard
    if report.audit:
        notes["DF"] = _(ABBREVIATIONS["DF"])  # The reasons for its cuts use it.
    write_workbook(
        replace(report.count, functions=tuple(functions)),
        stream,
        language=language,
        notes={label: text for label, text in notes.items() if text},
        audit=report.audit,
    )


def _with_citations(report: Report, position: int) -> Function:
    """Fills in a function's blank reference and description from the passages that it cites."""
    function = report.count.functions[position]
    citation = report.best_citation(position)
    if citation is None:
        return function
    places = [report.place(citation), *report.other_places(position)]
    return replace(
        function,
        reference=function.reference or "; ".join(places),
        description=function.description or quoted(citation.quotation),
    )
