"""What is done to a running installation. Each trial returns what it saw and what went wrong."""

import os
import random
import signal
import statistics
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks._faults.site import Client, DexSite
from benchmarks._faults.work import LIVE_MODEL, SPANS_IN_ROW, Work
from benchmarks._programs import Program, wait_for

IMPORTS_IN_CROWD = 5
FAILURES_SHOWN = 3
SHARE_OF_WEB_KILLS = 0.4
KILLS_BETWEEN_CRASHES = 5
ROOM_FOR_A_JOB = 100_000  # Bytes: enough for a job's row, and not for a model.


class TrialResult(NamedTuple):
    seen: str
    misses: list[str]


def count_of(site: DexSite, rows: str) -> int:
    return site.query(f"SELECT count(*) FROM {rows}")[0][0]


def crowd(site: DexSite, *, people: int, labels: int, import_rows: int) -> TrialResult:
    """Has everyone save at full speed into one project, during retrains and imports."""
    work = Work(site, people=people, rows=labels // SPANS_IN_ROW)

    def label_share(number: int) -> None:
        for pk, spans in work.rows[number::people]:
            work.label(work.people[number], pk, spans)

    with ThreadPoolExecutor(people) as pool:
        shares = [pool.submit(label_share, number) for number in range(people)]
        for number in range(IMPORTS_IN_CROWD):
            saves_before = labels * number / IMPORTS_IN_CROWD
            while len(work.seconds) < saves_before and not all(share.done() for share in shares):
                time.sleep(0.05)
            work.upload(import_rows)
            if number:  # By then some rows are finished.
                work.lead.call("POST", "models/en/versions")
        for share in shares:
            share.result()
    misses = [*work.failures[:FAILURES_SHOWN], *work.misses()]
    seen = (
        f"{len(work.seconds)} saves by {people} people, {len(work.failures)} failed;"
        f" {count_of(site, 'annotation_modelversion')} retrains;"
        f" a save took {statistics.median(work.seconds):.2f} s"
        f" at the median and {max(work.seconds):.1f} s at most"
    )
    return TrialResult(seen, misses)


def kills(site: DexSite, programs: Sequence[Program], *, count: int, seed: int = 0) -> TrialResult:
    """Kills processes at random while two people label. Now and then it crashes a program too."""
    work = Work(site, people=2, rows=10 * count, is_patient=True)
    chance = random.Random(seed)
    is_over = threading.Event()
    work.label(work.lead, *work.rows.pop())

    def keep_labelling(number: int) -> None:
        for pk, spans in work.rows[number::2]:
            if is_over.wait(0.5):
                return
            work.label(work.people[number], pk, spans)

    with ThreadPoolExecutor() as pool:
        labelling = [pool.submit(keep_labelling, number) for number in range(2)]
        victims: Counter[str] = Counter()
        try:
            for number in range(count):
                work.upload(100)
                time.sleep(chance.uniform(0, 4))
                victims[kill_one(site, chance)] += 1
                if programs and number % KILLS_BETWEEN_CRASHES == 0:
                    program = programs[number // KILLS_BETWEEN_CRASHES % len(programs)]
                    crash_and_restart(program, chance)
                    victims[type(program).__name__] += 1
        finally:
            work.is_patient = False
            is_over.set()
        for person in labelling:
            person.result()
    misses = work.misses()
    killed = ", ".join(f"{name} {times} times" for name, times in sorted(victims.items()))
    seen = (
        f"{killed}; {len(work.seconds)} saves;"
        f" {count_of(site, 'annotation_job')} jobs,"
        f" {count_of(site, 'annotation_job WHERE attempt > 1')} cut short"
    )
    return TrialResult(seen, misses)


def crash_and_restart(program: Program, chance: random.Random) -> None:
    time.sleep(chance.uniform(0, 2))
    program.crash()
    time.sleep(chance.uniform(0, 2))
    program.start()


def kill_one(site: DexSite, chance: random.Random) -> str:
    """Kills the web process or a worker, and says which."""
    if chance.random() < SHARE_OF_WEB_KILLS:
        site.stop("web", signal.SIGKILL)
        site.start("web")
        return "web"
    os.kill(chance.choice(wait_for(site.workers)), signal.SIGKILL)
    return "worker"


def broker_outage(site: DexSite, broker: Program) -> TrialResult:
    """Labels and imports while the broker is down."""
    work = Work(site, people=1, rows=10)
    broker.crash()
    for pk, spans in work.rows:
        work.label(work.lead, pk, spans)
    work.upload(10)
    waiting = count_of(site, "annotation_job WHERE state = 'queued'")
    broker.start()
    misses = [*work.failures[:FAILURES_SHOWN], *work.misses()]
    slowest = max(work.seconds)
    seen = f"{len(work.seconds)} saves, the slowest in {slowest:.2f} s; {waiting} jobs waited"
    return TrialResult(seen, misses)


@contextmanager
def small_disk(folder: Path) -> Iterator[None]:
    """Mounts a disk of 100 MB on a new folder, which only root may do."""
    folder.mkdir(parents=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def full_disk(site: DexSite) -> TrialResult:
    """Retrains on a full disk, and again with room. The data folder must be on a small disk."""
    work = Work(site, people=1, rows=20)
    for pk, spans in work.rows:
        work.label(work.lead, pk, spans)
    site.wait_for_jobs()
    live_before = site.query(LIVE_MODEL)
    filler = site.folder / "data/filler"
    fill_disk(filler)
    job = run_retrain_job(work.lead)
    misses = []
    if "disk is full" not in job["error"]:
        misses.append("the job did not name the full disk")
    if site.query(LIVE_MODEL) != live_before:
        misses.append("the live model changed")
    filler.unlink()
    if run_retrain_job(work.lead)["state"] != "done":
        misses.append("retraining failed after space was freed")
    misses += [miss for miss in work.misses() if job["error"] not in miss]
    return TrialResult(f"the job is {job['state']}: {job['error']}", misses)


def fill_disk(filler: Path) -> None:
    with suppress(OSError), filler.open("wb", buffering=0) as file:
        while file.write(bytes(2**20)):
            pass
    os.truncate(filler, filler.stat().st_size - ROOM_FOR_A_JOB)


def run_retrain_job(person: Client) -> dict[str, str]:
    """Asks for a retrain, and gives its job once that has ended."""
    job = person.call("POST", "models/en/versions")
    path = f"jobs/{job['id']}"
    wait_for(lambda: person.call("GET", path)["finished_at"], 600)
    return person.call("GET", path)
