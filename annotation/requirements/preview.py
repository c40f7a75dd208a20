"""The job that shows what an import would do, before anything is stored."""

from collections import Counter
from dataclasses import asdict
from itertools import islice
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.jobs.running import Run
from annotation.requirements.models import Import, ImportState, Requirement
from annotation.requirements.reading import reading_of
from annotation.requirements.versions import Plan, Print, compare, likely_document, stored_prints
from extraction.formats import Problem, Reading
from extraction.records import Record

ROWS_SHOWN = 300
PROBLEMS_SHOWN = 1000


def preview(run: Run) -> None:
    upload = Import.objects.select_related("project", "document").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    prints: list[Print] = []
    problems: dict[bool, list[Problem]] = {True: [], False: []}
    tally: Counter[str] = Counter()
    with reading_of(upload) as reading:
        for item in reading:
            if isinstance(item, Record):
                prints.append(Print.of(item))
                tally["labelled"] += item.spans is not None
            else:
                tally["errors" if item.is_error else "warnings"] += 1
                if len(problems[item.is_error]) < PROBLEMS_SHOWN:
                    problems[item.is_error].append(item)
            run.progress(_("Reading requirements"), 0)
        guess = likely_document(upload.project, prints) if upload.preview is None and not upload.document else None
        document = guess or upload.document
        plan = compare(stored_prints(document) if document else {}, prints)
        shown = {
            "options": reading.options.to_json(),
            "choices": asdict(reading.choices),
            "counts": {"rows": plan.rows, **tally, **plan.counts},
            "problems": [asdict(problem) for problem in problems[True] + problems[False]],
            "rows": sample_rows(reading, plan),
        }
    with transaction.atomic():
        run.finish()
        Import.objects.filter(pk=upload.pk).update(preview=shown, **({"document": guess} if guess else {}))


def sample_rows(reading: Reading, plan: Plan) -> list[dict[str, Any]]:
    """The first rows that the import would add or change, then the first that it would remove."""
    records = enumerate(item for item in reading if isinstance(item, Record))
    fresh = list(islice(((index, record) for index, record in records if index not in plan.unchanged), ROWS_SHOWN))
    removed = plan.removed[:ROWS_SHOWN]
    old = Requirement.objects.in_bulk([*removed, *(plan.changed[index] for index, _ in fresh if index in plan.changed)])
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
    ] + [{"change": "removed", "key": old[pk].key, "module": old[pk].module, "text": old[pk].text} for pk in removed]
