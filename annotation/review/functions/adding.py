"""An expert adds functions: one at a time, pasted from a sheet, or by splitting another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.citing import cite, current_passage
from annotation.review.functions.editing import change_each, change_functions
from annotation.review.functions.grounds import give_grounds
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_although_judged, confirm_if_open
from annotation.review.functions.making import find_or_make_function, find_or_make_functions
from annotation.review.functions.merging import copy_of
from annotation.review.functions.models import Function, Support, Use, Verdict
from annotation.review.functions.sections import module_of, position_of
from annotation.review.functions.steps import chosen_functions, undoable
from annotation.review.functions.support import follow_evidence
from counting.functions import Kind
from extraction.text import name_key

Row = Mapping[str, Any]
# To look for the evidence of a longer paste would hold the lock too long.
MOST_GROUNDED = 100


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
    function = find_or_make_function(journal, row, position=position)
    if function.verdict == Verdict.CONFIRMED and function.is_counted:
        raise Refused(_("The count already has “%(name)s”.") % {"name": function.name})
    confirm_although_judged(journal, function, anyway=anyway)
    if "uses" not in row:
        give_grounds(journal, [function], with_evidence=passage is None)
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
    by_id = [row for row in rows if row.get("function")]
    by_name = [row for row in rows if not row.get("function")]
    chosen = {each.pk: each for each in chosen_functions(journal, [r["function"] for r in by_id])}
    named = [chosen.setdefault(each.pk, each) for each in find_or_make_functions(journal, by_name)]
    journal.subjects += [function.name for function in named]
    for function in named:
        if function.verdict or function.support == Support.OUT_OF_SCOPE:
            confirm_although_judged(journal, function, anyway=anyway)
    if len(named) <= MOST_GROUNDED:
        pairs = zip(named, by_name, strict=True)
        give_grounds(journal, [function for function, row in pairs if "uses" not in row])
    confirm_if_open(journal, list(dict.fromkeys(named)))

    changes: dict[Function, dict[str, Any]] = defaultdict(dict)
    functions = [*(chosen[row["function"]] for row in by_id), *named]
    for function, row in zip(functions, [*by_id, *by_name], strict=True):
        changes[function].update(row)
    change_each(journal, list(changes.items()))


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
        made = find_or_make_function(journal, row, position=whole.position)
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
