"""The thread beside each worker: shows that it lives, renews its lease and sweeps."""

import itertools
import logging
import os
import threading
import time

from django.db import Error, connection
from django.utils import timezone

from annotation.jobs.models import Worker
from annotation.jobs.running import WORKER_NAME, Run
from annotation.jobs.services import forget_old_jobs, sweep

log = logging.getLogger(__name__)

TICK_SECONDS = 0.5
TICKS_PER_BEAT = 8
TICKS_PER_TIDY = 7200


def beat(queue: str) -> None:
    Worker(name=WORKER_NAME, queue=queue, seen_at=timezone.now()).save()
    if run := Run.current:
        run.update()


def keep_beating(queue: str, parent: int | None) -> None:
    for tick in itertools.count():
        if parent is not None and os.getppid() != parent:
            os._exit(1)  # The server that started us was killed, and its successor brings its own workers.
        try:
            if tick % TICKS_PER_BEAT == 0:
                beat(queue)
            if tick % TICKS_PER_TIDY == 0:
                forget_old_jobs()
            sweep()
        except Error as error:
            log.warning("The database did not answer (%s).", type(error).__name__)
            connection.close()
        time.sleep(TICK_SECONDS)


def start_heartbeat(*, queue: str, parent: int | None) -> None:
    threading.Thread(target=keep_beating, args=(queue, parent), daemon=True).start()
