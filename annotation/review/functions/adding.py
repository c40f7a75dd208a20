"""An expert adds functions: one at a time, pasted from a sheet, or by splitting another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.citing import cite, current_passage
from annotation.review.functions.editing import change_each, change_functions, require_same_family
from annotation.review.functions.grounds import give_grounds
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_although_judged, confirm_if_open
from annotation.review.functions.making import find_or_make_function, find_or_make_functions
from annotation.review.functions.merging import copy_of
from annotation.review.functions.models import BEST_EVIDENCE_FIRST, Function, Support, Use, Verdict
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
    rows_with_id = [row for row in rows if row.get("function")]
    named_rows = [row for row in rows if not row.get("function")]
    chosen = chosen_functions(journal, [row["function"] for row in rows_with_id])
    # Each function must be one object, however many rows name it.
    by_id = {function.pk: function for function in chosen}
    named = []
    for function in find_or_make_functions(journal, named_rows):
        named.append(by_id.setdefault(function.pk, function))
    confirm_pasted(journal, named, named_rows, anyway=anyway)

    changes: dict[Function, dict[str, Any]] = defaultdict(dict)
    for row in rows_with_id:
        changes[by_id[row["function"]]].update(row)
    for function, row in zip(named, named_rows, strict=True):
        changes[function].update(row)
    change_each(journal, list(changes.items()))


def confirm_pasted(
    journal: Journal, functions: Sequence[Function], rows: Sequence[Row], *, anyway: bool
) -> None:
    """Confirms the functions that these pasted rows name, and looks for their grounds."""
    journal.subjects += [function.name for function in functions]
    for function in functions:
        if function.verdict or function.support == Support.OUT_OF_SCOPE:
            confirm_although_judged(journal, function, anyway=anyway)
    if len(functions) <= MOST_GROUNDED:
        pairs = zip(functions, rows, strict=True)
        give_grounds(journal, [function for function, row in pairs if "uses" not in row])
    confirm_if_open(journal, list(dict.fromkeys(functions)))


@undoable(Action.SPLIT, Role.EXPERT)
def split(journal: Journal, *, function: int, parts: Sequence[Row], anyway: bool = False) -> None:
    """Makes several confirmed functions of one. The first of the `parts` is the row itself.

    The others stand in its module. A transaction's parts start with its evidence and its uses.
    """
    (whole,) = chosen_functions(journal, [function])
    keys = {name_key(part["name"]) for part in parts}
    if len(parts) < 2 or len(keys) < len(parts):
        raise Refused(_("Give two or more different names."))
    confirm_although_judged(journal, whole, anyway=anyway)
    change_functions(journal, [whole], parts[0])
    for part in parts[1:]:
        row = {"kind": whole.kind, "modules": list(whole.modules), **part}
        require_same_family(whole, row["kind"])
        made = find_or_make_function(journal, row, position=whole.position)
        confirm_although_judged(journal, made, anyway=anyway)
        change_functions(journal, [made], part)
        if not made.is_file and not made.evidence.exists():
            copy_grounds(journal, whole, made)
    journal.outcome = [f"→ {part['name']}" for part in parts]


def copy_grounds(journal: Journal, whole: Function, part: Function) -> None:
    """Gives a part of a split transaction the whole's evidence, and its uses if it has none."""
    cited = whole.evidence.filter(is_detached=False).order_by(*BEST_EVIDENCE_FIRST)
    journal.create_all([copy_of(evidence, part) for evidence in cited])
    if not part.uses.exists():
        may_write = part.kind == Kind.EI
        uses = [
            Use(transaction=part, file_id=use.file_id, writes=use.writes and may_write)
            for use in whole.uses.all()
        ]
        journal.create_all(uses)
    follow_evidence(journal, [part])
