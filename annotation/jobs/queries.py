from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotation.jobs.dispatch import LEASE
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import UNFINISHED, Job, Worker


def unfinished_jobs(**conditions: Any) -> QuerySet[Job]:
    return Job.objects.filter(state__in=UNFINISHED, **conditions).order_by("pk")


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gt=timezone.now() - LEASE / 2)


def lacks_worker(job: Job) -> bool:
    has_waited = timezone.now() - job.created_at > LEASE / 4
    return (
        job.is_unfinished
        and has_waited
        and not live_workers().filter(queue=KINDS[job.kind].queue).exists()
    )
