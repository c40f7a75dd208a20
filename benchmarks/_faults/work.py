"""People who label and import, and checks of the server's data against what it told them."""

import random
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks._faults.site import Client, DexSite, NoAnswer
from extraction.messages import InputError
from extraction.storage import read_folder
from extraction.text import parse_brackets

VERBS = ["approve", "archive", "create", "export", "print", "reject", "review", "update"]
KINDS = [
    "audit",
    "credit",
    "customer",
    "delivery",
    "loan",
    "payment",
    "policy",
    "supplier",
    "tax",
    "travel",
]
THINGS = [
    "account",
    "claim",
    "contract",
    "invoice",
    "order",
    "profile",
    "request",
    "schedule",
    "statement",
]
SPANS_IN_ROW = 5
LIVE_MODEL = "SELECT id FROM annotation_modelversion WHERE is_live"


def made_up_rows(count: int, seed: int, *, labelled: bool = False) -> list[dict[str, Any]]:
    """Makes rows for a JSONL file. One seed gives the same texts with or without labels."""
    pick = random.Random(seed).choice
    rows = []
    for number in range(count):
        clauses = [f"{pick(VERBS)} the [{pick(KINDS)} {pick(THINGS)}]" for _ in range(SPANS_IN_ROW)]
        record = parse_brackets(f"In step {seed}-{number} clerks shall {', then '.join(clauses)}.")
        row: dict[str, Any] = {"text": record.text}
        if labelled:
            row["label"] = [[start, end, "DF"] for start, end in record.spans or ()]
        rows.append(row)
    return rows


class Work:
    """One project. With `is_patient`, people try again when the server does not answer."""

    def __init__(self, site: DexSite, *, people: int, rows: int, is_patient: bool = False) -> None:
        self.site = site
        self.is_patient = is_patient
        self.people = site.add_people(people)
        self.lead = self.people[0]
        self.project = self.lead.new_project()
        for number in range(people):
            username = f"expert{number}"
            self.lead.call("POST", f"{self.project}/members", username=username, roles=["expert"])
        first_import = self.lead.upload(self.project, made_up_rows(rows, seed=0))
        self.imports = {first_import: rows}
        """How many rows each import that the server accepted has, by its id."""
        site.wait_for_jobs()
        self.rows = self._rows_to_label(rows)
        self.saved: dict[int, list[list[int]]] = {}
        """The spans that the server last acknowledged, by requirement."""
        self.seconds: list[float] = []
        """How long each save took."""
        self.failures: list[str] = []

    def _rows_to_label(self, count: int) -> list[tuple[int, list[list[int]]]]:
        """Gives each requirement of the first import by its id, with the spans to put on it."""
        ids = self.site.query("SELECT id FROM annotation_requirement ORDER BY position")
        rows = []
        for (pk,), row in zip(ids, made_up_rows(count, seed=0, labelled=True), strict=True):
            rows.append((pk, [[start, end] for start, end, _label in row["label"]]))
        return rows

    def label(self, person: Client, pk: int, spans: Sequence[list[int]]) -> None:
        """Adds the spans one save at a time, and finishes the row with the last."""
        path = f"{self.project}/requirements/{pk}/annotation"
        revision: int | None = 0
        while len(self.saved.get(pk, ())) < len(spans):
            count = len(self.saved.get(pk, ())) + 1
            try:
                if revision is None:
                    revision = person.call("GET", path)["revision"]
                started = time.perf_counter()
                saved = person.call(
                    "PUT", path, revision=revision, spans=spans[:count], done=count == len(spans)
                )
            except NoAnswer as error:
                self.failures.append(str(error))
                if not self.is_patient:
                    return
                revision = None
                time.sleep(0.3)
            else:
                self.seconds.append(time.perf_counter() - started)
                self.saved[pk] = saved["spans"]
                revision = saved["revision"]

    def upload(self, rows: int) -> int | None:
        """Imports more rows, and gives the import's id, or None if the server did not answer."""
        try:
            pk = self.lead.upload(self.project, made_up_rows(rows, seed=max(self.imports) + 1))
        except NoAnswer as error:
            self.failures.append(str(error))
            return None
        self.imports[pk] = rows
        return pk

    def misses(self) -> list[str]:
        """Waits for the jobs, then lists whatever is lost or wrong in the server's data."""
        try:
            self.site.wait_for_jobs()
        except TimeoutError:
            return ["jobs are stuck"]
        return [
            *self.lost_labels(),
            *self.wrong_imports(),
            *wrong_jobs(self.site),
            *wrong_models(self.site),
        ]

    def lost_labels(self) -> list[str]:
        labels = self.site.query(
            'SELECT requirement_id, start, "end" FROM annotation_label'
            " JOIN annotation_annotation ON annotation_annotation.id = annotation_id"
        )
        acknowledged: set[tuple[int, ...]] = set()
        for pk, spans in self.saved.items():
            acknowledged.update((pk, *span) for span in spans)
        lost = acknowledged.difference(labels)
        return [f"{len(lost)} acknowledged labels are lost"] if lost else []

    def wrong_imports(self) -> list[str]:
        rows = self.site.query("SELECT added_by_id, is_current FROM annotation_requirement")
        shown = Counter(pk for pk, is_current in rows if is_current)
        hidden = Counter(pk for pk, is_current in rows if not is_current)
        return [
            f"import {pk} has {shown[pk]} of {wanted} rows, and {hidden[pk]} hidden ones"
            for pk, wanted in self.imports.items()
            if shown[pk] != wanted or hidden[pk]
        ]


def wrong_jobs(site: DexSite) -> list[str]:
    misses = site.failed_jobs()
    retrains = site.query("SELECT id FROM annotation_job WHERE kind = 'retrain' AND state = 'done'")
    versions = site.query("SELECT id FROM annotation_modelversion")
    if len(versions) != len(retrains):
        misses.append(f"{len(retrains)} retrains made {len(versions)} versions")
    stale = site.query(
        "SELECT id FROM annotation_requirement"
        " LEFT JOIN annotation_suggestions ON requirement_id = id"
        f" WHERE is_current AND coalesce(version_id, 0) != ({LIVE_MODEL})"
    )
    if stale:
        misses.append(f"{len(stale)} rows lack the live model's suggestions")
    return misses


def wrong_models(site: DexSite) -> list[str]:
    misses = []
    if not site.query(LIVE_MODEL):
        misses.append("no model is live")
    for names in site.query("SELECT file, trial FROM annotation_modelversion"):
        for name in filter(None, names):
            if not _is_whole_model(site.folder / "data/files" / name):
                misses.append(f"{name} is not a whole model")
    return misses


def _is_whole_model(path: Path) -> bool:
    try:
        with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
            read_folder(Path(folder))
    except (OSError, zipfile.BadZipFile, InputError):
        return False
    return True
