"""Are two workers faster than one?

The workers share the cores with the web process, the database and the broker. So each is timed by
what it would take with a core of its own: its CPU time, and its waiting for anything but a core.
"""

import time
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from benchmarks._faults.site import Client, DexSite
from benchmarks._faults.trials import TrialResult
from benchmarks._faults.work import made_up_rows

LEAST_SPEED_UP = 1.6


class Spent(NamedTuple):
    """One worker's seconds."""

    cpu: float
    waiting: float
    """For a lock, the database, the disk or a job."""

    @property
    def total(self) -> float:
        return self.cpu + self.waiting


def scheduled(worker: int) -> tuple[float, float]:
    """Gives the seconds that a worker's main thread has run, and has queued for a core."""
    running, queueing, _slices = Path(f"/proc/{worker}/schedstat").read_text().split()
    return int(running) / 1e9, int(queueing) / 1e9


def import_projects(site: DexSite, lead: Client, *, count: int, rows: int) -> list[Spent]:
    """Imports rows into new projects, and gives how each worker spent the time."""
    contents = {lead.new_project(): made_up_rows(rows, seed) for seed in range(count)}
    before = {worker: scheduled(worker) for worker in site.workers()}
    started = time.time()
    for project, content in contents.items():
        lead.upload(project, content)
    # Asking costs CPU, so ask seldom and take the end from the jobs themselves.
    while site.query("SELECT 1 FROM annotation_job WHERE finished_at IS NULL AND kind != 'draft'"):
        time.sleep(1)
    jobs = lead.call("GET", "jobs?limit=1000")["results"]
    # Drafts are left waiting: no worker of their queue runs here.
    ends = [job["finished_at"] for job in jobs if job["kind"] != "draft"]
    ended = max(map(datetime.fromisoformat, ends)).timestamp()
    spent = []
    for worker, (ran_before, queued_before) in before.items():
        ran, queued = scheduled(worker)
        cpu = ran - ran_before
        queueing = queued - queued_before
        spent.append(Spent(cpu, waiting=ended - started - cpu - queueing))
    return spent


def scaling(site: DexSite, *, projects: int, rows: int) -> TrialResult:
    """Times imports with one warm worker, and with two. The site must start with none."""
    (lead,) = site.add_people(1)
    warm = "SELECT DISTINCT worker FROM annotation_job WHERE kind = 'suggest'"
    slowest = []
    for workers in (1, 2):
        site.commands[f"worker {workers}"] = ["worker", "--queue", "quick"]
        site.start(f"worker {workers}")
        while len(site.query(warm)) < workers:
            import_projects(site, lead, count=workers, rows=rows)
        spent = import_projects(site, lead, count=projects, rows=rows)
        slowest.append(max(spent, key=lambda worker: worker.total))
    alone, together = slowest
    ratio = alone.total / together.total
    seen = (
        f"two workers are {ratio:.2f} times as fast as one"
        f" ({alone.cpu:.1f} s of CPU and {alone.waiting:.1f} s of waiting,"
        f" then {together.cpu:.1f} s and {together.waiting:.1f} s for the slower of two)"
    )
    misses = [] if ratio >= LEAST_SPEED_UP else [f"the speed-up is under {LEAST_SPEED_UP}"]
    return TrialResult(seen, misses)
