"""The moment at which a document changes version, either way.

Each function is one transaction's work.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.batches import batches, update_column
from annotation.documents.imports.versions import Plan, latest_version
from annotation.documents.labels.store import Labels, read_labels, write_labels
from annotation.documents.models import Document, Import, ImportState, Requirement, State
from annotation.documents.passages.carrying import carry_marks
from annotation.documents.passages.scope import follow_marks
from annotation.documents.signals import rows_shown
from annotation.errors import Conflict
from annotation.projects.access import lock_open
from annotation.projects.models import Project
from extraction.text import spans_from_names


class Spot(NamedTuple):
    """What may change about a requirement while its text stays the same."""

    position: int
    key: str
    module: str
    place: str
    columns: dict[str, str]


def switch_to(
    upload: Import, plan: Plan, spots: Mapping[int, Spot], *, based_on: int | None
) -> None:
    lock_open(upload.project)
    if latest_version(upload.document) != based_on:
        raise Conflict(
            _(
                "Another version of this document came in meanwhile. Nothing was imported;"
                " try again."
            )
        )
    for ids in batches([*plan.changed.values(), *plan.removed]):
        Requirement.objects.filter(pk__in=ids).update(
            is_current=False, is_out_of_scope=False, retired_by=upload
        )
    upload.added.filter(is_out_of_scope=False).update(is_current=True)
    upload.added.filter(previous__is_touched=True).update(is_touched=True)
    carry_labels(upload)
    if based_on:
        successors = dict(upload.added.exclude(previous=None).values_list("previous", "pk"))
        hand_over(Import.objects.defer("preview", "moves").get(pk=based_on), upload, successors)
    rows_shown.send(Requirement, project=upload.project)
    upload.moves = {str(pk): spot for pk, spot in move_rows(spots).items()}
    upload.state, upload.changes, upload.finished_at = ImportState.DONE, plan.counts, timezone.now()
    upload.save()
    Document.objects.filter(imports=upload).update(name=upload.name)
    record(Action.IMPORT, by=upload.by, project=upload.project, subject=upload.name)


def switch_back(upload: Import) -> None:
    upload.added.update(is_current=False, is_out_of_scope=False)
    upload.retired.update(is_current=True)
    versions = Import.objects.filter(document=upload.document, state=ImportState.DONE)
    if earlier := versions.exclude(pk=upload.pk).order_by("finished_at").last():
        successors = dict(upload.added.exclude(previous=None).values_list("pk", "previous"))
        hand_over(upload, earlier, successors)
    move_rows({int(pk): Spot(*spot) for pk, spot in upload.moves.items()})


def hand_over(source: Import, target: Import, successors: Mapping[int, int]) -> None:
    """Gives the version that comes in what people attached to the one that goes."""
    move_attachments(target.project, successors)
    carry_marks(source, target, successors)
    follow_marks(target, target.passages.all())


def carry_labels(upload: Import) -> None:
    """A changed row starts with those of its old names that it still has, unfinished until an
    expert looks.
    """
    for rows in batches(
        list(
            upload.added.filter(state=State.OPEN).exclude(previous=None).select_related("previous")
        )
    ):
        olds = {row: row.previous for row in rows if row.previous}
        labels = read_labels(olds.values())
        names = {
            row: [span.of(old.text) for span in labels[old.pk].spans] for row, old in olds.items()
        }
        carried = {
            row.pk: Labels(spans)
            for row in olds
            if (spans := spans_from_names(row.text, names[row]))
        }
        write_labels(carried, author=upload.by)


def move_attachments(project: Project, successors: Mapping[int, int]) -> None:
    """Moves comments, developers' entries and assignments to a requirement's other version."""
    for ids in batches(successors):
        for attachments in (project.comments, project.entries, project.holds):
            for pk, row_id in attachments.filter(requirement__in=ids).values_list(
                "pk", "requirement"
            ):
                attachments.filter(pk=pk).update(requirement=successors[row_id])
        # An opinion is of the text that it was given on.
        project.holds.filter(requirement__in=[successors[pk] for pk in ids]).update(is_served=False)


def move_rows(spots: Mapping[int, Spot]) -> dict[int, Spot]:
    """Returns where the rows that moved stood before."""
    before: dict[int, Spot] = {}
    for ids in batches(spots):
        stored = Requirement.objects.filter(pk__in=ids).values_list("pk", *Spot._fields)
        earlier = {pk: Spot(*spot) for pk, *spot in stored if tuple(spot) != spots[pk]}
        before |= earlier
        for name in Spot._fields:
            now = {pk: getattr(spots[pk], name) for pk in earlier}
            moved = {pk: value for pk, value in now.items() if value != getattr(earlier[pk], name)}
            update_column(Requirement, name, moved)
    return before
