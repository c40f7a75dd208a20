"""Takes a step back. That is a step too, so undoing it again redoes the first."""

from collections import defaultdict
from typing import Any

from django.db import models, transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.accounts.models import User
from annotation.errors import Conflict, Forbidden
from annotation.projects.access import roles_of
from annotation.projects.models import Project, Role
from annotation.review.functions.journal import Journal, Values, stored
from annotation.review.functions.models import Evidence, Function, Step, Use
from annotation.review.functions.steps import begin, finish, require_open
from annotation.review.functions.support import update_support
from annotation.review.models import ListEntry, Name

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
def undo(user: User, project: Project, /, *, step: int) -> Step | None:
    """Undoes one of the user's own steps. Doing so a second time changes nothing."""
    is_expert = Role.EXPERT in roles_of(user, project)
    journal = begin(user, project, Role.EXPERT if is_expert else Role.DEVELOPER)
    taken = get_object_or_404(project.function_steps, pk=step)
    if taken.by_id != user.pk:
        raise Forbidden(_("Only the person who did this can undo it."))
    if taken.is_undone:
        return None
    if project.closed_at and taken.at < project.closed_at:
        require_open(journal)
    journal.subjects.append(taken.subject)
    take_back(journal, taken)
    return finish(journal, Action.UNDO)


def take_back(journal: Journal, step: Step) -> None:
    """Writes what each row was before the step, unless someone has changed it since."""
    rows = rows_written_by(step)
    for run in alike_runs(step.changes[::-1]):
        model, _pk, before, after = run[0]
        ids = [change[1] for change in run]
        if after is None:
            rows[model][ids[0]] = restore(journal, MODELS[model], ids[0], before)
            continue
        found = [rows[model].get(pk) for pk in ids]
        if before is None:
            remove(journal, found[0], after)
        else:
            revert(journal, found, before, after)
    step.is_undone = True
    step.save(update_fields=["is_undone"])
    update_support(journal.project, journal.ids_of(Function))


def rows_written_by(step: Step) -> dict[str, dict[int, Any]]:
    ids = defaultdict(set)
    for model, pk, _before, _after in step.changes:
        ids[model].add(pk)
    return {model: MODELS[model].objects.in_bulk(pks) for model, pks in ids.items()}


def alike_runs(changes: list[list[Any]]) -> list[list[list[Any]]]:
    """Groups neighbouring updates that are the same, so that one statement undoes each group."""
    runs: list[list[list[Any]]] = []
    last = None
    for change in changes:
        model, _pk, before, after = change
        if before and after and (model, before, after) == last:
            runs[-1].append(change)
        else:
            runs.append([change])
        last = (model, before, after)
    return runs


def revert(journal: Journal, rows: list[Any], before: Values, after: Values) -> None:
    said = {name: value for name, value in after.items() if name not in (*FOLLOWING, "proposed")}
    for row in rows:
        if row is None or any(stored(getattr(row, name)) != said[name] for name in said):
            raise ChangedSince
    columns = as_columns(type(rows[0]), before)
    if "proposed" in columns:
        # Other people's edits of other fields have their own entries there, which stay.
        own = after["proposed"].keys() - before["proposed"].keys()
        first = columns.pop("proposed")
        for row in rows:
            others = {name: value for name, value in row.proposed.items() if name not in own}
            journal.update([row], proposed=first | others)
    journal.update(rows, **columns)


def remove(journal: Journal, row: Any, made: Values) -> None:
    if row is None:
        return
    if isinstance(row, Name):
        # It may have been labelled or commented on since. If not, it goes when the step ends.
        return
    if isinstance(row, Function):
        row.refresh_from_db()
        is_as_made = all(getattr(row, name) == made[name] for name in SAID)
        if not is_as_made or row.sources.exists() or row.entries.exists() or row.comments.exists():
            raise ChangedSince
        if row.used_by.exclude(transaction__in=journal.project.functions.untouched()).exists():
            raise ChangedSince
        journal.delete([*row.evidence.all(), *row.uses.all(), *row.used_by.all()])
        journal.update(row.names.all(), file_id=None, role="")
    journal.delete([row])


def restore(journal: Journal, model: Any, pk: int, columns: Values) -> models.Model:
    row = model(pk=pk, **as_columns(model, columns))
    if isinstance(row, Use) and row.transaction.uses.filter(file=row.file_id).exists():
        raise ChangedSince
    if isinstance(row, Name):
        if journal.project.names.filter(key=row.key).exists():
            raise ChangedSince
        row.is_searched = False  # Its mentions went with it.
    return journal.create(row)


def as_columns(model: type[models.Model], values: Values) -> Values:
    """Reads stored values back, and checks that the rows that they point at are still there."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    columns = {}
    for name, value in values.items():
        field = fields[name]
        target: Any = field.related_model
        if target and value is not None and not target._base_manager.filter(pk=value).exists():
            raise ChangedSince
        columns[name] = field.to_python(value)
    return columns
