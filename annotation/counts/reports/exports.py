"""A count to take away, as a Word report or a workbook."""

from functools import partial

from django.http import FileResponse
from django.utils import translation
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.counts.reports.reading import report_of
from annotation.projects.downloads import file_download
from annotation.projects.models import Project
from counting.report.word import write_report
from counting.report.workbook import write_report_workbook

WRITERS = {"xlsx": write_report_workbook, "docx": write_report}


def export_count(
    user: User, project: Project, number: int | None, *, format: str, language: str | None = None
) -> FileResponse:
    """Exports a signed version, or with no `number` the draft."""
    language = language or translation.get_language() or "en"
    with translation.override(language):
        report = report_of(user, project, number)
        version = _("draft") if number is None else f"v{number}"
        name = "-".join([report.record.project, _("count"), version])
        write = partial(WRITERS[format], report, language=language)
        return file_download(user, project, f"{name}.{format}", write)
