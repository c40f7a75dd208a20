"""People who label and import, a record of what the server told them, and the checks of its data
against that.
"""

import random
import tempfile
import time
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks._faults.site import Client, NoAnswer, Site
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


def made_up_rows(count: int, seed: int, *, labelled: bool = False) -> list[dict[str, Any]]:
    pick, rows = random.Random(seed).choice, []
    for number in range(count):
        clauses = (f"{pick(VERBS)} the [{pick(KINDS)} {pick(THINGS)}]" for _ in range(SPANS_IN_ROW))
        record = parse_brackets(f"In step {seed}-{number} clerks shall {', then '.join(clauses)}.")
        rows.append(
            {"text": record.text}
            | ({"label": [[*s, "DF"] for s in record.spans or ()]} if labelled else {})
        )
    return rows


class Work:
    """One project. With `is_patient`, people try again when the server does not answer."""

    def __init__(self, site: Site, *, people: int, rows: int, is_patient: bool = False) -> None:
        self.site, self.is_patient, self.people = site, is_patient, site.add_people(people)
        self.lead = self.people[0]
        self.project = self.lead.new_project()
        for number in range(people):
            self.lead.call(
                "POST", f"{self.project}/members", username=f"expert{number}", roles=["expert"]
            )
        self.imports = {self.lead.upload(self.project, made_up_rows(rows, 0)): rows}
        site.wait_for_jobs()
        ids = [
            pk for (pk,) in site.query("SELECT id FROM annotation_requirement ORDER BY position")
        ]
        labels = (
            [label[:2] for label in row["label"]] for row in made_up_rows(rows, 0, labelled=True)
        )
        self.rows = list(zip(ids, labels, strict=True))
        self.saved: dict[int, list[list[int]]] = {}
        self.seconds: list[float] = []
        self.failures: list[str] = []

    def label(self, person: Client, pk: int, spans: Sequence[list[int]]) -> None:
        """Adds the spans one save at a time, and finishes the row with the last."""
        path = f"{self.project}/requirements/{pk}/annotation"
        revision: int | None = 0
        while (count := len(self.saved.get(pk, ())) + 1) <= len(spans):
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
                self.saved[pk], revision = saved["spans"], saved["revision"]

    def upload(self, rows: int) -> int | None:
        try:
            pk = self.lead.upload(self.project, made_up_rows(rows, max(self.imports) + 1))
        except NoAnswer as error:
            self.failures.append(str(error))
            return None
        self.imports[pk] = rows
        return pk

    def misses(self) -> list[str]:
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
        stored = defaultdict(list)
        for pk, start, end in self.site.query(
            'SELECT requirement_id, start, "end" FROM annotation_label'
            " JOIN annotation_annotation ON annotation_annotation.id = annotation_id"
        ):
            stored[pk].append([start, end])
        lost = sum(span not in stored[pk] for pk, spans in self.saved.items() for span in spans)
        return [f"{lost} acknowledged labels are lost"] if lost else []

    def wrong_imports(self) -> list[str]:
        rows = self.site.query("SELECT added_by_id, is_current FROM annotation_requirement")
        counts = Counter((pk, bool(is_current)) for pk, is_current in rows)
        return [
            f"import {pk} has {counts[pk, True]} of {wanted} rows,"
            f" and {counts[pk, False]} hidden ones"
            for pk, wanted in self.imports.items()
            if (counts[pk, True], counts[pk, False]) != (wanted, 0)
        ]


def wrong_jobs(site: Site) -> list[str]:
    misses = site.failed_jobs()
    retrains = site.query("SELECT id FROM annotation_job WHERE kind = 'retrain' AND state = 'done'")
    if len(versions := site.query("SELECT id FROM annotation_modelversion")) != len(retrains):
        misses.append(f"{len(retrains)} retrains made {len(versions)} versions")
    if stale := site.query(
        "SELECT id FROM annotation_requirement LEFT JOIN annotation_suggestions ON"
        " requirement_id = id"
        " WHERE is_current AND coalesce(version_id,"
        " 0) != (SELECT id FROM annotation_modelversion WHERE is_live)"
    ):
        misses.append(f"{len(stale)} rows lack the live model's suggestions")
    return misses


def wrong_models(site: Site) -> list[str]:
    misses = (
        []
        if site.query("SELECT id FROM annotation_modelversion WHERE is_live")
        else ["no model is live"]
    )
    for names in site.query("SELECT file, trial FROM annotation_modelversion"):
        for name in filter(None, names):
            try:
                with (
                    tempfile.TemporaryDirectory() as folder,
                    zipfile.ZipFile(site.folder / "data/files" / name) as zip,
                ):
                    zip.extractall(folder)
                    read_folder(Path(folder))
            except (OSError, zipfile.BadZipFile, InputError):
                misses.append(f"{name} is not a whole model")
    return misses
