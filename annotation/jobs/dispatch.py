"""Sends jobs to the broker, and picks up the ones that were dropped."""

import logging
import socket
from datetime import timedelta

from celery import current_app
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from annotation.jobs.kinds import FOLLOWING_KINDS, KINDS
from annotation.jobs.models import Job, JobState, Worker

log = logging.getLogger(__name__)
TASK = "dex.run_job"
LEASE = timedelta(seconds=20)
RESEND_AFTER = timedelta(seconds=15)
MAX_ATTEMPTS = 10


def unsent_jobs() -> QuerySet[Job]:
    """Gives the jobs that are due and not on their way.

    Kinds that this release does not know, which a later one asked for, are left alone.
    """
    now = timezone.now()
    due = Job.objects.filter(state=JobState.QUEUED, due_at__lte=now, kind__in=KINDS)
    return due.filter(Q(sent_at=None) | Q(sent_at__lt=now - RESEND_AFTER))


def send(job: Job) -> bool:
    """Sends a job to the broker, unless it is on its way. Returns False if the broker is down."""
    # The row is marked first, so that of several sweeps only one sends it.
    if not unsent_jobs().filter(pk=job.pk).update(sent_at=timezone.now()):
        return True
    try:
        current_app.send_task(TASK, [job.pk], queue=KINDS[job.kind].queue)
    except Exception as error:
        log.warning(
            "The broker did not take job %s (%s); the sweep will try again.",
            job.pk,
            type(error).__name__,
        )
        Job.objects.filter(pk=job.pk).update(sent_at=None)
        return False
    return True


def sweep() -> bool:
    """Queues abandoned jobs again and sends all that are due. False means the broker is down."""
    now = timezone.now()
    abandoned = Job.objects.filter(state=JobState.RUNNING, lease_ends_at__lt=now)
    if abandoned.exists():
        error = gettext_noop(
            "The worker stopped each time that it ran this job. It may be short of memory."
        )
        hopeless = abandoned.filter(attempt__gte=MAX_ATTEMPTS).exclude(kind__in=FOLLOWING_KINDS)
        hopeless.update(state=JobState.FAILED, error=error, finished_at=now)
        abandoned.update(state=JobState.QUEUED, sent_at=None, progress=0, step="")
    return all(send(job) for job in unsent_jobs().order_by("pk"))


def worker_prefix(process_id: int | None = None) -> str:
    """What the names of this machine's workers, or of one of them, begin with."""
    host = socket.gethostname()
    return f"{host}:{process_id}:" if process_id else f"{host}:"


def release_worker(process_id: int) -> None:
    """Ends a dead worker's lease, so that its job need not wait for that to run out."""
    prefix = worker_prefix(process_id)
    its_jobs = Job.objects.filter(state=JobState.RUNNING, worker__startswith=prefix)
    its_jobs.update(lease_ends_at=timezone.now())
    Worker.objects.filter(name__startswith=prefix).delete()
