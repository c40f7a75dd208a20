"""Takes a step back. That is a step too, so undoing it again redoes the first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.errors import Conflict, Forbidden
from annotation.projects.access import roles_of
from annotation.projects.models import Project, Role
from annotation.review.functions.journal import Journal, JournalEntry, Values, as_noted, fields_of
from annotation.review.functions.models import IS_UNTOUCHED, Evidence, Function, Step, Use
from annotation.review.functions.steps import begin_step, finish_step, require_open
from annotation.review.functions.support import update_support
from annotation.review.models import ListEntry, Name

MODELS: dict[str, Any] = {
    str(model._meta.model_name): model for model in (Function, Name, Use, Evidence, ListEntry)
}
# A function that a step made can go as long as these are as the step left them.
SET_BY_PEOPLE = ("verdict", "decision", "is_listed", "proposed")
# Jobs set these too, which must not keep a person from undoing.
SET_BY_JOBS = ("support", "is_perhaps")


class ChangedSince(Conflict):
    """Undoing the step would overwrite later work."""

    def __init__(self) -> None:
        super().__init__(_("This has been changed again since, so it cannot be undone."))


@transaction.atomic
def undo_step(user: User, project: Project, /, *, step: int) -> Step | None:
    """Undoes one of the user's own steps. Doing so a second time changes nothing."""
    is_expert = Role.EXPERT in roles_of(user, project)
    journal = begin_step(user, project, Role.EXPERT if is_expert else Role.DEVELOPER)
    taken = get_object_or_404(project.function_steps, pk=step)
    if taken.by_id != user.pk:
        raise Forbidden(_("Only the person who did this can undo it."))
    if taken.is_undone:
        return None
    if project.closed_at and taken.at < project.closed_at:
        require_open(journal)
    journal.subjects.append(taken.subject)
    revert_step(journal, taken)
    # What is redone is the next to be undone, which an undoing never is.
    return finish_step(journal, Action.REDO if taken.action == Action.UNDO else Action.UNDO)


def revert_step(journal: Journal, step: Step) -> None:
    """Writes what each row was before the step, unless someone has changed it since."""
    last_first = [JournalEntry(*change) for change in reversed(step.changes)]
    rows = rows_written_by(last_first)
    for (model_name, was_made, was_deleted), alike in groupby(last_first, sort_of):
        model = MODELS[model_name]
        changes = list(alike)
        require_targets(model, changes)
        if was_deleted:
            for row in restore_deleted_rows(journal, model, changes):
                rows[model_name][row.pk] = row
        elif was_made:
            remove_made_rows(journal, model, changes)
        else:
            journal.update_each(earlier_values(rows[model_name], changes))
    step.is_undone = True
    step.save(update_fields=["is_undone"])
    update_support(journal.project, journal.ids_of(Function))


def rows_written_by(changes: list[JournalEntry]) -> dict[str, dict[int, Any]]:
    """The rows as they now are, by their model's name and their id."""
    ids = defaultdict(set)
    for change in changes:
        ids[change.model].add(change.pk)
    return {model: MODELS[model].objects.in_bulk(pks) for model, pks in ids.items()}


def sort_of(change: JournalEntry) -> tuple[str, bool, bool]:
    """The row's model, whether it was made, and whether it was deleted.

    Neighbouring changes of one sort are taken back together.
    """
    return change.model, change.before is None, change.after is None


def earlier_values(
    rows: Mapping[int, Any], changes: list[JournalEntry]
) -> Iterator[tuple[Any, Values]]:
    """Each row with its earlier values. It is checked only once those before it have theirs."""
    for _model, pk, before, after in changes:
        assert before and after
        row = rows.get(pk)
        if row is None or not still_has(row, after):
            raise ChangedSince
        columns = as_columns(type(row), before)
        if "proposed" in columns:
            # Other people's edits of other fields have their own entries there, which stay.
            of_this_step = after["proposed"].keys() - before["proposed"].keys()
            kept = {name: first for name, first in row.proposed.items() if name not in of_this_step}
            columns["proposed"] = columns["proposed"] | kept
        yield row, columns


def still_has(row: models.Model, values: Values) -> bool:
    """Whether no person has changed these values. `proposed` is merged, not compared."""
    for name, value in values.items():
        is_compared = name not in SET_BY_JOBS and name != "proposed"
        if is_compared and as_noted(getattr(row, name)) != value:
            return False
    return True


def remove_made_rows(journal: Journal, model: Any, changes: list[JournalEntry]) -> None:
    if model is Name:
        # It may have been labelled or commented on since. If not, it goes when the step ends.
        return
    by_id = {change.pk: change for change in changes}
    for ids in batches(by_id):
        rows = list(model.objects.filter(pk__in=ids).order_by("-pk"))
        if model is Function:
            for row in rows:
                made = by_id[row.pk]
                if any(getattr(row, name) != made.new_value(name) for name in SET_BY_PEOPLE):
                    raise ChangedSince
            free_functions(journal, ids)
        journal.delete(rows)


def free_functions(journal: Journal, ids: list[int]) -> None:
    """Takes away what jobs have attached to these functions, so that they can be deleted.

    It refuses if a person has attached something.
    """
    others = Function.objects.exclude(pk__in=ids)
    attached_by_people = (
        others.filter(target__in=ids),
        others.filter(uses__file__in=ids).exclude(IS_UNTOUCHED),
        ListEntry.objects.filter(function__in=ids),
        journal.project.comments.filter(function__in=ids),
    )
    if any(rows.exists() for rows in attached_by_people):
        raise ChangedSince
    journal.delete(Evidence.objects.filter(function__in=ids))
    journal.delete(Use.objects.filter(Q(transaction__in=ids) | Q(file__in=ids)))
    journal.update(Name.objects.filter(file__in=ids), file_id=None, role="")


def restore_deleted_rows(
    journal: Journal, model: Any, changes: list[JournalEntry]
) -> Sequence[models.Model]:
    """Makes the rows again with their ids, unless another has taken the place of one."""
    rows = [model(pk=change.pk, **as_columns(model, change.before or {})) for change in changes]
    for batch in batches(rows):
        if model is Use:
            pairs = {(use.transaction_id, use.file_id) for use in batch}
            uses = Use.objects.filter(transaction__in=[use.transaction_id for use in batch])
            if not pairs.isdisjoint(uses.values_list("transaction", "file")):
                raise ChangedSince
        if model is Name:
            if journal.project.names.filter(key__in=[name.key for name in batch]).exists():
                raise ChangedSince
            for name in batch:
                name.is_searched = False  # Its mentions went with it.
    return journal.create_all(rows)


def require_targets(model: type[models.Model], changes: list[JournalEntry]) -> None:
    """Checks that the rows that the earlier values point at are still there, or come back too."""
    for column, field in fields_of(model).items():
        target = field.related_model
        if target is None:
            continue
        wanted = {change.old_value(column) for change in changes} - {None}
        if target is model:
            wanted -= {change.pk for change in changes}
        for ids in batches(wanted):
            if target._base_manager.filter(pk__in=ids).count() < len(ids):
                raise ChangedSince


def as_columns(model: type[models.Model], values: Values) -> Values:
    """Turns values from the journal's JSON back into those that the model holds."""
    fields = fields_of(model)
    return {name: fields[name].to_python(value) for name, value in values.items()}
