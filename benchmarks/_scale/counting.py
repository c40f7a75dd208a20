"""Times verdicts and edits in a small count and a large one, and saves beside the large one."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks._faults.neighbours import SLOWEST_SAVE, saves_beside
from benchmarks._faults.site import TEAM, Client, DexSite
from benchmarks._faults.work import Work
from benchmarks._programs import wait_for
from benchmarks._scale.rows import baseline_sheet, made_up_requirements
from benchmarks._web.site import AN_HOUR
from benchmarks._web.table import RatioTable, seconds
from extraction.cache import cache_folder

SMALL = 200
EXPERTS = 4
REPEATS = 15
ACTIONS_EACH = 10
MOST_GROWTH = 1.5
DRAFT_CODE = "from benchmarks._scale.drafting import run_drafts; run_drafts({project}, {size})"
# Drafts and scores are for the training worker, which is stopped while the project is made.
QUICK_JOBS = (
    "SELECT 1 FROM annotation_job WHERE finished_at IS NULL AND kind NOT IN ('draft', 'score')"
)


class MadeUpProject:
    """A project of `size` requirements and functions, on a baseline of as many."""

    def __init__(self, site: DexSite, size: int) -> None:
        self.site = site
        self.size = size
        self.neighbour = Work(site, people=1 + EXPERTS, rows=10)
        self.experts = self.neighbour.people[1:]
        self.lead = self.experts[0]
        site.stop("training")
        project = self.lead.call("POST", "projects", name="Large", trains=False)
        self.pk = project["id"]
        self.path = f"projects/{self.pk}"
        for number in range(2, 1 + EXPERTS):
            self.post(self.lead, "members", username=f"expert{number}", roles=["expert"])
        self.baseline = f"applications/{project['application']['id']}/baseline"
        self.import_baseline()
        self.lead.upload(self.path, [row.as_row() for row in made_up_requirements(range(size))])
        self.settle()
        code = DRAFT_CODE.format(project=self.pk, size=size)
        site.dex("shell", "--verbosity", "0", "--command", code)
        self.files = self.open_ids("kind = 'ILF'")
        self.transactions = self.open_ids("kind != 'ILF'")

    def open_ids(self, condition: str) -> list[int]:
        """The ids of the functions that meet an SQL condition and are not in the baseline."""
        rows = self.site.query(
            "SELECT id FROM annotation_project_function"
            f" WHERE project_id = {self.pk} AND baseline_id IS NULL AND {condition}"
        )
        return [pk for (pk,) in rows]

    def settle(self) -> None:
        wait_for(lambda: not self.site.query(QUICK_JOBS), AN_HOUR)

    def post(self, expert: Client, path: str, **body: Any) -> Any:
        return expert.call("POST", f"{self.path}/{path}", **body)

    def import_baseline(self) -> int:
        return self.lead.post_file(self.baseline, "baseline.csv", baseline_sheet(self.size))["id"]

    def actions(self, expert: Client) -> dict[str, Callable[[], object]]:
        """The actions to time, by name, on a file and a transaction that nobody has touched."""
        file = [self.files.pop()]
        transaction = [self.transactions.pop()]
        judge = partial(self.post, expert, "functions/verdicts", verdict="confirmed")
        edit = partial(self.post, expert, "functions/edits")
        name = f"Approve request {transaction[0]}"
        return {
            "Confirming a file": partial(judge, functions=file),
            "Confirming a transaction": partial(judge, functions=transaction),
            "Giving a file its DETs": partial(edit, functions=file, dets=21),
            "Renaming a transaction": partial(edit, functions=transaction, name=name),
            "Adding a transaction": partial(
                self.post, expert, "functions", name=f"{name}b", kind="EI"
            ),
        }

    def review(self, expert: Client) -> None:
        for _round in range(ACTIONS_EACH):
            if self.files:
                for action in self.actions(expert).values():
                    action()

    def review_together(self) -> None:
        with ThreadPoolExecutor(EXPERTS) as pool:
            list(pool.map(self.review, self.experts))

    def import_and_undo(self) -> None:
        self.lead.call("DELETE", f"{self.baseline}/{self.import_baseline()}")

    def sign(self) -> None:
        draft = self.lead.call("GET", f"{self.path}/count")
        self.post(self.lead, "counts", baseline=draft["baseline"], fingerprint=draft["fingerprint"])

    def stages(self) -> dict[str, Callable[[], object]]:
        confirm = {"all_open": "all", "verdict": "confirmed"}
        return {
            "Four experts review": self.review_together,
            "A baseline is imported and undone": self.import_and_undo,
            "All the rest is confirmed": partial(
                self.post, self.lead, "functions/verdicts", **confirm
            ),
            "The review is closed": partial(self.post, self.lead, "review/closure"),
            "The count is signed": self.sign,
        }


@contextmanager
def served_project(size: int) -> Iterator[MadeUpProject]:
    with (
        TemporaryDirectory(prefix="dex-benchmark-") as folder,
        DexSite(Path(folder), TEAM, DEX_CACHE=str(cache_folder())) as site,
    ):
        yield MadeUpProject(site, size)


def time_actions(small: MadeUpProject, large: MadeUpProject) -> list[str]:
    """Prints each action's time in both projects, and returns those that grow too much.

    The two take turns, so that other work on the machine slows both alike.
    """
    small_times = defaultdict(list)
    large_times = defaultdict(list)
    for _repeat in range(REPEATS):
        small_actions = small.actions(small.lead)
        large_actions = large.actions(large.lead)
        for name in small_actions:
            small_times[name].append(1000 * seconds(small_actions[name]))
            large_times[name].append(1000 * seconds(large_actions[name]))
    table = RatioTable(f"{small.size:,} rows", f"{large.size:,} rows")
    for name, times in small_times.items():
        table.add(name, median(times), median(large_times[name]), "ms", most=MOST_GROWTH)
    return table.missed


def time_neighbour(large: MadeUpProject) -> list[str]:
    """Prints the slowest save in another project during each stage, and returns those too slow.

    A stage lasts until its jobs have ended. Scores are worked out meanwhile.
    """
    large.site.start("training")
    click.echo("\n| In the large project | It took | Slowest save in another | Target |")
    click.echo("|---|--:|--:|---|")
    missed = []
    for name, stage in large.stages().items():
        started = time.perf_counter()
        with saves_beside(large.neighbour) as saves:
            stage()
            large.settle()
        took = time.perf_counter() - started
        target = f"Under {SLOWEST_SAVE:g} s"
        if max(saves) >= SLOWEST_SAVE:
            missed.append(name)
            target += ": missed"
        click.echo(f"| {name} | {took:.1f} s | {max(saves):.2f} s | {target} |")
    return missed + large.site.failed_jobs()


def measure_counting(size: int) -> list[str]:
    """Prints its tables, and returns the targets that were missed."""
    with served_project(size) as large:
        with served_project(SMALL) as small:
            missed = time_actions(small, large)
        return missed + time_neighbour(large)
