"""Moves a name to another file, gives it another role, or makes it a file of its own."""

from collections.abc import Sequence

from django.db.models import Max
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Gone, Refused
from annotation.projects.models import Project, Role
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_if_open, for_history, verdict_columns
from annotation.review.functions.merging import Relation, add_fields, merge_into, set_fields
from annotation.review.functions.models import Evidence, Function, Origin
from annotation.review.functions.parting import leave_target
from annotation.review.functions.steps import functions_with_ids, require_open, undoable
from annotation.review.functions.support import follow_evidence
from annotation.review.functions.values import name_columns
from annotation.review.models import WHOLE_ROLES, ListEntry, Name, NameRole
from annotation.review.naming import find_or_make_names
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
    found = journal.project.names.select_related("file", "came_from").in_bulk(ids)
    if len(found) < len(set(ids)):
        raise Gone(_("The list of functions has changed. Load the page again."))
    names = [found[pk] for pk in dict.fromkeys(ids)]
    journal.subjects += [name.text for name in names]
    return names


def find_or_make_name(project: Project, text: str) -> Name:
    return find_or_make_names(project, [text])[name_key(text)]


def move_name(journal: Journal, name: Name, file: Function, role: str) -> None:
    """Moves a name that is not a file's own, and the quotations that hold no other name."""
    if (name.file_id, name.role, name.is_placed) == (file.pk, role, True):
        return
    left = file if name.file_id == file.pk else name.file
    was_a_field = name.role == NameRole.FIELD
    came_from = name.came_from_id if left is file else None
    journal.update([name], file_id=file.pk, role=role, is_placed=True, came_from_id=came_from)
    if left and was_a_field:
        set_fields(journal, left, [each for each in left.fields if name_key(each) != name.key])
    if role == NameRole.FIELD:
        add_fields(journal, file, [name.text])
    changed = [file]
    if left and left is not file:
        move_quotations(journal, name, left, file)
        changed.append(left)
    journal.touch(changed, "names")
    follow_evidence(journal, changed)


def move_quotations(journal: Journal, name: Name, left: Function, file: Function) -> None:
    staying = Name.objects.filter(file=left, role__in=WHOLE_ROLES).values_list("text", flat=True)
    matcher = NameMatcher([name.text, *staying])
    moving = []
    for each in Evidence.objects.filter(function=left, is_attached=False, is_detached=False):
        if {name_key(span.of(each.text)) for span in matcher.find(each.text)} == {name.key}:
            moving.append(each)
    journal.update(moving, function_id=file.pk, came_from_id=None)


def file_of_its_own(journal: Journal, name: Name, origin: Origin, *, kind: str = "") -> Function:
    """The file whose own name this is: the one that it has, had before a merge, or a new one."""
    name.refresh_from_db()
    if name.file and name.role == NameRole.NAME:
        return name.file
    if (merged := name.came_from) and merged.key == name.key:
        leave_target(journal, merged)
        journal.update([merged], **verdict_columns(journal, ""))
        return merged
    left = name.file
    kind = kind or (left.kind if left else Kind.ILF.value)
    file = Function(
        project=journal.project,
        kind=kind,
        module=left.module if left else "",
        position=left.position if left else last_position(journal.project),
        origin=origin,
        is_listed=name.is_listed,
        **name_columns(name.text, kind),
    )
    journal.create(file)
    move_name(journal, name, file, NameRole.NAME)
    journal.update(file_entries(name, left), function_id=file.pk)
    return file


def file_entries(name: Name, left: Function | None) -> list[ListEntry]:
    """The developers' entries that give this name for the file that it has left."""
    entries = left.entries.only("name", "function") if left else ()
    return [entry for entry in entries if name_key(entry.name) == name.key]


def last_position(project: Project) -> int:
    return project.functions.aggregate(last=Max("position", default=0))["last"]
