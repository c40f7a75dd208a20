"""Claims a job and sees it to its end."""

import logging
import os
import time
import uuid
from datetime import timedelta
from typing import Any

from django.db import Error, IntegrityError, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import import_string

from annotation.jobs.dispatch import LEASE, MAX_ATTEMPTS, worker_prefix
from annotation.jobs.failures import explain, is_temporary
from annotation.jobs.kinds import FOLLOWING_KINDS, KINDS
from annotation.jobs.models import Job, JobState

log = logging.getLogger(__name__)

# A restarted container repeats its host name and process id, and must not pass for the worker that
# died.
WORKER_NAME = worker_prefix(os.getpid()) + uuid.uuid4().hex[:6]
REPORT_EVERY_SECONDS = 0.5
SECONDS_PER_TURN = 8
LONGEST_STEP = 200
RETRY_AFTER = timedelta(seconds=30)


class Stopped(Exception):
    """The job was cancelled, or passed to another worker."""


class Run:
    """One attempt at a job, as its handler sees it."""

    current: "Run | None" = None
    last_ended: float | None = None

    def __init__(self, job: Job) -> None:
        self.job = job
        self.started = time.monotonic()
        self.reported = self.started

    @property
    def has_had_its_turn(self) -> bool:
        """Says whether a long job should queue its remainder, to let other projects in."""
        return time.monotonic() - self.started > SECONDS_PER_TURN

    def update(self, **fields: Any) -> bool:
        """Renews the lease and sets the fields. Returns False if the job is no longer ours."""
        ours = Job.objects.filter(pk=self.job.pk, state=JobState.RUNNING, attempt=self.job.attempt)
        return bool(ours.update(lease_ends_at=timezone.now() + LEASE, **fields))

    def confirm(self, **fields: Any) -> None:
        """As `update`, but raises `Stopped`, which rolls back the transaction around it."""
        if not self.update(**fields):
            raise Stopped

    def progress(self, step: str, done: float) -> None:
        """Reports the step and the share that is done, unless it has reported a moment ago."""
        if time.monotonic() - self.reported >= REPORT_EVERY_SECONDS:
            self.confirm(step=step[:LONGEST_STEP], progress=done)
            self.reported = time.monotonic()

    def finish(self) -> None:
        """Marks the job as done.

        Call it in the transaction that stores the result, which is then stored exactly once.
        """
        self.confirm(state=JobState.DONE, progress=1, step="", error="", finished_at=timezone.now())


class RunAtOnce(Run):
    """Work that is small enough to be part of the transaction that asks for it. It has no row."""

    def update(self, **fields: Any) -> bool:
        return True


def claim(job_id: int) -> Run | None:
    """Takes a job that is due for this worker. Gives None if it is not to be had."""
    now = timezone.now()
    due = Job.objects.filter(pk=job_id, state=JobState.QUEUED, due_at__lte=now, kind__in=KINDS)
    try:
        with transaction.atomic():
            is_claimed = due.update(
                state=JobState.RUNNING,
                attempt=F("attempt") + 1,
                worker=WORKER_NAME,
                lease_ends_at=now + LEASE,
            )
            if is_claimed:
                return Run(Job.objects.get(pk=job_id))
    except IntegrityError:
        due.update(sent_at=None)  # Its twin is still running; the sweep offers it again.
    return None


def attempt(run: Run) -> None:
    """Calls the job's handler, and records how that ended."""
    try:
        handler = import_string(KINDS[run.job.kind].handler)
        handler(run)
        run.finish()
    except Stopped:
        pass  # It was cancelled or passed on, or the handler has finished it already.
    except Exception as error:
        if is_temporary(error) and run.job.attempt < MAX_ATTEMPTS:
            raise  # Its lease runs out, and the sweep queues it again.
        record_failure(run, error)


def record_failure(run: Run, error: Exception) -> None:
    """Fails the job. One that keeps a project's data consistent is queued again instead."""
    now = timezone.now()
    if run.job.kind in FOLLOWING_KINDS:
        due_at = now + RETRY_AFTER * run.job.attempt
        run.update(state=JobState.QUEUED, error=explain(error), due_at=due_at, sent_at=None)
    else:
        run.update(state=JobState.FAILED, error=explain(error), finished_at=now)


def run_job(job_id: int) -> None:
    """The one Celery task: claims the job, attempts it in its language, and logs its time."""
    try:
        if run := claim(job_id):
            Run.current = run
            with translation.override(run.job.language):
                attempt(run)
            facts = {
                "job_id": job_id,
                "kind": run.job.kind,
                "ms": round((time.monotonic() - run.started) * 1000),
            }
            log.info("job", extra={"facts": facts})
    except Error as error:
        log.warning(
            "Job %s lost the database (%s); the sweep will offer it again.",
            job_id,
            type(error).__name__,
        )
    finally:
        Run.last_ended = time.monotonic()
        Run.current = None
