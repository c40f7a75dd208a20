"""The jobs that store an import and take it away again.

Rows go in unseen, a batch at a time, and one short transaction then shows them all. So an import is
all or nothing, and never keeps people from saving for long.
"""

import tempfile
from collections.abc import Iterator, Sequence
from typing import IO

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.documents.imports.naming import name_after_title
from annotation.documents.imports.reading import reading_of, take_earlier_choices
from annotation.documents.imports.storing import ImportWriter
from annotation.documents.imports.switching import finish_import, switch_to
from annotation.documents.imports.versions import (
    guess_document,
    latest_version,
    plan_for,
)
from annotation.documents.models import (
    Import,
    ImportState,
    Requirement,
    RequirementQuerySet,
    State,
    StoredPassage,
)
from annotation.documents.signals import documents_switched, rows_switched
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import delete_in_batches, in_batches, one_batch, project_of
from annotation.projects.models import Project
from annotation.projects.requests import request_retrain, request_suggestions
from extraction.formats import FileReading, Passage
from extraction.messages import InputError


def passages_without_errors(reading: FileReading) -> Iterator[Passage]:
    """Gives the file's passages, and stops the import at its first error."""
    for item in reading.passages():
        if isinstance(item, Passage):
            yield item
        elif item.is_error:
            raise InputError(_("%(problem)s Nothing was imported.") % {"problem": item})


def import_file(run: Run) -> None:
    """Reads an upload, stores it unseen, and switches its document to it."""
    upload = Import.objects.select_related("project", "document", "by").get(pk=run.job.subject)
    if upload.state != ImportState.DRAFT:
        return
    delete_unseen_rows(run, upload)
    if upload.preview is None:
        take_earlier_choices(upload)
    with tempfile.TemporaryFile() as spool:
        writer = read_into_spool(run, upload, spool)
        if guess_document(upload, writer.fingerprints):
            options_as_read = upload.options
            take_earlier_choices(upload)
            if upload.options != options_as_read:
                writer = read_into_spool(run, upload, spool)
        based_on = latest_version(upload.document)
        plan = plan_for(upload, writer.fingerprints, writer.texts)
        if plan.only_repeats_the_project:
            upload.document = None
            with one_batch(run):
                finish_import(run, upload, plan)
            return
        upload.document = upload.document or upload.project.documents.create(name=upload.name)
        upload.save(update_fields=["document"])
        writer.store(plan)
    if upload.names_project:
        name_after_title(run, upload)
    switch_to(run, upload, plan, writer.placements, based_on=based_on)


def read_into_spool(run: Run, upload: Import, spool: IO[bytes]) -> ImportWriter:
    spool.seek(0)
    writer = ImportWriter(run, upload, spool)
    with reading_of(upload) as reading:
        writer.read(passages_without_errors(reading))
    return writer


def delete_unseen_rows(run: Run, upload: Import) -> None:
    """Deletes the passages and rows that the import has stored, which nobody sees."""
    delete_in_batches(run, upload.passages.all())
    delete_in_batches(run, upload.sections.all())
    delete_in_batches(run, upload.text_filters.all())

    def delete(ids: Sequence[int]) -> None:
        # A later import that broke off has left unseen rows, which may name these.
        Requirement.objects.filter(previous__in=ids).update(previous=None)
        Requirement.objects.filter(pk__in=ids).delete()

    in_batches(run, list(upload.added.values_list("pk", flat=True)), delete)


def gather(run: Run) -> None:
    """Updates the review and the models for the rows that an import showed or hid."""
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    rows = Requirement.objects.filter(Q(added_by=upload) | Q(retired_by=upload))
    tell_of_switched_rows(run, upload.project, rows)


def follow_scope(run: Run) -> None:
    """Updates the review and the models for a run of passages whose scope has changed."""
    project = project_of(run)
    version, first, last = map(int, run.job.subject.split(":"))
    passages = StoredPassage.objects.filter(version=version, index__range=(first, last))
    rows = Requirement.objects.filter(pk__in=passages.values("requirement"))
    tell_of_switched_rows(run, project, rows)
    request_suggestions([project])


def tell_of_switched_rows(run: Run, project: Project, rows: RequirementQuerySet) -> None:
    """Tells the rooms above that these rows were shown or hidden, a batch at a time."""
    # Those that come in go first, so that a name which both versions hold never lacks evidence.
    ids = list(rows.order_by("-is_current", "position").values_list("pk", flat=True))
    if project.trains:
        finished = rows.filter(state=State.DONE).order_by()
        request_retrain(finished.values_list("language", flat=True).distinct())

    def tell(batch: Sequence[int]) -> None:
        switched = Requirement.objects.filter(pk__in=batch)
        rows_switched.send(Requirement, project=project, rows=switched)

    in_batches(run, ids, tell)
    documents_switched.send(Requirement, run=run)


def discard(run: Run) -> None:
    """Removes the rows and the file of an import that has been dropped or undone."""
    upload = Import.objects.select_related("project").get(pk=run.job.subject)
    gather(run)
    upload.retired.update(retired_by=None)
    delete_unseen_rows(run, upload)
    upload.file.delete(save=False)
    with one_batch(run):
        Import.objects.filter(pk=upload.pk).update(file="", preview=None, moves={}, document=None)
        upload.project.documents.filter(pk=upload.document_id or 0, imports=None).delete()
        request_suggestions([upload.project])
