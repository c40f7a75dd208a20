import os
import signal
import threading

from annotation.jobs import heartbeat
from annotation.jobs.running import Run, run_job


def test_a_worker_makes_way_only_after_it_has_worked_and_then_rested(db, monkeypatch):
    sent = []
    monkeypatch.setattr(heartbeat.os, "kill", lambda *arguments: sent.append(arguments))
    monkeypatch.setattr(heartbeat, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(heartbeat, "REST_SECONDS", 0)
    monkeypatch.setattr(Run, "last_ended", None)
    watcher = threading.Thread(target=heartbeat.end_after_rest, daemon=True)
    watcher.start()
    watcher.join(0.1)
    assert not sent
    run_job(0)
    watcher.join(10)
    assert sent == [(os.getpid(), signal.SIGTERM)]
