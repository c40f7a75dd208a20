"""Long work on a project: it is a job, and writes in batches so short that nobody waits for it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job
from annotation.jobs.running import Run, RunAtOnce
from annotation.jobs.services import enqueue
from annotation.projects.access import lock
from annotation.projects.models import Project

T = TypeVar("T")

# Work on up to this many rows or names takes less time than asking for a job and waiting for it.
MOST_AT_ONCE = 500
SECONDS_PER_BATCH = 0.15
SMALLEST_BATCH = 100
LARGEST_BATCH = 1000


def do_or_enqueue(kind: str, subject: object, *, project: Project, size: int = 0) -> Job | None:
    """Does a job's work now if the project and `size` are small. Otherwise returns the job."""
    rows = project.requirements.current().order_by()[: MOST_AT_ONCE + 1].count()
    if max(rows, size) > MOST_AT_ONCE:
        return enqueue(kind, subject, project=project)
    handler = import_string(KINDS[kind].handler)
    handler(RunAtOnce(Job(kind=kind, subject=str(subject), project=project)))
    return None


def project_of(run: Run) -> Project:
    assert run.job.project
    return run.job.project


@contextmanager
def one_batch(run: Run, *, progress: float | None = None) -> Iterator[None]:
    """A transaction that holds the lock of the job's project, if it has one."""
    with transaction.atomic():
        if run.job.project:
            lock(run.job.project)
        if progress is None:
            run.confirm()
        else:
            run.confirm(progress=progress)
        yield


def in_batches(run: Run, items: Sequence[T], write: Callable[[Sequence[T]], object]) -> None:
    """Hands the items to `write`, as many in each transaction as it has time for."""
    done = 0
    size = SMALLEST_BATCH
    while batch := items[done : done + size]:
        with one_batch(run, progress=done / len(items)):
            began = time.perf_counter()
            write(batch)
            seconds = time.perf_counter() - began
        done += len(batch)
        size = next_batch_size(size, seconds)


def next_batch_size(size: int, seconds: float) -> int:
    """As many items as would have fitted the time for a batch, but at most twice as many."""
    fitting = int(size * SECONDS_PER_BATCH / seconds)
    return max(min(fitting, 2 * size, LARGEST_BATCH), SMALLEST_BATCH)


def delete_in_batches(run: Run, rows: QuerySet[Any]) -> None:
    """Deletes them in their order."""
    table = rows.model._base_manager
    ids = list(rows.values_list("pk", flat=True))
    in_batches(run, ids, lambda some: table.filter(pk__in=some).delete())
