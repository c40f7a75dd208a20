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
    Plan,
    Print,
    guess_document,
    latest_version,
    plan_for,
)
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Import, ImportState, Requirement, StoredPassage
from annotation.jobs.running import Run
from extraction.formats import Passage, Problem, Reading
from extraction.records import Record

ROWS_SHOWN = 300
PROBLEMS_SHOWN = 1000


def preview(run: Run) -> None:
    upload = Import.objects.select_related("project", "document").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    if upload.preview is None:
        take_earlier_choices(upload)
    shown, prints = read_through(run, upload)
    if is_guessed := guess_document(upload, prints):
        take_earlier_choices(upload)
        shown, prints = read_through(run, upload)
    with transaction.atomic():
        run.finish()
        upload.preview = shown
        upload.save(update_fields=["preview", "document"] if is_guessed else ["preview"])


def read_through(run: Run, upload: Import) -> tuple[dict[str, Any], list[Print]]:
    prints: list[Print] = []
    problems: dict[bool, list[Problem]] = {True: [], False: []}
    tally: Counter[str] = Counter()

    def note(problem: Problem) -> None:
        tally["errors" if problem.is_error else "warnings"] += 1
        if len(problems[problem.is_error]) < PROBLEMS_SHOWN:
            problems[problem.is_error].append(problem)

    with reading_of(upload) as reading:
        for item in reading.passages():
            if isinstance(item, Problem):
                note(item)
            elif row := row_of(item):
                prints.append(Print.of(row, item.in_scope))
                tally["labelled"] += row.spans is not None
            run.progress(_("Reading requirements"), 0)
        plan = plan_for(upload, prints, partial(texts_in, reading))
        if plan.elsewhere:
            message = _(
                "The file also repeats another of the project's documents. Those rows stay there"
                " as they are."
            )
            note(Problem("", message))
        marked = StoredPassage.objects.exclude(in_scope=F("read_in_scope"))
        if marked.filter(version=latest_version(upload.document) or 0).exists():
            message = _(
                "Experts have changed what is in scope in this document. Their marks carry over,"
                " whichever sections are ticked here."
            )
            note(Problem("", message))
        for record in overruled(reading, plan) if tally["labelled"] and plan.unchanged else ():
            note(
                Problem(
                    record.place, _("The project has other labels for this text, and keeps them.")
                )
            )
        return {
            "options": reading.options.to_json(),
            "choices": asdict(reading.choices),
            "counts": {"rows": plan.rows_in_scope, **tally, **plan.counts},
            "problems": [asdict(problem) for problem in problems[True] + problems[False]],
            "rows": sample_rows(reading, plan),
        }, prints


def numbered(reading: Reading) -> Iterator[tuple[int, Record]]:
    passages = (item for item in reading.passages() if isinstance(item, Passage))
    return enumerate(filter(None, map(row_of, passages)))


def texts_in(reading: Reading, numbers: Container[int]) -> dict[int, str]:
    return {number: record.text for number, record in numbered(reading) if number in numbers}


def overruled(reading: Reading, plan: Plan) -> Iterator[Record]:
    """Unchanged rows for which the file has other labels than the project."""
    unchanged = (
        (plan.unchanged[index], record)
        for index, record in numbered(reading)
        if index in plan.unchanged
    )
    for batch in batches(unchanged):
        labels = read_labels(Requirement(pk=pk) for pk, _record in batch)
        yield from (record for pk, record in batch if record.spans not in (None, labels[pk].spans))


def sample_rows(reading: Reading, plan: Plan) -> list[dict[str, Any]]:
    """The first rows that the import would add or change, then the first that it would remove."""
    unshown = plan.unchanged.keys() | plan.out_of_scope | plan.elsewhere
    records = numbered(reading)
    fresh = list(
        islice(
            ((index, record) for index, record in records if index not in unshown),
            ROWS_SHOWN,
        )
    )
    removed = plan.removed_in_scope[:ROWS_SHOWN]
    old = Requirement.objects.in_bulk(
        [*removed, *(plan.changed[index] for index, _ in fresh if index in plan.changed)]
    )
    return [
        {
            "change": "changed" if index in plan.changed else "added",
            "key": record.id,
            "module": record.module,
            "place": record.place,
            "text": record.text,
            "spans": record.spans,
            "was": old[plan.changed[index]].text if index in plan.changed else None,
        }
        for index, record in fresh
    ] + [
        {"change": "removed", "key": old[pk].key, "module": old[pk].module, "text": old[pk].text}
        for pk in removed
    ]
