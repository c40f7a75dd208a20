from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.jobs.dispatch import LEASE
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import UNFINISHED, Job, Worker

# A worker beats several times in this while.
SILENCE_OF_A_DEAD_WORKER = LEASE / 2
# A worker that is starting has not beaten yet.
WAIT_BEFORE_WARNING = LEASE / 4


def unfinished_jobs(**conditions: Any) -> QuerySet[Job]:
    return Job.objects.filter(state__in=UNFINISHED, **conditions).order_by("pk")


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - SILENCE_OF_A_DEAD_WORKER)


def lacks_worker(job: Job) -> bool:
    """Whether the job has waited a while with no worker alive that could do it."""
    if not job.is_unfinished or timezone.now() - job.created_at <= WAIT_BEFORE_WARNING:
        return False
    if job.kind not in KINDS:
        return True
    return not live_workers().filter(queue=KINDS[job.kind].queue).exists()
