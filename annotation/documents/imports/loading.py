"""The jobs that store an import and take it away again.

Rows go in unseen, a batch at a time, and one short transaction then shows them all. So an import is
all or nothing, and never keeps people from saving for long.
"""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.documents.imports.reading import reading_of, take_earlier_choices
from annotation.documents.imports.switching import Spot, latest_version, switch_to
from annotation.documents.imports.versions import Plan, Print, compare, stored_prints
from annotation.documents.labels.store import Labels, write_labels
from annotation.documents.models import Import, ImportState, Requirement, State
from annotation.documents.signals import rows_switched
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue
from annotation.projects.access import lock
from annotation.projects.requests import request_retrain, request_suggestions
from extraction.formats import Reading
from extraction.messages import InputError
from extraction.records import Record
from extraction.text import detect_language

BATCH = 1000


def records_in(reading: Reading) -> Iterator[Record]:
    try:
        yield from reading.records()
    except InputError as error:
        raise InputError(_("%(problem)s Nothing was imported.") % {"problem": error}) from error


def spot_of(record: Record, position: int) -> Spot:
    columns = (
        {**record.columns, "project": record.project} if record.project else dict(record.columns)
    )
    return Spot(position, record.id, record.module, record.place, columns)


def load(run: Run) -> None:
    upload = Import.objects.select_related("project", "document", "by").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    delete_unseen_rows(upload)
    if upload.preview is None:
        take_earlier_choices(upload)
    with reading_of(upload) as reading:
        based_on = latest_version(upload.document)
        prints = []
        for record in records_in(reading):
            prints.append(Print.of(record))
            run.progress(_("Reading requirements"), 0)
        if upload.document is None:
            upload.document = upload.project.documents.create(name=upload.name)
            upload.save(update_fields=["document"])
        plan = compare(stored_prints(upload.document), prints)
        spots = store_rows(run, upload, plan, records_in(reading))
    with transaction.atomic():
        switch_to(upload, plan, spots, based_on=based_on)
        run.finish()
        enqueue("gather", upload.pk, project=upload.project)
        request_suggestions([upload.project])


def store_rows(run: Run, upload: Import, plan: Plan, records: Iterator[Record]) -> dict[int, Spot]:
    """Stores the added and changed rows. Returns where each unchanged row now stands."""
    assert upload.document
    spots = {}
    for batch in batches(enumerate(records), BATCH):
        fresh = []
        for index, record in batch:
            spot = spot_of(record, upload.document.position_of(index))
            if index in plan.unchanged:
                spots[plan.unchanged[index]] = spot
                continue
            row = Requirement(
                project_id=upload.project_id,
                added_by_id=upload.pk,
                previous_id=plan.changed.get(index),
                text=record.text,
                language=detect_language(record.text),
                state=State.OPEN if record.spans is None else State.DONE,
                finished_by_id=None if record.spans is None else upload.by_id,
                is_touched=record.spans is not None,
                **spot._asdict(),
            )
            fresh.append((row, record.spans))
        with transaction.atomic():
            run.confirm(step=_("Storing requirements"), progress=batch[-1][0] / plan.rows)
            Requirement.objects.bulk_create(row for row, _spans in fresh)
            labelled = {
                row.pk: Labels(spans, done=True) for row, spans in fresh if spans is not None
            }
            write_labels(labelled, author=upload.by)
    return spots


def delete_unseen_rows(upload: Import) -> None:
    for ids in batches(list(upload.added.values_list("pk", flat=True))):
        Requirement.objects.filter(pk__in=ids).delete()


def gather(run: Run) -> None:
    """Brings the review and the models in line with the rows that an import, or its undoing, showed
    and hid.
    """
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    rows = Requirement.objects.filter(Q(added_by=upload) | Q(retired_by=upload))
    ids = list(rows.values_list("pk", flat=True))
    if upload.project.trains:
        request_retrain(
            rows.filter(state=State.DONE).order_by().values_list("language", flat=True).distinct()
        )
    for done, batch in enumerate(batches(ids, BATCH)):
        with transaction.atomic():
            lock(upload.project)
            run.confirm(progress=done * BATCH / len(ids))
            switched = Requirement.objects.filter(pk__in=batch)
            rows_switched.send(Requirement, project=upload.project, rows=switched)


def discard(run: Run) -> None:
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    gather(run)
    upload.retired.update(retired_by=None)
    delete_unseen_rows(upload)
    upload.file.delete(save=False)
    Import.objects.filter(pk=upload.pk).update(file="", preview=None, moves={})
    request_suggestions([upload.project])
