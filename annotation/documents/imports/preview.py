"""The job that shows what an import would do, before anything is stored."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import asdict
from functools import partial
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.documents.imports.reading import reading_of, row_of, take_earlier_choices
from annotation.documents.imports.versions import (
    Fingerprint,
    Plan,
    guess_document,
    latest_version,
    plan_for,
)
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Import, ImportState, Requirement, StoredPassage
from annotation.jobs.running import Run
from extraction.formats import FileReading, Passage, Problem
from extraction.records import Record

ROWS_SHOWN = 300
PROBLEMS_SHOWN = 1000


def preview(run: Run) -> None:
    """Reads an upload, and stores what importing it would do."""
    upload = Import.objects.select_related("project", "document").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    if upload.preview is None:
        take_earlier_choices(upload)
    shown, fingerprints = read_through(run, upload)
    changed_fields = ["preview"]
    if guess_document(upload, fingerprints):
        changed_fields.append("document")
        take_earlier_choices(upload)
        shown, fingerprints = read_through(run, upload)
    with transaction.atomic():
        run.finish()
        upload.preview = shown
        upload.save(update_fields=changed_fields)


class ReadingLog:
    """Counts what reading a file met with, and keeps the first problems of each kind."""

    def __init__(self) -> None:
        self.tally: Counter[str] = Counter()
        self.errors: list[Problem] = []
        self.warnings: list[Problem] = []

    def note_row(self, row: Record) -> None:
        self.tally["labelled"] += 0 if row.spans is None else 1

    def note(self, problem: Problem) -> None:
        self.tally["errors" if problem.is_error else "warnings"] += 1
        kept = self.errors if problem.is_error else self.warnings
        if len(kept) < PROBLEMS_SHOWN:
            kept.append(problem)


def read_through(run: Run, upload: Import) -> tuple[dict[str, Any], list[Fingerprint]]:
    """Reads the whole file. Returns the preview, and the fingerprints of its rows."""
    fingerprints: list[Fingerprint] = []
    log = ReadingLog()
    with reading_of(upload) as reading:
        for item in reading.passages():
            if isinstance(item, Problem):
                log.note(item)
            elif row := row_of(item):
                fingerprints.append(Fingerprint.of(row, item.in_scope))
                log.note_row(row)
            run.progress(_("Reading requirements"), 0)
        plan = plan_for(upload, fingerprints, partial(texts_in, reading))
        for warning in warnings_about(upload, plan):
            log.note(Problem("", warning))
        if log.tally["labelled"] and plan.unchanged:
            message = _("The project has other labels for this text, and keeps them.")
            for record in overruled_rows(reading, plan):
                log.note(Problem(record.place, message))
        shown = {
            "options": reading.options.to_json(),
            "choices": asdict(reading.choices),
            "counts": {"rows": plan.rows_in_scope, **log.tally, **plan.counts},
            "problems": [asdict(problem) for problem in log.errors + log.warnings],
            "rows": sample_rows(reading, plan),
        }
    return shown, fingerprints


def warnings_about(upload: Import, plan: Plan) -> Iterator[str]:
    if plan.elsewhere:
        yield _(
            "The file also repeats another of the project's documents. Those rows stay there"
            " as they are."
        )
    marked = StoredPassage.objects.exclude(in_scope=F("read_in_scope"))
    if marked.filter(version=latest_version(upload.document) or 0).exists():
        yield _(
            "Experts have changed what is in scope in this document. Their marks carry over,"
            " whichever sections are ticked here."
        )


def numbered_rows(reading: FileReading) -> Iterator[tuple[int, Record]]:
    """The file's requirements, numbered as a `Plan` numbers them."""
    passages = (item for item in reading.passages() if isinstance(item, Passage))
    return enumerate(filter(None, map(row_of, passages)))


def texts_in(reading: FileReading, numbers: Container[int]) -> dict[int, str]:
    return {number: record.text for number, record in numbered_rows(reading) if number in numbers}


def overruled_rows(reading: FileReading, plan: Plan) -> Iterator[Record]:
    """Unchanged rows for which the file has other labels than the project."""
    unchanged = (
        (plan.unchanged[number], record)
        for number, record in numbered_rows(reading)
        if number in plan.unchanged
    )
    for batch in batches(unchanged):
        labels = read_labels(Requirement(pk=pk) for pk, _record in batch)
        for pk, record in batch:
            if record.spans is not None and record.spans != labels[pk].spans:
                yield record


def fresh_row(record: Record, previous: Requirement | None) -> dict[str, Any]:
    """How the preview shows a row that is added, or that changes the `previous` one."""
    return {
        "change": "changed" if previous else "added",
        "key": record.id,
        "module": record.module,
        "place": record.place,
        "text": record.text,
        "spans": record.spans,
        "was": previous.text if previous else None,
    }


def removed_row(row: Requirement) -> dict[str, Any]:
    return {"change": "removed", "key": row.key, "module": row.module, "text": row.text}


def sample_rows(reading: FileReading, plan: Plan) -> list[dict[str, Any]]:
    """The first rows that the import would add or change, then the first that it would remove."""
    unshown = plan.unchanged.keys() | plan.out_of_scope | plan.elsewhere
    fresh = ((index, record) for index, record in numbered_rows(reading) if index not in unshown)
    first_fresh = list(islice(fresh, ROWS_SHOWN))
    changed = [plan.changed[index] for index, _record in first_fresh if index in plan.changed]
    removed = plan.removed_in_scope[:ROWS_SHOWN]
    old = Requirement.objects.in_bulk([*removed, *changed])
    rows = []
    for index, record in first_fresh:
        previous = old[plan.changed[index]] if index in plan.changed else None
        rows.append(fresh_row(record, previous))
    return rows + [removed_row(old[pk]) for pk in removed]
