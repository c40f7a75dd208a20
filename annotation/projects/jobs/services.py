"""Which jobs people see, which keep a project busy, and cancelling one."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.access import require_lead
from annotation.accounts.models import User
from annotation.errors import Conflict, Refused
from annotation.jobs.kinds import FOLLOWING_KINDS, UNCANCELLABLE_KINDS
from annotation.jobs.models import UNFINISHED, Job, JobState
from annotation.jobs.queries import unfinished_jobs
from annotation.projects.access import require_role
from annotation.projects.models import DraftState, Project, Role


def visible_jobs(user: User) -> QuerySet[Job]:
    """The jobs of the user's projects, and those of none. An import's error may quote its file."""
    return Job.objects.filter(Q(project__in=user.memberships.values("project")) | Q(project=None))


def jobs_to_show(project: Project) -> QuerySet[Job]:
    """Those that will change what the project's pages show."""
    jobs = unfinished_jobs(project=project).exclude(kind__in=["score", "compare"])
    return jobs.exclude(kind="draft", project__draft_state=DraftState.CURRENT)


def why_busy(project: Project) -> str:
    """Names the job, if any, until whose end the review is not up to date."""
    job = unfinished_jobs(project=project, kind__in=["import", *FOLLOWING_KINDS]).first()
    if job is None:
        return ""
    return _("“%(job)s” is still running. Wait until it has finished.") % {"job": job.title}


def cancel_job(*, user: User, job: Job) -> None:
    """Cancels a job. One that is running notices when it next reports progress."""
    if not user.is_admin:
        if job.project:
            require_role(user, job.project, Role.EXPERT)
        else:
            require_lead(user)
    if job.kind in UNCANCELLABLE_KINDS:
        raise Refused(_("This job keeps the project's data consistent, so it cannot be cancelled."))
    unfinished = Job.objects.filter(pk=job.pk, state__in=UNFINISHED)
    if not unfinished.update(state=JobState.CANCELLED, finished_at=timezone.now()):
        raise Conflict(_("This job has ended already. Nothing was cancelled."))
