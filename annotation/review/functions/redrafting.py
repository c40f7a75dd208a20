"""An expert asks for a draft: after one failed, or in a project that has never had one."""

from django.db import transaction
from django.db.models import Q

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.jobs.models import Job, JobState
from annotation.projects.access import begin_work
from annotation.projects.jobs.services import jobs_to_show
from annotation.projects.models import DraftState, Project, Role
from annotation.projects.requests import request_draft
from annotation.review.functions.elements import recount_references
from annotation.review.functions.models import Decision
from annotation.web.pages import Context


@transaction.atomic
def ask_for_draft(*, expert: User, project: Project) -> None:
    """Asks for a draft now. From then on the project's draft follows its changes."""
    begin_work(expert, project, Role.EXPERT)
    # An upgrade leaves out of the count all that had no verdict. What the developers claim comes
    # back here, since a draft changes no row that someone has acted on.
    is_listed_or_accepted = Q(is_listed=True, decision="") | Q(decision=Decision.ACCEPTED)
    left_out = project.functions.filter(is_listed_or_accepted, is_perhaps=True)
    ids = list(left_out.values_list("pk", flat=True))
    left_out.update(is_perhaps=False)
    recount_references(ids)
    Project.objects.filter(pk=project.pk).update(draft_state=DraftState.DUE)
    request_draft(project)
    record(Action.DRAFT, by=expert, project=project)


def drafting(project: Project) -> Context:
    """For `review/drafting.html`: the jobs that will change the functions, or why none does."""
    last = Job.objects.filter(kind="draft", project=project).first()
    has_stopped = last and last.state in (JobState.FAILED, JobState.CANCELLED)
    return {
        "jobs": jobs_to_show(project),
        "stopped_draft": last if has_stopped and project.draft_state else None,
        "draft_is_on_request": project.draft_state == DraftState.ON_REQUEST,
    }
