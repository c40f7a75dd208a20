"""The threads beside each worker: they show that it lives, renew its lease, sweep, and end it."""

import itertools
import logging
import os
import threading
import time
from collections.abc import Callable

from celery.worker import state
from django.db import Error, connection
from django.utils import timezone

from annotation.jobs.dispatch import sweep
from annotation.jobs.kinds import REST_SECONDS
from annotation.jobs.models import Worker
from annotation.jobs.running import WORKER_NAME, Run

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
TICKS_PER_BEAT = 8
SECONDS_AFTER_FAILURE = 2


def beat(queue: str) -> None:
    """Shows that this worker lives, and renews the lease of its job."""
    Worker(name=WORKER_NAME, queue=queue, seen_at=timezone.now()).save()
    if run := Run.current:
        run.update()


def keep_beating(queue: str, chores: Callable[[], None]) -> None:
    """Sweeps at every tick, and at some ticks also beats and does the chores. It never ends."""
    for tick in itertools.count():
        is_well = False
        try:
            if tick % TICKS_PER_BEAT == 0:
                beat(queue)
                chores()
            is_well = sweep()
        except Error as error:
            log.warning("The database did not answer (%s).", type(error).__name__)
            connection.close()
        except Exception:
            log.exception("The heartbeat met an error, and goes on.")
        time.sleep(TICK_SECONDS if is_well else SECONDS_AFTER_FAILURE)


def end_with(parent: int) -> None:
    """Ends this worker once its parent has gone. The next server brings its own workers."""
    while os.getppid() == parent:
        time.sleep(TICK_SECONDS)
    os._exit(1)


def has_rested() -> bool:
    """Whether this worker has done a job, and has been idle for long since."""
    if Run.current or Run.last_ended is None:
        return False
    return time.monotonic() - Run.last_ended >= REST_SECONDS


def end_after_rest() -> None:
    """Ends a worker that has been idle since a job, and the supervisor starts a fresh one.

    Nothing else gives back the memory of models and language tools.
    """
    while not has_rested():
        time.sleep(TICK_SECONDS)
    state.should_stop = os.EX_OK  # Celery first finishes any job that has just come in.


def start_heartbeat(*, queue: str, parent: int, chores: Callable[[], None]) -> None:
    threading.Thread(target=keep_beating, args=[queue, chores], daemon=True).start()
    threading.Thread(target=end_with, args=[parent], daemon=True).start()
    threading.Thread(target=end_after_rest, daemon=True).start()
