"""The verdicts that a project's draft learns from: its own, and its application's.

It imports the draft, so no page may import this module.
"""

from django.db.models import Q

from annotation.projects.models import Project
from annotation.review.functions.models import Function, Verdict
from annotation.review.functions.queries import Details, details_of
from annotation.review.models import NameRole
from counting.checks import Reason
from counting.draft import Lesson
from counting.functions import Kind

# These say what a name is. The other reasons say only that one project does not ask for it.
LASTING_REASONS = (
    Reason.NOT_DATA,
    Reason.NOT_PROCESS,
    Reason.ATTRIBUTE,
    Reason.CODE_DATA,
    Reason.TECHNICAL,
)
MOST_LESSONS = 5000


def lessons_for(project: Project) -> list[Lesson]:
    """Gives the most recent lessons, the latest last.

    A project that has opted out of training teaches only its own draft.
    """
    siblings = Project.objects.filter(application=project.application_id, trains=True)
    judged = Function.objects.filter(Q(project=project) | Q(project__in=siblings), target=None)
    teaching = judged.filter(Q(verdict=Verdict.CONFIRMED) | Q(reason__in=LASTING_REASONS))
    latest = list(teaching.order_by("-judged_at", "-pk")[:MOST_LESSONS])
    return [lesson_of(details) for details in details_of(latest[::-1])]


def lesson_of(details: Details) -> Lesson:
    function = details.function

    def names_in(*roles: str) -> tuple[str, ...]:
        return tuple(name.text for name in details.names if name.role in roles)

    other_names = names_in(NameRole.ALIAS, NameRole.MISNOMER)
    if function.drafted_name and not function.is_file:
        # A later draft will propose it under its drafted name, whatever it was renamed to.
        other_names += (function.drafted_name,)
    fields = [name.text for name in details.names if name.role == NameRole.FIELD and name.is_placed]
    return Lesson(
        function.name,
        Kind(function.kind),
        is_right=function.verdict == Verdict.CONFIRMED,
        confidence=function.confidence,
        names=other_names,
        subgroups=names_in(NameRole.SUBGROUP),
        fields=tuple(fields),
        quotations=tuple(evidence.text for evidence in details.evidence),
    )
