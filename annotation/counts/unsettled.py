"""What an expert should know of before signing, though it does not stand in the way."""

from collections import defaultdict
from typing import NamedTuple

from annotation.accounts.endpoints import SignedIn
from annotation.counts.findings.checking import count_findings
from annotation.counts.questions.raising import first_of_each, questions_in
from annotation.documents.models import Import
from annotation.documents.passages.queries import latest_versions
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.queries import sees_blind_rows
from annotation.web.pages import Context


class OpenQuestions(NamedTuple):
    """How many of them arise in one document."""

    version: Import
    number: int


@project_page("counts/unsettled.html")
def unsettled(request: SignedIn, project: Project) -> Context:
    """The Summary page loads this afterwards, since checking a large count takes a while."""
    findings = count_findings(request.user, project)
    by_document = open_questions(project, with_blind=sees_blind_rows(request.user, project))
    return {
        "findings": len(findings),
        "questions": sum(document.number for document in by_document),
        "by_document": by_document,
    }


def open_questions(project: Project, *, with_blind: bool) -> list[OpenQuestions]:
    """Counts them as the report lists them: each once, where it first arises."""
    versions = list(latest_versions(project))
    numbers: dict[int, int] = defaultdict(int)
    for question in first_of_each(questions_in(project, *versions, with_blind=with_blind)).values():
        if question.is_open:
            numbers[question.version_id] += 1
    return [
        OpenQuestions(version, numbers[version.pk]) for version in versions if version.pk in numbers
    ]
