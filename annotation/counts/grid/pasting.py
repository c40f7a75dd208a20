"""Turns the clipboard's text into rows for `functions/pastes`. It stores nothing."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.counts.grid.columns import Column, columns_of
from annotation.counts.grid.rows import rules_of
from annotation.errors import Refused
from annotation.projects.access import require_role
from annotation.projects.models import Project, Role
from annotation.review.functions.serializers import MOST_CHOSEN
from annotation.review.functions.values import name_columns
from counting.counts import Count, total
from counting.functions import Change, Function, Reuse
from counting.rulesets import RuleSet
from counting.sheets import CountSheet, pasted
from counting.sheets.terms import CHANGES, REUSES, is_number, kind_of
from extraction.formats.rows import PATH_SEPARATOR
from extraction.formats.tables.sheets import SheetRow

Changes = dict[str, Any]
# What a blank cell makes of each. In any other column it changes nothing.
CLEARED: Changes = {"modules": [], "dets": None, "refs": None, "complexity": ""}


class Reading(NamedTuple):
    rows: list[Changes]
    is_list: bool = False
    """They are whole functions, to be added. Otherwise they go over the cells."""
    size: Fraction | None = None
    known: int = 0
    """How many of them the count has already."""
    warnings: Sequence[str] = ()


def read_paste(expert: User, project: Project, *, text: str, column: str = "") -> Reading:
    """`column` is the first that the cells go over. With none, or with a header, they are added."""
    require_role(expert, project, Role.EXPERT)
    rows = pasted.pasted_rows(text)
    if len(rows) > MOST_CHOSEN:
        raise Refused(_("Paste at most %(limit)s rows at a time.") % {"limit": f"{MOST_CHOSEN:,}"})
    rules = rules_of(project)
    columns = columns_of(rules)
    if column and not pasted.has_header(rows):
        fields = [each.field for each in columns]
        if column not in fields:
            raise Refused(_("The rule set has changed. Load the page again."))
        return Reading([changes_in(row, columns[fields.index(column) :]) for row in rows])
    if is_laid_out_as_the_grid(rows):
        changes = [changes_in(row, columns) for row in rows if any(row.cells)]
        return as_list(project, rules, [without_blanks(each) for each in changes], [])
    sheet = pasted.read_list(rows, levels="reuse" if rules.takes_cost else "complexity")
    if sheet.errors:
        raise Refused(sheet.errors[0])
    if not sheet.has_names:
        raise Refused(_("A new function needs a name and a type."))
    changes = [changes_of(function, sheet) for function in sheet.functions]
    return as_list(project, rules, changes, warnings_of(sheet, rules))


def changes_in(row: SheetRow, columns: Sequence[Column]) -> Changes:
    roles = [column.field if column.is_editable else "" for column in columns]
    changes: Changes = {}
    for field, value in pasted.read_cells(row, roles).items():
        if value is not None:
            changes[field] = split_path([str(value)]) if field == "modules" else value
        elif field in CLEARED:
            changes[field] = CLEARED[field]
    return changes


def split_path(modules: Sequence[str]) -> list[str]:
    return PATH_SEPARATOR.join(modules).split(PATH_SEPARATOR) if modules else []


def is_laid_out_as_the_grid(rows: Sequence[SheetRow]) -> bool:
    """Says whether each row starts with a name, a type and a module."""
    filled = [[*row.cells, "", ""] for row in rows if any(row.cells)]
    for name, kind, module, *_rest in filled:
        is_module = not (is_number(module) or CHANGES.find(module) or REUSES.find(module))
        if not (name and kind_of(kind) and is_module) or is_number(name):
            return False
    return bool(filled)


def without_blanks(changes: Changes) -> Changes:
    return {field: value for field, value in changes.items() if value not in (None, "", [])}


def changes_of(function: Function, sheet: CountSheet) -> Changes:
    """Only what the sheet says, since the count may have the function, and know more of it."""
    plain = ("name", "kind", "description", "dets", "refs", "complexity", "owner", "remarks")
    changes = {field: getattr(function, field) for field in plain}
    changes["modules"] = split_path(function.modules)
    roles = {column.role for column in sheet.how.columns}
    if "change" in roles or function.change is not Change.ADDED:
        changes["change"] = function.change
    if "reuse" in roles or function.reuse is not Reuse.LOW:
        changes["reuse"] = function.reuse
    return without_blanks(changes)


def warnings_of(sheet: CountSheet, rules: RuleSet) -> list[str]:
    warnings = [*sheet.differences(rules.id), *sheet.warnings]
    if rules.takes_cost and any(function.reuse_factor for function in sheet.functions):
        warnings.append(_("The sheet's own reuse factors become the nearest level of reuse."))
    return warnings


def as_list(project: Project, rules: RuleSet, rows: list[Changes], warnings: list[str]) -> Reading:
    distinct: dict[tuple[str, str], Changes] = {}
    repeated = []
    for row in rows:
        columns = name_columns(row["name"], row["kind"], row.get("modules", ()))
        if distinct.setdefault((columns["stem"], columns["key"]), row) is not row:
            repeated.append(row["name"])
    if repeated:
        message = _("These are listed more than once, and are counted once: %(names)s.")
        warnings.append(message % {"names": ", ".join(repeated[:10])})
    known: set[tuple[str, str]] = set()
    for stems in batches(stem for stem, _key in distinct):
        known.update(project.functions.counted().with_stems(stems).values_list("stem", "key"))
    values = tuple(map(sized, distinct.values()))
    size = total(Count(rules.id, values)).unadjusted
    return Reading(list(distinct.values()), True, size, len(known & distinct.keys()), warnings)


def sized(row: Changes) -> Function:
    sizes = {
        field: row[field] for field in ("change", "dets", "refs", "complexity") if field in row
    }
    return Function(row["name"], row["kind"], **sizes)
