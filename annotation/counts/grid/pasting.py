"""Turns the clipboard's text into rows for `functions/pastes`. It stores nothing."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.counts.grid.columns import GridColumn, grid_columns
from annotation.counts.terms import rules_of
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

# New values for a function, by the names that the API has for its fields.
Changes = dict[str, Any]
# What a blank cell makes of each. In any other column it changes nothing.
CLEARED: Changes = {"modules": [], "dets": None, "refs": None, "complexity": ""}
TAKEN_AS_READ = ("name", "kind", "description", "dets", "refs", "complexity", "owner", "remarks")
SIZING_FIELDS = ("change", "dets", "refs", "complexity")
MOST_REPEATS_NAMED = 10


class Paste(NamedTuple):
    """What the clipboard's text means to the grid."""

    rows: list[Changes]
    is_list: bool = False
    """They are whole functions, to be added. Otherwise they go over the cells."""
    size: Fraction | None = None
    known: int = 0
    """How many of them the count has already."""
    warnings: Sequence[str] = ()


def read_paste(expert: User, project: Project, *, text: str, column: str = "") -> Paste:
    """Reads cells that go over the grid's from `column` on, or else a list of functions to add.

    Text that has a header is such a list wherever it is pasted.
    """
    require_role(expert, project, Role.EXPERT)
    rows = pasted.pasted_rows(text)
    if len(rows) > MOST_CHOSEN:
        raise Refused(_("Paste at most %(limit)s rows at a time.") % {"limit": f"{MOST_CHOSEN:,}"})
    rules = rules_of(project)
    if column and not pasted.has_header(rows):
        columns = columns_from(column, rules)
        return Paste([changes_in_cells(row, columns) for row in rows])

    filled_rows = [row for row in rows if any(row.cells)]
    if filled_rows and all(map(starts_like_a_grid_row, filled_rows)):
        columns = grid_columns(rules)
        changes = [without_blanks(changes_in_cells(row, columns)) for row in filled_rows]
        return as_new_functions(project, rules, changes)

    sheet = pasted.read_list(rows, levels="reuse" if rules.takes_cost else "complexity")
    if sheet.errors:
        raise Refused(sheet.errors[0])
    if not sheet.has_names:
        raise Refused(_("A new function needs a name and a type."))
    changes = [changes_in_sheet(function, sheet) for function in sheet.functions]
    return as_new_functions(project, rules, changes, sheet_warnings(sheet, rules))


def columns_from(field: str, rules: RuleSet) -> list[GridColumn]:
    """The column of this field, and those to its right."""
    columns = grid_columns(rules)
    fields = [column.field for column in columns]
    if field not in fields:
        raise Refused(_("The rule set has changed. Load the page again."))
    return columns[fields.index(field) :]


def changes_in_cells(row: SheetRow, columns: Sequence[GridColumn]) -> Changes:
    """Reads each cell as a value of the column that it goes over."""
    roles = [column.field if column.is_editable else "" for column in columns]
    changes: Changes = {}
    for field, value in pasted.read_cells(row, roles).items():
        if value is None:
            if field in CLEARED:
                changes[field] = CLEARED[field]
        elif field == "modules":
            changes[field] = split_paths([str(value)])
        else:
            changes[field] = value
    return changes


def split_paths(modules: Sequence[str]) -> list[str]:
    """Gives single modules, from cells that may each hold a path such as "Sales > Orders"."""
    names = []
    for path in modules:
        names += path.split(PATH_SEPARATOR)
    return names


def starts_like_a_grid_row(row: SheetRow) -> bool:
    """Whether it starts with a name, a type and a module. The module may be missing."""
    name, kind, module = [*row.cells, "", ""][:3]
    if not name or is_number(name) or not kind_of(kind):
        return False
    return not (is_number(module) or CHANGES.find(module) or REUSES.find(module))


def without_blanks(changes: Changes) -> Changes:
    return {field: value for field, value in changes.items() if value not in (None, "", [])}


def changes_in_sheet(function: Function, sheet: CountSheet) -> Changes:
    """Gives only what the sheet says: the count may have the function, and know more of it."""
    changes = {field: getattr(function, field) for field in TAKEN_AS_READ}
    changes["modules"] = split_paths(function.modules)
    roles = {column.role for column in sheet.how.columns}
    if "change" in roles or function.change is not Change.ADDED:
        changes["change"] = function.change
    if "reuse" in roles or function.reuse is not Reuse.LOW:
        changes["reuse"] = function.reuse
    return without_blanks(changes)


def sheet_warnings(sheet: CountSheet, rules: RuleSet) -> list[str]:
    warnings = [*sheet.differences(rules.id), *sheet.warnings]
    if rules.takes_cost and any(function.reuse_factor for function in sheet.functions):
        warnings.append(_("The sheet's own reuse factors become the nearest level of reuse."))
    return warnings


class FunctionKey(NamedTuple):
    """Rows that agree in these columns are one function."""

    stem: str
    key: str


def as_new_functions(
    project: Project, rules: RuleSet, rows: Sequence[Changes], warnings: Sequence[str] = ()
) -> Paste:
    """Drops the rows that repeat an earlier one, and sizes the rest."""
    distinct: dict[FunctionKey, Changes] = {}
    repeated = []
    for row in rows:
        columns = name_columns(row["name"], row["kind"], row.get("modules", ()))
        key = FunctionKey(columns["stem"], columns["key"])
        if key in distinct:
            repeated.append(row["name"])
        else:
            distinct[key] = row
    if repeated:
        message = _("These are listed more than once, and are counted once: %(names)s.")
        warnings = [*warnings, message % {"names": ", ".join(repeated[:MOST_REPEATS_NAMED])}]
    return Paste(
        list(distinct.values()),
        is_list=True,
        size=unadjusted_size(distinct.values(), rules),
        known=number_known(project, set(distinct)),
        warnings=warnings,
    )


def unadjusted_size(rows: Iterable[Changes], rules: RuleSet) -> Fraction:
    functions = []
    for row in rows:
        sizing = {field: row[field] for field in SIZING_FIELDS if field in row}
        functions.append(Function(row["name"], row["kind"], **sizing))
    return total(Count(rules.id, tuple(functions))).unadjusted


def number_known(project: Project, keys: set[FunctionKey]) -> int:
    """How many of these functions the count has already."""
    counted = project.functions.counted()
    stored: set[tuple[str, str]] = set()
    for stems in batches(key.stem for key in keys):
        stored.update(counted.with_stems(stems).values_list("stem", "key"))
    return len(stored & keys)
