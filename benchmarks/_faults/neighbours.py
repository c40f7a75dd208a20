"""Does heavy work in a large project keep a save in another one waiting?"""

import itertools
import json
import statistics
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks._faults.site import Client, DexSite
from benchmarks._faults.trials import TrialResult
from benchmarks._faults.work import KINDS, THINGS, VERBS, Work

SLOWEST_SAVE = 1.0
SECONDS_BETWEEN_SAVES = 0.05
ROWS_PER_NAME = 3
COMMON_NAME = "audit trail"
SYLLABLES = ["ba", "de", "fi", "go", "ku", "la", "me", "ni", "po", "ru"]


def made_up_name(number: int) -> str:
    word = "".join(SYLLABLES[int(digit)] for digit in f"{number:03}")
    return f"{word} {THINGS[number % len(THINGS)]}"


def specification(rows: int) -> list[str]:
    """Makes requirements. Each name is in three rows, and one common name in every other row."""
    texts = []
    for number in range(rows):
        verb = VERBS[number % len(VERBS)]
        name = made_up_name(number // ROWS_PER_NAME)
        ending = f"and keep the {COMMON_NAME}" if number % 2 else "within a day"
        texts.append(f"A {KINDS[number % len(KINDS)]} clerk shall {verb} the {name} {ending}.")
    return texts


def second_version(texts: list[str]) -> list[str]:
    """Adds a first row, which moves all others, rewords one row in ten, and drops the last few."""
    edited = ["A clerk shall open the day book."]
    for number, text in enumerate(texts[: -len(texts) // 100]):
        edited.append(text if number % 10 else text.replace("shall", "must always"))
    return edited


class LargeProject:
    def __init__(self, work: Work, rows: int) -> None:
        self.site = work.site
        _saver, self.importer, self.labeller, *self.developers = work.people
        self.path = self.importer.new_project("Large")
        for number, role in ((2, "expert"), (3, "developer"), (4, "developer")):
            username = f"expert{number}"
            self.importer.call("POST", f"{self.path}/members", username=username, roles=[role])
        self.texts = specification(rows)
        self.upload(self.texts)
        self.site.wait_for_jobs()

    def upload(self, texts: list[str]) -> int:
        content = "\n".join(json.dumps({"text": text}) for text in texts)
        path = f"{self.path}/imports"
        return self.importer.post_file(path, "large.jsonl", content, at_once="true")["id"]

    def hand_in(self, developer: Client, share: int) -> None:
        """Lists every other name, with a transaction for each."""
        lines = []
        for number in range(share, len(self.texts) // ROWS_PER_NAME, 2):
            lines += [f"{made_up_name(number)} ILF", f"Create {made_up_name(number)} EI"]
        developer.call("POST", f"{self.path}/list", text="\n".join(lines))
        developer.call("POST", f"{self.path}/list/hand-in")

    def label_common_name(self) -> None:
        self.labeller.call("POST", f"{self.path}/occurrences", name=COMMON_NAME)

    def work_hard(self) -> list[str]:
        """Imports, hands in and labels all at once, and returns what was not done."""
        with ThreadPoolExecutor() as pool:
            upload = pool.submit(self.upload, second_version(self.texts))
            tasks = []
            for share, developer in enumerate(self.developers):
                tasks.append(pool.submit(self.hand_in, developer, share))
            tasks.append(pool.submit(self.label_common_name))
            for task in tasks:
                task.result()
        self.site.wait_for_jobs()
        return self._misses(upload.result())

    def _misses(self, import_id: int) -> list[str]:
        misses = []
        changes = self.importer.call("GET", f"{self.path}/imports/{import_id}")["changes"]
        if changes.get("added") != 1 or not changes.get("changed"):
            misses.append(f"the new version came in as {changes}")
        listed = self.site.query("SELECT id FROM annotation_name WHERE is_listed")
        if len(listed) != len(self.texts) // ROWS_PER_NAME:
            misses.append(f"{len(listed)} listed names are on the board")
        query = urlencode({"name": COMMON_NAME})
        left = self.labeller.call("GET", f"{self.path}/occurrences?{query}")["results"]
        if left:
            misses.append(f"the common name is unlabelled in row {left[0]['requirement']}")
        return misses


@contextmanager
def saves_beside(work: Work) -> Iterator[list[float]]:
    """One expert keeps saving a label while the block lasts. Gives the seconds of each save."""
    is_over = threading.Event()
    seconds: list[float] = []

    def keep_saving() -> None:
        pk, spans = work.rows[0]
        path = f"{work.project}/requirements/{pk}/annotation"
        revision = work.lead.call("GET", path)["revision"]
        for span in itertools.cycle(spans):
            started = time.perf_counter()
            revision = work.lead.call("PUT", path, revision=revision, spans=[span])["revision"]
            seconds.append(time.perf_counter() - started)
            if is_over.wait(SECONDS_BETWEEN_SAVES):
                break

    with ThreadPoolExecutor() as pool:
        saving = pool.submit(keep_saving)
        try:
            yield seconds
        finally:
            is_over.set()
    saving.result()


def neighbours(site: DexSite, *, rows: int) -> TrialResult:
    """Times one expert's saves in a small project, while others work hard in a large one."""
    work = Work(site, people=5, rows=10)
    large = LargeProject(work, rows)
    started = time.perf_counter()
    with saves_beside(work) as seconds:
        misses = large.work_hard()
    misses += site.failed_jobs()
    if max(seconds) >= SLOWEST_SAVE:
        misses.append(f"a save took {SLOWEST_SAVE:.0f} s or more")
    seen = (
        f"{len(seconds)} saves in {time.perf_counter() - started:.0f} s beside {rows} rows;"
        f" a save took {statistics.median(seconds):.2f} s at the median"
        f" and {max(seconds):.2f} s at most"
    )
    return TrialResult(seen, misses)
