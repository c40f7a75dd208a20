"""Asking for jobs, cancelling them and forgetting them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Model
from django.utils import timezone, translation

from annotation.jobs.dispatch import send
from annotation.jobs.models import Job, JobState, Worker

LONGEST_DELAY = timedelta(seconds=30)
KEEP_FINISHED = timedelta(days=30)
KEEP_SILENT_WORKERS = timedelta(hours=1)


@transaction.atomic
def enqueue(
    kind: str,
    subject: object = "",
    *,
    project: Model | None = None,
    after_quiet: timedelta = timedelta(),
    longest_delay: timedelta = LONGEST_DELAY,
    language: str | None = None,
) -> Job:
    """Asks for a job. Asking again before it starts gives the same job.

    With `after_quiet`, it starts that long after the last request, but within `longest_delay` of
    the first.
    """
    now = timezone.now()
    language = language or translation.get_language() or "en"
    project_id = project.pk if project else None
    # The lock keeps a worker from starting the job before the work that asks for it is committed.
    job, _is_new = Job.objects.select_for_update().get_or_create(
        kind=kind,
        subject=str(subject),
        state=JobState.QUEUED,
        attempt=0,
        defaults={"project_id": project_id, "due_at": now + after_quiet, "language": language},
    )
    due_at = min(now + after_quiet, job.created_at + longest_delay)
    if due_at != job.due_at:
        Job.objects.filter(pk=job.pk).update(due_at=due_at, sent_at=None)
    if not after_quiet:
        transaction.on_commit(lambda: send(job), robust=True)
    return job


def forget_old_jobs() -> None:
    # A worker that was away learns from the purges that it must clear its caches.
    old = Job.objects.filter(finished_at__lt=timezone.now() - KEEP_FINISHED)
    old.exclude(kind="purge").delete()
    Worker.objects.filter(seen_at__lt=timezone.now() - KEEP_SILENT_WORKERS).delete()
