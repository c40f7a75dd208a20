from annotation.accounts.endpoints import SignedIn
from annotation.counts.queries import signed_counts, unsigned_count
from annotation.counts.reports.reading import report_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.web.pages import Context
from counting.report.chapters import claim
from counting.report.content import Report
from counting.report.outline import chapters, cover
from counting.report.record import Citation


@project_page("counts/reports/report.html")
def report_page(request: SignedIn, project: Project, number: int | None = None) -> Context:
    shown = report_of(request.user, project, number)
    newer = None
    if number:
        newer = signed_counts(request.user, project).filter(number__gt=number).first()
    return {
        "report": shown,
        "cover": [(label, text) for label, text in cover(shown) if text],
        "chapters": chapters(shown),
        "newer": newer,
        "requirements": [] if shown.record.documents else _whole_requirements(shown),
    }


def _whole_requirements(report: Report) -> list[Citation]:
    """Gives each cited requirement once, for a count from before release 0.3.

    Such a count links to no passages, so its page has their whole text.
    """
    citations: dict[Citation, None] = {}
    for grounds in report.record.grounds:
        citations |= dict.fromkeys(grounds.citations)
    return list(citations)


@project_page("counts/reports/audit.html")
def claim_audit_page(request: SignedIn, project: Project) -> Context:
    """Sets the claim against the latest signed version, or against the draft if that differs."""
    draft = unsigned_count(request.user, project)
    number = None
    # A count from before release 0.3 has no grounds, and did not keep the claim.
    if draft.latest and draft.is_signed and draft.latest.recorded.grounds:
        number = draft.latest.number
    shown = report_of(request.user, project, number)
    return {
        "report": shown,
        "signed": draft.latest,
        "chapters": list(filter(None, [claim.chapter(shown), claim.appendix(shown)])),
    }
