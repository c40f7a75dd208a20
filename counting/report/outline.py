"""A report's cover, and its chapters in order."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from string import ascii_uppercase

from counting.report.blocks import Chapter
from counting.report.chapters import claim, cost, functions, method, remainder, result, scope, size
from counting.report.content import Report
from extraction.messages import gettext as _

_CHAPTERS = (
    result.chapter,
    scope.chapter,
    method.chapter,
    remainder.assumptions,
    size.chapter,
    cost.chapter,
    claim.chapter,
    remainder.changes_since_signing,
)
_APPENDICES = (functions.appendix, claim.appendix, remainder.uncounted_items)


def chapters(report: Report) -> list[Chapter]:
    """Gives the chapters that apply with their numbers, then the appendices with their letters."""
    numbered = []
    for number, chapter in enumerate(_applicable(_CHAPTERS, report), 1):
        numbered.append(replace(chapter, title=f"{number}  {chapter.title}"))
    for letter, appendix in zip(ascii_uppercase, _applicable(_APPENDICES, report), strict=False):
        title = _("Appendix %(letter)s  %(title)s") % {"letter": letter, "title": appendix.title}
        numbered.append(replace(appendix, title=title, is_appendix=True))
    return numbered


def _applicable(
    makers: Iterable[Callable[[Report], Chapter | None]], report: Report
) -> Iterator[Chapter]:
    for make in makers:
        if chapter := make(report):
            yield chapter


def cover(report: Report) -> list[tuple[str, str]]:
    """Gives the facts on the cover. A name that nobody gave is blank, to be filled in by hand."""
    return [
        (_("Client"), report.notes.get("client", "")),
        (_("Application"), report.record.application),
        (_("Analyst"), report.record.analyst),
        (_("Reviewer"), report.notes.get("reviewer", "")),
        (_("Version"), report.version_name),
        (_("Date"), report.date),
    ]
