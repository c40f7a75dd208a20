"""The jobs that store an import and take it away again.

Rows go in unseen, a batch at a time, and one short transaction then shows them all. So an import is
all or nothing, and never keeps people from saving for long.
"""

import tempfile
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.documents.imports.reading import reading_of, take_earlier_choices
from annotation.documents.imports.storing import BATCH, Storing
from annotation.documents.imports.switching import switch_to
from annotation.documents.imports.versions import (
    compare,
    latest_version,
    stored_prints,
)
from annotation.documents.models import (
    Import,
    ImportState,
    Requirement,
    RequirementQuerySet,
    State,
    StoredPassage,
)
from annotation.documents.passages.store import delete_passages
from annotation.documents.signals import rows_switched
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue
from annotation.projects.access import lock
from annotation.projects.models import Project
from annotation.projects.requests import request_retrain, request_suggestions
from extraction.formats import Passage, Reading
from extraction.messages import InputError


def passages_in(reading: Reading) -> Iterator[Passage]:
    for item in reading.passages():
        if isinstance(item, Passage):
            yield item
        elif item.is_error:
            raise InputError(_("%(problem)s Nothing was imported.") % {"problem": item})


def load(run: Run) -> None:
    upload = Import.objects.select_related("project", "document", "by").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    delete_unseen_rows(upload)
    if upload.preview is None:
        take_earlier_choices(upload)
    based_on = latest_version(upload.document)
    with tempfile.TemporaryFile() as spool:
        storing = Storing(run, upload, spool)
        with reading_of(upload) as reading:
            storing.read(passages_in(reading))
        if upload.document is None:
            upload.document = upload.project.documents.create(name=upload.name)
            upload.save(update_fields=["document"])
        plan = compare(stored_prints(upload.document), storing.prints)
        storing.store(plan)
    with transaction.atomic():
        switch_to(upload, plan, storing.spots, based_on=based_on)
        run.finish()
        enqueue("gather", upload.pk, project=upload.project)
        request_suggestions([upload.project])


def delete_unseen_rows(upload: Import) -> None:
    delete_passages(upload)
    for ids in batches(list(upload.added.values_list("pk", flat=True))):
        Requirement.objects.filter(pk__in=ids).delete()


def gather(run: Run) -> None:
    """Brings the review and the models in line with the rows that an import, or its undoing, showed
    and hid.
    """
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    rows = Requirement.objects.filter(Q(added_by=upload) | Q(retired_by=upload))
    tell_of_switched_rows(run, upload.project, rows)


def follow_scope(run: Run) -> None:
    """Does the same for a run of passages whose scope has changed."""
    version, first, last = map(int, run.job.subject.split(":"))
    passages = StoredPassage.objects.filter(version=version, index__range=(first, last))
    rows = Requirement.objects.filter(pk__in=passages.values("requirement"))
    assert run.job.project
    tell_of_switched_rows(run, run.job.project, rows)
    request_suggestions([run.job.project])


def tell_of_switched_rows(run: Run, project: Project, rows: RequirementQuerySet) -> None:
    ids = list(rows.values_list("pk", flat=True))
    if project.trains:
        finished = rows.filter(state=State.DONE).order_by()
        request_retrain(finished.values_list("language", flat=True).distinct())
    for done, batch in enumerate(batches(ids, BATCH)):
        with transaction.atomic():
            lock(project)
            run.confirm(progress=done * BATCH / len(ids))
            switched = Requirement.objects.filter(pk__in=batch)
            rows_switched.send(Requirement, project=project, rows=switched)


def discard(run: Run) -> None:
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    gather(run)
    upload.retired.update(retired_by=None)
    delete_unseen_rows(upload)
    upload.file.delete(save=False)
    Import.objects.filter(pk=upload.pk).update(file="", preview=None, moves={})
    request_suggestions([upload.project])
