"""Claims a job and sees it to its end."""

import errno
import logging
import os
import socket
import time
import uuid
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job, JobState
from annotation.jobs.services import LEASE
from extraction.messages import InputError

log = logging.getLogger(__name__)

# A restarted container repeats its host name and process id, and must not pass for the worker that died.
WORKER_NAME = f"{socket.gethostname()}:{os.getpid()}:{uuid.uuid4().hex[:6]}"
REPORT_EVERY_SECONDS = 0.5


class Stopped(Exception):
    """The job was cancelled, or passed to another worker."""


class Run:
    """One attempt at a job, as its handler sees it."""

    current: "Run | None" = None

    def __init__(self, job: Job) -> None:
        self.job = job
        self.reported = time.monotonic()

    def update(self, **fields: Any) -> bool:
        ours = Job.objects.filter(pk=self.job.pk, state=JobState.RUNNING, attempt=self.job.attempt)
        return bool(ours.update(lease_ends_at=timezone.now() + LEASE, **fields))

    def confirm(self, **fields: Any) -> None:
        """Inside a transaction, this keeps an attempt that has been given up on from writing anything."""
        if not self.update(**fields):
            raise Stopped

    def progress(self, step: str, done: float) -> None:
        if time.monotonic() - self.reported >= REPORT_EVERY_SECONDS:
            self.confirm(step=step[:200], progress=done)
            self.reported = time.monotonic()

    def finish(self) -> None:
        """Call it in the transaction that stores the result, which is then stored exactly once."""
        self.confirm(state=JobState.DONE, progress=1, step="", finished_at=timezone.now())


def claim(job_id: int) -> Run | None:
    now = timezone.now()
    due = Job.objects.filter(pk=job_id, state=JobState.QUEUED, due_at__lte=now)
    try:
        with transaction.atomic():
            if due.update(
                state=JobState.RUNNING, attempt=F("attempt") + 1, worker=WORKER_NAME, lease_ends_at=now + LEASE
            ):
                return Run(Job.objects.get(pk=job_id))
    except IntegrityError:
        due.update(sent_at=None)  # Its twin is still running; the sweep offers it again.
    return None


def explain(error: Exception) -> str:
    if isinstance(error, InputError | Refused):
        return str(error)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return _("The server's disk is full. Free some space and try again.")
    log.error("A job failed.", exc_info=error)
    return _("Something went wrong (%(kind)s). The server's log has the details.") % {"kind": type(error).__name__}


def run_job(job_id: int) -> None:
    if (run := claim(job_id)) is None:
        return
    Run.current = run
    with translation.override(run.job.language):
        try:
            import_string(KINDS[run.job.kind].handler)(run)
            run.finish()
        except Stopped:
            pass
        except Exception as error:
            run.update(state=JobState.FAILED, error=explain(error), finished_at=timezone.now())
        finally:
            Run.current = None
