from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation.accounts.models import User
from annotation.jobs.dispatch import LEASE
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import UNFINISHED, Job, Worker
from annotation.projects.models import Project


def visible_jobs(user: User) -> QuerySet[Job]:
    """An import's error may quote its file, so a project's jobs are for its members."""
    return Job.objects.filter(Q(project__in=user.memberships.values("project")) | Q(project=None))


def unfinished_jobs(**conditions: Any) -> QuerySet[Job]:
    return Job.objects.filter(state__in=UNFINISHED, **conditions).order_by("pk")


def jobs_to_show(project: Project) -> QuerySet[Job]:
    """Those that will change what the project's pages show."""
    return unfinished_jobs(project=project).exclude(kind="score")


def is_importing(project: Project) -> bool:
    """Until an import, or its undoing, has been gathered, the review lacks some of its names."""
    return unfinished_jobs(project=project, kind__in=["import", "gather", "discard"]).exists()


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - LEASE / 2)


def lacks_worker(job: Job) -> bool:
    has_waited = timezone.now() - job.created_at > LEASE / 4
    return (
        job.is_unfinished
        and has_waited
        and not live_workers().filter(queue=KINDS[job.kind].queue).exists()
    )
