"""Turns what is said of a name into what is said of a function."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.by_name.items import function_of
from annotation.review.functions.deciding import store_decision
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import (
    checked_reason,
    confirm_although_judged,
    give_verdict,
)
from annotation.review.functions.making import find_or_make_function
from annotation.review.functions.merging import Relation, merge_into
from annotation.review.functions.models import Function, Origin, Verdict
from annotation.review.functions.placing import chosen_names, file_of_its_own
from annotation.review.functions.renaming import rename
from annotation.review.functions.steps import require_open, undoable
from annotation.review.functions.undoing import ChangedSince, revert_step
from annotation.review.models import RIGHT_ROLES, Name, NameRole
from annotation.review.naming import find_or_make_name
from counting.checks import Reason
from counting.functions import Kind
from extraction.text import name_key

# The merge that a verdict or a reason asks for.
RELATIONS: dict[str, str] = {
    Verdict.MERGED: Relation.SAME,
    Verdict.CORRECTED: Relation.MISNAMED,
    Reason.DUPLICATE: Relation.DUPLICATE,
    Reason.SUBGROUP: Relation.SUBGROUP,
    Reason.ATTRIBUTE: Relation.FIELD,
}


def chosen_items(journal: Journal, ids: Sequence[int]) -> list[Name]:
    require_open(journal)
    return chosen_names(journal, ids)


@undoable(Action.VERDICT, Role.EXPERT)
def judge_names(
    journal: Journal,
    *,
    items: Sequence[int],
    verdict: str,
    reason: str = "",
    name: str = "",
    note: str = "",
    anyway: bool = False,
) -> None:
    """Gives names a verdict. An empty one takes the last one back.

    `name` is the file that the items belong to, for a verdict that merges them.
    """
    names = chosen_items(journal, items)
    reason = checked_reason(verdict, reason, note)
    relation = RELATIONS.get(reason or verdict)
    if relation and name:
        merge_names(journal, names, name, relation, note=note, anyway=anyway)
        return
    # Only an attribute can be rejected without saying whose it is.
    if relation and relation != Relation.FIELD:
        raise Refused(_("Name the data function that it belongs to."))
    if not verdict and undo_placing(journal, names):
        return
    files = files_for(journal, names, verdict)
    give_verdict(journal, files, verdict, reason=reason, note=note, anyway=anyway)


def files_for(journal: Journal, names: Sequence[Name], verdict: str) -> list[Function]:
    """The files that get a verdict on these names.

    An alias shares its file's verdict. To give it another is to make it a file of its own.
    """
    chosen_files = {name.file_id for name in names if name.role == NameRole.NAME}
    ids = []
    for name in names:
        goes_with_file = name.file_id in chosen_files and not name.is_placed
        if name.role == NameRole.NAME or goes_with_file or shares_verdict(name, verdict):
            ids.append(name.file_id)
        elif verdict or name.is_placed:
            ids.append(file_of_its_own(journal, name, Origin.EXPERT).pk)
    return list(journal.project.functions.in_bulk(ids).values())


def shares_verdict(name: Name, verdict: str) -> bool:
    """Whether this is a drafted alias whose file takes the verdict, as neither is a rejection."""
    if name.file is None or name.is_placed or name.role != NameRole.ALIAS:
        return False
    return not verdict or Verdict.REJECTED not in (verdict, name.file.verdict)


def undo_placing(journal: Journal, names: Sequence[Name]) -> bool:
    """Undoes the verdict that placed just these names, so that a file made for them goes too.

    Returns False if there is no such step, or it can no longer be undone.
    """
    step = names[0].placed_in
    if step is None or step.action != Action.VERDICT or step.size != len(names):
        return False
    if any(name.placed_in_id != step.pk for name in names):
        return False
    changes_before = len(journal.changes)
    try:
        with transaction.atomic():
            revert_step(journal, step)
    except ChangedSince:
        del journal.changes[changes_before:]
        return False
    return True


def merge_names(
    journal: Journal, names: Sequence[Name], text: str, relation: str, *, note: str, anyway: bool
) -> None:
    """Merges the names into the file that is called `text`."""
    others = [name for name in names if name.key != name_key(text)]
    if not others:
        respell(journal, names[0], text)
        return
    target = find_or_confirm_file(journal, text, anyway=anyway)
    sources = [file_of_its_own(journal, name, Origin.EXPERT) for name in others]
    if target in sources:
        # The right name was only an alias of the wrong one.
        target = file_of_its_own(journal, find_or_make_name(journal.project, text), Origin.EXPERT)
    target.refresh_from_db()
    merge_into(journal, sources, target, relation, note=note, anyway=anyway)


def respell(journal: Journal, name: Name, text: str) -> None:
    """Corrects the case or the width of a name, which leaves it the same name."""
    file = file_of_its_own(journal, name, Origin.EXPERT)
    if file.name == text:
        raise Refused(_("That is the name that it has already."))
    rename(journal, file, text)
    give_verdict(journal, [file], Verdict.CONFIRMED)


def find_or_confirm_file(journal: Journal, text: str, *, anyway: bool) -> Function:
    """The file that this is a right name of. If there is none, it is made and confirmed."""
    name = find_or_make_name(journal.project, text)
    if name.file and name.role in RIGHT_ROLES:
        return name.file
    kind = name.file.kind if name.file else Kind.ILF.value
    file = find_or_make_function(journal, {"name": text, "kind": kind})
    confirm_although_judged(journal, file, anyway=anyway)
    return file


@undoable(Action.VERDICT, Role.EXPERT)
def add_name(journal: Journal, *, name: str, anyway: bool = False) -> None:
    """Confirms the file of this name, and makes it if nobody had proposed it."""
    require_open(journal)
    file = find_or_confirm_file(journal, name, anyway=anyway)
    confirm_although_judged(journal, file, anyway=anyway)
    journal.subjects.append(file.name)
    journal.outcome = [Verdict.CONFIRMED.value]


@undoable(Action.DECIDE, Role.DEVELOPER)
def decide_names(journal: Journal, *, items: Sequence[int], decision: str, name: str = "") -> None:
    """Gives names a decision. An empty one takes the last back, and `name` is for renaming."""
    ids = []
    for item in chosen_items(journal, items):
        if item.came_from or item.role in RIGHT_ROLES or item.is_placed:
            if function := function_of(item):
                ids.append(function.pk)
        elif decision:
            ids.append(file_of_its_own(journal, item, Origin.DEVELOPER).pk)
    functions = journal.project.functions.in_bulk(ids)
    store_decision(journal, list(functions.values()), decision, name)
