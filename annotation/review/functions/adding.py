"""An expert adds functions: one at a time, pasted from a sheet, or by splitting another."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.citing import cite, current_passage
from annotation.review.functions.editing import change_functions
from annotation.review.functions.grounds import give_grounds
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_although_judged
from annotation.review.functions.merging import copy_of
from annotation.review.functions.models import Function, Origin, Use, Verdict
from annotation.review.functions.placing import file_of_its_own, last_position, name_for
from annotation.review.functions.sections import module_of, position_of
from annotation.review.functions.steps import chosen_functions, require_open, undoable
from annotation.review.functions.support import follow_evidence
from annotation.review.functions.values import module_text, name_columns
from counting.functions import Kind
from extraction.text import name_key

Row = Mapping[str, Any]


@undoable(Action.SIZE, Role.EXPERT)
def add(
    journal: Journal,
    *,
    anyway: bool = False,
    passage: int | None = None,
    start: int | None = None,
    end: int | None = None,
    **row: Any,
) -> None:
    """Adds and confirms a function, from its `name`, its `kind` and whatever else can be edited.

    Given a `passage`, it rests on that, or on its words from `start` to `end`.
    """
    position = None
    if passage is not None:
        stored = current_passage(journal.project, passage)
        position = position_of(journal.project, stored)
    function = function_named(journal, row, Origin.EXPERT, position=position)
    if function.verdict == Verdict.CONFIRMED and function.is_counted:
        raise Refused(_("The count already has “%(name)s”.") % {"name": function.name})
    confirm_although_judged(journal, function, anyway=anyway)
    if "uses" not in row:
        give_grounds(journal, function, with_evidence=passage is None)
    if passage is not None:
        cite(journal, function, passage=passage, start=start, end=end)
        if not function.is_file and not function.module:
            row.setdefault("modules", module_of(journal.project, stored, function.name))
    change_functions(journal, [function], row)
    journal.subjects.append(function.name)
    journal.outcome = [function.kind]


@undoable(Action.SIZE, Role.EXPERT)
def paste(journal: Journal, *, rows: Sequence[Row], anyway: bool = False) -> None:
    """Changes or adds many functions in one step.

    A row with a `function` changes that one. Any other adds one, or changes the one of its name.
    """
    for row in rows:
        changes = {name: value for name, value in row.items() if name != "function"}
        if row.get("function"):
            (function,) = chosen_functions(journal, [row["function"]])
        else:
            function = function_named(journal, row, Origin.EXPERT)
            confirm_although_judged(journal, function, anyway=anyway)
            journal.subjects.append(function.name)
        change_functions(journal, [function], changes)


@undoable(Action.SPLIT, Role.EXPERT)
def split(journal: Journal, *, function: int, parts: Sequence[Row], anyway: bool = False) -> None:
    """Makes several confirmed functions of one. The first of the `parts` is the row itself.

    The others stand in its module. A transaction's parts start with its evidence and its uses.
    """
    (whole,) = chosen_functions(journal, [function])
    if len({name_key(part["name"]) for part in parts}) < max(len(parts), 2):
        raise Refused(_("Give two or more different names."))
    confirm_although_judged(journal, whole, anyway=anyway)
    change_functions(journal, [whole], parts[0])
    for part in parts[1:]:
        row = {"kind": whole.kind, "modules": list(whole.modules), **part}
        if Kind(row["kind"]).is_data != whole.is_file:
            raise Refused(_("A file cannot become a transaction, nor the other way round."))
        made = function_named(journal, row, Origin.EXPERT, position=whole.position)
        confirm_although_judged(journal, made, anyway=anyway)
        change_functions(journal, [made], part)
        if not made.is_file and not made.evidence.exists():
            copy_grounds(journal, whole, made)
    journal.outcome = [f"→ {part['name']}" for part in parts]


def copy_grounds(journal: Journal, whole: Function, part: Function) -> None:
    evidence = whole.evidence.filter(is_detached=False)
    journal.create_all([copy_of(each, part) for each in evidence])
    if not part.uses.exists():
        writes = part.kind == Kind.EI
        journal.create_all(
            [
                Use(transaction=part, file_id=use.file_id, writes=use.writes and writes)
                for use in whole.uses.all()
            ]
        )
    follow_evidence(journal, [part])


def function_named(
    journal: Journal, row: Row, origin: Origin, *, position: int | None = None
) -> Function:
    """The project's function of exactly this name, made if there is none.

    A name that is only like another is a new function: the person knows better than a stem.
    """
    if not name_key(row.get("name", "")) or not row.get("kind"):
        raise Refused(_("A new function needs a name and a type."))
    modules = row.get("modules", ())
    columns = name_columns(row["name"], row["kind"], modules)
    if Kind(row["kind"]).is_data:
        require_open(journal)
        return file_named(journal, row, origin)
    transactions = journal.project.functions.transactions()
    if known := transactions.filter(stem=columns["stem"], key=columns["key"]).first():
        return known
    function = Function(
        project=journal.project,
        kind=row["kind"],
        module=module_text(modules),
        position=last_position(journal.project) if position is None else position,
        origin=origin,
        **columns,
    )
    return journal.create(function)


def file_named(journal: Journal, row: Row, origin: Origin) -> Function:
    name = name_for(journal.project, row["name"])
    if (merged := name.came_from) and merged.key == name.key:
        return merged
    is_new = name.file_id is None and not name.mentions.exists()
    file = file_of_its_own(journal, name, origin, kind=row["kind"])
    if is_new and origin == Origin.EXPERT:
        journal.update([name], is_added=True)
    return file
