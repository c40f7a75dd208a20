"""The moment at which a document changes version, either way.

That is one transaction, so whatever can be is worked out and written before it, unseen.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.batches import batches, update_columns
from annotation.documents.imports.versions import Plan, latest_version
from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import read_labels, write_labels
from annotation.documents.models import Document, Import, ImportState, Requirement, State
from annotation.documents.passages.carrying import carry_marks
from annotation.documents.passages.scope import follow_marks
from annotation.documents.signals import rows_shown
from annotation.documents.text_filters import filter_bits, store_filter
from annotation.errors import Conflict
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue
from annotation.projects.access import lock_open
from annotation.projects.jobs.batching import in_batches
from annotation.projects.models import Project
from annotation.projects.requests import request_suggestions
from extraction.text import spans_from_names

RETIRED_PER_STATEMENT = 5000


class Placement(NamedTuple):
    """What may change about a requirement while its text stays the same."""

    position: int
    key: str
    module: str
    place: str
    columns: dict[str, str]


class Succession:
    """Gives the version that comes in what people attached to the one that goes."""

    def __init__(self, source: Import, target: Import, successors: Mapping[int, int]) -> None:
        """Carries the scope marks. `successors` has the target's id for each changed row."""
        self.source = source
        self.target = target
        self.successors = successors
        self.scoped_at = source.scoped_at
        carry_marks(source, target, successors)

    def finish(self) -> None:
        """Does the rest, under the project's lock."""
        self.source.refresh_from_db(fields=["scoped_at"])
        if self.source.scoped_at != self.scoped_at:
            carry_marks(self.source, self.target, self.successors)
        move_attachments(self.target.project, self.successors)
        follow_marks(self.target, self.target.passages.all())


def switch_to(
    run: Run,
    upload: Import,
    plan: Plan,
    placements: Mapping[int, Placement],
    *,
    based_on: int | None,
) -> None:
    """Shows a stored version in place of the one that it is `based_on`, and ends its job."""
    began_at = timezone.now()
    changed = upload.added.exclude(previous=None)
    in_batches(run, list(changed.values_list("pk", flat=True)), partial(carry_labels, upload))
    succession = None
    if based_on:
        earlier = Import.objects.defer("preview", "moves").get(pk=based_on)
        succession = Succession(earlier, upload, dict(changed.values_list("previous", "pk")))
    moves = prepare_undoable_moves(upload, placements)

    with transaction.atomic():
        lock_open(upload.project)
        if latest_version(upload.document) != based_on:
            raise Conflict(
                _(
                    "Another version of this document came in meanwhile. Nothing was imported;"
                    " try again."
                )
            )
        for ids in batches([*plan.changed.values(), *plan.removed], RETIRED_PER_STATEMENT):
            retired = Requirement.objects.filter(pk__in=ids)
            retired.update(is_current=False, is_out_of_scope=False, retired_by=upload)
        upload.added.filter(is_out_of_scope=False).update(is_current=True)
        if succession:
            changed.filter(previous__is_touched=True, is_touched=False).update(is_touched=True)
            relabelled = changed.filter(previous__annotations__saved_at__gte=began_at)
            carry_labels(upload, list(relabelled.values_list("pk", flat=True)))
            succession.finish()
        update_columns(Requirement, Placement._fields, moves)
        rows_shown.send(Requirement, project=upload.project)
        Document.objects.filter(imports=upload).update(name=upload.name)
        finish_import(run, upload, plan)
        enqueue("gather", upload.pk, project=upload.project)
        request_suggestions([upload.project])


def prepare_undoable_moves(
    upload: Import, placements: Mapping[int, Placement]
) -> dict[int, Sequence[object]]:
    """Gives the new columns of the unchanged rows that move, and keeps the old ones for undoing."""
    before = moved_from(placements)
    upload.moves = {str(pk): placement for pk, placement in before.items()}
    upload.save(update_fields=["moves"])
    return prepare_moves(upload, {pk: placements[pk] for pk in before})


def finish_import(run: Run, upload: Import, plan: Plan) -> None:
    upload.state = ImportState.DONE
    upload.changes = plan.counts
    upload.finished_at = timezone.now()
    upload.save(update_fields=["state", "changes", "finished_at", "document"])
    record(Action.IMPORT, by=upload.by, project=upload.project, subject=upload.name)
    run.finish()


def prepare_switch_back(upload: Import) -> Callable[[], None]:
    """Returns what hides this version and shows the one before it, under the project's lock."""
    versions = Import.objects.filter(document=upload.document_id or 0, state=ImportState.DONE)
    others = versions.exclude(pk=upload.pk).defer("preview", "moves")
    earlier = others.order_by("finished_at").last()
    succession = None
    if earlier and latest_version(upload.document) == upload.pk:
        successors = dict(upload.added.exclude(previous=None).values_list("pk", "previous"))
        succession = Succession(upload, earlier, successors)
    old_placements = {int(pk): Placement(*placement) for pk, placement in upload.moves.items()}
    moves = prepare_moves(earlier or upload, old_placements)

    def switch_back() -> None:
        if earlier and not succession:
            raise Conflict(_("A newer version of this document was imported. Undo that one first."))
        upload.added.update(is_current=False, is_out_of_scope=False)
        upload.retired.update(is_current=True)
        if succession:
            succession.finish()
            Document.objects.filter(imports=upload).update(name=succession.target.name)
        update_columns(Requirement, Placement._fields, moves)
        rows_shown.send(Requirement, project=upload.project)

    return switch_back


def carry_labels(upload: Import, ids: Sequence[int]) -> None:
    """Labels in each changed row those of its old names that it still has.

    The row stays unfinished until an expert looks at it.
    """
    rows = Requirement.objects.filter(pk__in=ids, state=State.OPEN, previous__is_touched=True)
    previous_rows = {row: row.previous for row in rows.select_related("previous") if row.previous}
    labels = read_labels([*previous_rows, *previous_rows.values()])
    carried = {}
    for row, old in previous_rows.items():
        names = [span.of(old.text) for span in labels[old.pk].spans]
        spans = spans_from_names(row.text, names) if names else ()
        if spans != labels[row.pk].spans:
            carried[row.pk] = replace(labels[row.pk], spans=spans)
    write_labels(carried, author=upload.by)


def move_attachments(project: Project, successors: Mapping[int, int]) -> None:
    """Moves comments, developers' entries and assignments to a requirement's other version."""
    if not successors:
        return
    for attachments in (project.comments, project.entries, project.holds):
        attached = attachments.order_by().values_list("pk", "requirement")
        moved = {pk: [successors[row_id]] for pk, row_id in attached if row_id in successors}
        update_columns(attachments.model, ["requirement_id"], moved)
    # A blind opinion is of the text that it was given on, so an assignment is served only where
    # its expert has given one of this version.
    has_opinion = Exists(
        Annotation.objects.filter(
            requirement=OuterRef("requirement"),
            author=OuterRef("user"),
            is_blind=True,
            is_done=True,
        )
    )
    project.holds.filter(~has_opinion, is_served=True).update(is_served=False)
    project.holds.filter(has_opinion, is_served=False, until=None).update(is_served=True)


def moved_from(placements: Mapping[int, Placement]) -> dict[int, Placement]:
    """Gives the stored placement of each row that is about to get a different one."""
    before: dict[int, Placement] = {}
    for ids in batches(placements):
        stored = Requirement.objects.filter(pk__in=ids).values_list("pk", *Placement._fields)
        for pk, *columns in stored:
            if tuple(columns) != placements[pk]:
                before[pk] = Placement(*columns)
    return before


def prepare_moves(
    version: Import, placements: Mapping[int, Placement]
) -> dict[int, Sequence[object]]:
    """Lets searches find the keys that rows get in this version, and gives their new columns."""
    keys = {pk: placement.key for pk, placement in placements.items() if placement.key}
    store_filter(version, keys, filter_bits(keys.values()))
    return {
        pk: (position, key, module, place, json.dumps(columns))
        for pk, (position, key, module, place, columns) in placements.items()
    }
