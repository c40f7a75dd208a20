from django.db.models import Q, QuerySet

from annotation.accounts.access import require_admin
from annotation.accounts.models import User
from annotation.jobs.models import UNFINISHED, Job


def all_jobs(admin: User, state: str = "") -> QuerySet[Job]:
    """Lists every job, the unfinished first.

    A job's `error` may quote its project's text, so it must not be shown here.
    """
    require_admin(admin)
    jobs = Job.objects.select_related("project")
    if state:
        jobs = jobs.filter(state=state)
    return jobs.alias(is_open=Q(state__in=UNFINISHED)).order_by("-is_open", "-id")
