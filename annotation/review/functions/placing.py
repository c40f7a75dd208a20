"""Moves a name to another file, gives it another role, or makes it a file of its own."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Project, Role
from annotation.review.functions.elements import add_fields, set_fields
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_if_open, for_history, verdict_columns
from annotation.review.functions.merging import Relation, merge_into
from annotation.review.functions.models import Function, Origin
from annotation.review.functions.parting import leave_target
from annotation.review.functions.steps import (
    functions_with_ids,
    require_open,
    require_rows,
    undoable,
)
from annotation.review.functions.support import follow_evidence
from annotation.review.functions.values import name_columns, set_columns
from annotation.review.models import WHOLE_ROLES, ListEntry, Name, NameRole
from annotation.review.naming import find_or_make_name
from counting.functions import Kind
from extraction.text import NameMatcher, name_key

# To move a file's own name is to merge the file.
RELATIONS: dict[str, str] = {
    NameRole.ALIAS: Relation.SAME,
    NameRole.MISNOMER: Relation.MISNAMED,
    NameRole.SUBGROUP: Relation.SUBGROUP,
    NameRole.FIELD: Relation.FIELD,
}


@undoable(Action.MOVE_NAME, Role.EXPERT)
def move_names(
    journal: Journal,
    *,
    names: Sequence[int] = (),
    text: str = "",
    to: int | None = None,
    role: str = NameRole.ALIAS,
    anyway: bool = False,
) -> None:
    """Puts names in the file `to`, in this role. With no file, each becomes a confirmed file.

    `text` gives one more name, which the project need not have yet.
    """
    require_open(journal)
    chosen = chosen_names(journal, names)
    if text:
        chosen.append(find_or_make_name(journal.project, text))
        journal.subjects.append(text)
    if to is None:
        for name in chosen:
            confirm_if_open(journal, [file_of_its_own(journal, name, Origin.EXPERT)])
        return
    (file,) = functions_with_ids(journal.project, [to])
    if not file.is_file or file.target_id:
        raise Refused(_("Choose a file for the name."))
    for name in chosen:
        name.refresh_from_db()
        if name.role != NameRole.NAME:
            move_name(journal, name, file, role)
        elif name.file and name.file != file:
            merge_into(journal, [name.file], file, RELATIONS[role], anyway=anyway)
        else:
            raise Refused(_("This is the file's own name. Rename the file first."))
    journal.outcome = for_history(role, target=file.name)


def chosen_names(journal: Journal, ids: Sequence[int]) -> list[Name]:
    """Finds the names that an action gives, and names them in its history."""
    names = require_rows(journal.project.names.select_related("file", "came_from"), ids)
    journal.subjects += [name.text for name in names]
    return names


def move_name(journal: Journal, name: Name, file: Function, role: str) -> None:
    """Moves a name that is not a file's own, and the quotations that hold no other name."""
    stays_in_file = name.file_id == file.pk
    if stays_in_file and name.role == role and name.is_placed:
        return
    old_file = file if stays_in_file else name.file
    was_a_field = name.role == NameRole.FIELD
    # A name that a merge brought would leave with it, unless the file now goes by that name.
    came_from_id = name.came_from_id if stays_in_file and role != NameRole.NAME else None
    journal.update([name], file_id=file.pk, role=role, is_placed=True, came_from_id=came_from_id)

    if old_file and was_a_field:
        other_fields = [text for text in old_file.fields if name_key(text) != name.key]
        set_fields(journal, old_file, other_fields)
    if role == NameRole.FIELD:
        add_fields(journal, file, [name.text])
    changed = [file]
    if old_file and not stays_in_file:
        move_quotations(journal, name, old_file, file)
        changed.append(old_file)
    journal.touch(changed, "names")
    follow_evidence(journal, changed)


def move_quotations(journal: Journal, name: Name, old_file: Function, file: Function) -> None:
    """Moves the drafted evidence that holds this name and no other of the old file's."""
    staying = Name.objects.filter(file=old_file, role__in=WHOLE_ROLES)
    matcher = NameMatcher([name.text, *staying.values_list("text", flat=True)])
    moving = []
    for evidence in old_file.evidence.filter(is_attached=False, is_detached=False):
        keys = {name_key(span.of(evidence.text)) for span in matcher.find(evidence.text)}
        if keys == {name.key}:
            moving.append(evidence)
    journal.update(moving, function_id=file.pk, came_from_id=None)


def file_of_its_own(journal: Journal, name: Name, origin: Origin, *, kind: str = "") -> Function:
    """The file whose own name this is: the one that it has, had before a merge, or a new one."""
    name.refresh_from_db()
    if name.file and name.role == NameRole.NAME:
        return name.file
    if merged := name.merged_file:
        leave_target(journal, merged)
        journal.update([merged], **verdict_columns(journal, ""))
        return merged

    old_file = name.file
    file = Function(project=journal.project, origin=origin, is_listed=name.is_listed)
    if old_file:
        file.kind = kind or old_file.kind
        file.module = old_file.module
        file.position = old_file.position
    else:
        file.kind = kind or Kind.ILF.value
        file.position = last_position(journal.project)
    set_columns(file, name_columns(name.text, file.kind))
    journal.create(file)
    move_name(journal, name, file, NameRole.NAME)
    if old_file:
        journal.update(entries_naming(old_file, name), function_id=file.pk)
    return file


def entries_naming(file: Function, name: Name) -> list[ListEntry]:
    """The developers' entries that list the file under this name."""
    entries = file.entries.only("name", "function")
    return [entry for entry in entries if name_key(entry.name) == name.key]


def last_position(project: Project) -> int:
    return project.functions.aggregate(last=Max("position", default=0))["last"]
