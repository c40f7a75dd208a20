"""Keeps one worker process alive for each queue."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress


def start_worker(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the path, where a user's own `extraction/` would shadow ours.
    dex = [sys.executable, "-P", "-m", "dexweb"]
    arguments = ["worker", "--queue", queue, "--parent", str(os.getpid())]
    # In a group of its own, Ctrl-C does not reach it. In a session of its own, Linux would also
    # give it an equal share of the CPU, whatever its priority.
    return subprocess.Popen([*dex, *arguments], process_group=0)


def hand_back_job(worker: subprocess.Popen[bytes]) -> None:
    """Hands back the job that a dead worker held."""
    from django.db import Error, connection

    from annotation.jobs.dispatch import release_worker

    with suppress(Error):  # The lease then runs out by itself.
        release_worker(worker.pid)
    connection.close()


def supervise(queues: Iterable[str]) -> None:
    """Runs the workers until Ctrl-C or SIGTERM, and replaces any that ends.

    A job that was cut short starts again with the next worker.
    """
    # Under runserver's reloader this is another thread, and the workers end with their parent.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = {queue: start_worker(queue) for queue in queues}
    try:
        while True:
            time.sleep(1)
            for queue, worker in workers.items():
                if worker.poll() is None:
                    continue
                # One that ended by itself holds no job, and its queue still counts as served.
                if worker.returncode:
                    hand_back_job(worker)
                workers[queue] = start_worker(queue)
    except KeyboardInterrupt:
        pass
    finally:
        for worker in workers.values():
            worker.kill()
            worker.wait()
        for worker in workers.values():
            hand_back_job(worker)
