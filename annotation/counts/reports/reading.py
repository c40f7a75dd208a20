"""Gives the report of a signed version, or of the draft."""

from dataclasses import replace

from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotation.accounts.models import User
from annotation.counts.differences import described
from annotation.counts.models import SignedCount
from annotation.counts.queries import signed_counts, unsigned_count
from annotation.counts.reports.citations import cited_requirements
from annotation.counts.reports.recording import record_of
from annotation.errors import Refused
from annotation.projects.models import Project
from annotation.review.functions.queries import sees_blind_rows
from annotation.review.readiness import why_hidden
from counting.report.content import Report
from counting.report.record import CountRecord, Grounds


def report_of(user: User, project: Project, number: int | None) -> Report:
    """Gives the report of this signed version, or with no `number` that of the draft."""
    if number is None:
        return _draft_report(user, project)
    versions = signed_counts(user, project)
    version = get_object_or_404(versions, number=number)
    before = versions.filter(number=number - 1).first()
    return Report(
        version.signed,
        _whole_record(project, version),
        version.notes,
        version=number,
        date=str(timezone.localdate(version.signed_at)),
        differences=described(before, version.signed, version.recorded, version.notes),
        claimed=version.claimed,
    )


def _draft_report(user: User, project: Project) -> Report:
    draft = unsigned_count(user, project)
    with_blind = sees_blind_rows(user, project)
    if not with_blind:
        hidden = why_hidden(project, project.functions.counted())
        if hidden:
            raise Refused(hidden)
    record = record_of(project, draft.functions, draft.rules.id, with_blind=with_blind)
    return Report(
        draft.count,
        record,
        draft.terms.notes,
        date=str(timezone.localdate()),
        differences=described(draft.latest, draft.count, record, draft.terms.notes),
    )


def _whole_record(project: Project, version: SignedCount) -> CountRecord:
    """Makes up for what a count from before release 0.3 did not keep."""
    record = version.recorded
    if record.grounds:
        return record
    cited = cited_requirements(project, version.sources)
    grounds = tuple(Grounds(tuple(citations)) for citations in cited)
    return replace(record, analyst=str(version.signed_by), grounds=grounds)
