"""Takes a step back. That is a step too, so undoing it again redoes the first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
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
from annotation.review.functions.journal import Journal, Values, as_noted
from annotation.review.functions.models import IS_UNTOUCHED, Evidence, Function, Step, Use
from annotation.review.functions.steps import begin_step, finish_step, require_open
from annotation.review.functions.support import update_support
from annotation.review.models import ListEntry, Name

# As the journal notes it: a model, an id, and the columns before and after.
Change = list[Any]
MODELS: dict[str, Any] = {
    str(model._meta.model_name): model for model in (Function, Name, Use, Evidence, ListEntry)
}
# A function that a step made can go as long as these are as the step left them.
SAID = ("verdict", "decision", "is_listed", "proposed")
# Jobs set these too, which must not keep a person from undoing.
FOLLOWING = ("support", "is_perhaps")


class ChangedSince(Conflict):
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
    rows = rows_written_by(step)
    for (name, is_made, is_deleted), run in groupby(step.changes[::-1], sort_of):
        model = MODELS[name]
        changes = list(run)
        require_targets(model, changes)
        if is_deleted:
            rows[name] |= {row.pk: row for row in restore_deleted_rows(journal, model, changes)}
        elif is_made:
            remove_made_rows(journal, model, changes)
        else:
            journal.update_each(reverted(rows[name], changes))
    step.is_undone = True
    step.save(update_fields=["is_undone"])
    update_support(journal.project, journal.ids_of(Function))


def rows_written_by(step: Step) -> dict[str, dict[int, Any]]:
    ids = defaultdict(set)
    for model, pk, _before, _after in step.changes:
        ids[model].add(pk)
    return {model: MODELS[model].objects.in_bulk(pks) for model, pks in ids.items()}


def sort_of(change: Change) -> tuple[str, bool, bool]:
    """Neighbouring changes of one sort are taken back together."""
    model, _pk, before, after = change
    return model, before is None, after is None


def reverted(rows: Mapping[int, Any], changes: list[Change]) -> Iterator[tuple[Any, Values]]:
    """Each row with its earlier values. It is checked only once those before it have theirs."""
    for _model, pk, before, after in changes:
        row = rows.get(pk)
        said = [name for name in after if name not in (*FOLLOWING, "proposed")]
        if row is None or any(as_noted(getattr(row, name)) != after[name] for name in said):
            raise ChangedSince
        columns = as_columns(type(row), before)
        if "proposed" in columns:
            # Other people's edits of other fields have their own entries there, which stay.
            own = after["proposed"].keys() - before["proposed"].keys()
            others = {name: value for name, value in row.proposed.items() if name not in own}
            columns["proposed"] = columns["proposed"] | others
        yield row, columns


def remove_made_rows(journal: Journal, model: Any, changes: list[Change]) -> None:
    if model is Name:
        # It may have been labelled or commented on since. If not, it goes when the step ends.
        return
    made = {pk: after for _model, pk, _before, after in changes}
    for ids in batches(made):
        rows = list(model.objects.filter(pk__in=ids).order_by("-pk"))
        if model is Function:
            for row in rows:
                if any(getattr(row, name) != made[row.pk][name] for name in SAID):
                    raise ChangedSince
            free_functions(journal, ids)
        journal.delete(rows)


def free_functions(journal: Journal, ids: list[int]) -> None:
    """Takes away what jobs have hung on them. What a person has hung on them keeps them."""
    sources = Function.objects.filter(target__in=ids).exclude(pk__in=ids)
    users = Function.objects.filter(uses__file__in=ids).exclude(IS_UNTOUCHED).exclude(pk__in=ids)
    if sources.exists() or users.exists() or ListEntry.objects.filter(function__in=ids).exists():
        raise ChangedSince
    if journal.project.comments.filter(function__in=ids).exists():
        raise ChangedSince
    journal.delete(Evidence.objects.filter(function__in=ids))
    journal.delete(Use.objects.filter(Q(transaction__in=ids) | Q(file__in=ids)))
    journal.update(Name.objects.filter(file__in=ids), file_id=None, role="")


def restore_deleted_rows(
    journal: Journal, model: Any, changes: list[Change]
) -> Sequence[models.Model]:
    rows = [model(pk=pk, **as_columns(model, before)) for _model, pk, before, _after in changes]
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


def require_targets(model: type[models.Model], changes: list[Change]) -> None:
    """Checks that the rows that the earlier values point at are still there, or come back too."""
    for name, field in fields_of(model).items():
        if (target := field.related_model) is None:
            continue
        wanted = {before.get(name) for _model, _pk, before, _after in changes if before} - {None}
        if target is model:
            wanted -= {pk for _model, pk, _before, _after in changes}
        for ids in batches(wanted):
            if target._base_manager.filter(pk__in=ids).count() < len(ids):
                raise ChangedSince


@cache
def fields_of(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def as_columns(model: type[models.Model], values: Values) -> Values:
    fields = fields_of(model)
    return {name: fields[name].to_python(value) for name, value in values.items()}
