"""Reads a count sheet by its headers. Weights and totals are worked out again, never taken from the file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from counting.functions import Function
from counting.rulesets import RULE_SETS
from counting.sheets import vocabulary
from counting.sheets.rows import read_function
from counting.sheets.vocabulary import COLUMNS, KINDS, MODULES, Term, closeness, meaning, role_of
from extraction.formats.source import FilePath
from extraction.formats.tables.sheets import Sheet, SheetRow, filled_down, read_sheets
from extraction.messages import InputError
from extraction.messages import gettext as _

MAX_FUNCTIONS = 50_000
_HEADER_DEPTH = 60


@dataclass(frozen=True, slots=True)
class CountSheet:
    functions: tuple[Function, ...]
    rules: str | None  # the rule set that the sheet says it uses
    warnings: tuple[
        str, ...
    ]  # rows that were not counted, though someone may have meant them to be


def read_count_sheet(
    path: FilePath, *, name: str | None = None, sheets: Collection[str] = ()
) -> CountSheet:
    """From xlsx or CSV. `name` is an upload's own file name. A workbook with several lists needs `sheets`."""
    tables = [table for sheet in read_sheets(path, name=name) if (table := _Table.on(sheet))]
    if not tables:
        raise InputError(
            _(
                "No list of functions was found. It needs a header row with “Function name” and “Type” columns."
            )
        )
    filled = [table for table in tables if table.has_functions] or tables[:1]
    known = [table.sheet.name for table in filled]
    if set(sheets) - set(known) or (not sheets and len(filled) > 1):
        message = _("Say which sheets to count. These hold a list of functions: %(sheets)s.")
        raise InputError(message % {"sheets": ", ".join(known)})
    chosen = [table for table in filled if not sheets or table.sheet.name in sheets]
    warnings: list[str] = []
    rows = (
        function
        for table in chosen
        for function in table.functions(warnings, is_named=len(chosen) > 1)
    )
    functions = tuple(islice(rows, MAX_FUNCTIONS + 1))
    if len(functions) > MAX_FUNCTIONS:
        raise InputError(
            _("A count can hold at most %(limit)s functions.") % {"limit": f"{MAX_FUNCTIONS:,}"}
        )
    if not functions:
        raise InputError(_("The list has a header but no functions."))
    return CountSheet(functions, chosen[0].rules, tuple(warnings))


class _Table:
    def __init__(
        self, sheet: Sheet, above: list[SheetRow], header: SheetRow, below: list[SheetRow]
    ) -> None:
        self.sheet, self.header = sheet, header
        self.columns = _columns(header, below)
        self.has_functions = any(meaning(self.cells(row)["kind"], KINDS) for row in below)
        methods = {
            **{id: id for id in RULE_SETS},
            **{name: id for id, name in vocabulary.METHODS.items()},
        }
        self.rules = next(
            (methods[c.strip()] for row in above for c in row.cells if c.strip() in methods), None
        )

    @classmethod
    def on(cls, sheet: Sheet) -> "_Table | None":
        top = list(islice(sheet.rows, 2 * _HEADER_DEPTH))
        for at, row in enumerate(top[:_HEADER_DEPTH]):
            if {"name", "kind"} <= set(map(role_of, row.cells)):
                return cls(sheet, top[:at], row, top[at + 1 :])
        return None

    def cells(self, row: SheetRow) -> dict[str, str]:
        return {
            role: row.cells[at].strip() if at < len(row.cells) else ""
            for role, at in self.columns.items()
        }

    def _is_sum(self, row: SheetRow, term: Term) -> bool:
        label = next(cell for cell in row.cells if cell.strip())
        return self.cells(row)["kind"] in ("", label.strip()) and bool(closeness(term, label))

    def functions(self, warnings: list[str], *, is_named: bool) -> Iterator[Function]:
        rows = [row for row in self.sheet.rows if row.number > self.header.number]
        end = max((row.number for row in rows if self._is_sum(row, vocabulary.TOTAL)), default=None)
        # A total above the first function ends nothing.
        first = next((row.number for row in rows if meaning(self.cells(row)["kind"], KINDS)), 0)
        modules = [""] * len(MODULES)
        for row in rows:
            cells = self.cells(row)
            place = _("Row %(row)s") % {"row": row.number}
            place = f"{self.sheet.name}: {place}" if is_named else place
            kind = meaning(cells["kind"], KINDS)
            if end and first < end < row.number:
                if kind and cells["name"] and not cells["name"].isdigit():
                    warnings.append(
                        _("%(place)s is below the total, so it was not counted.") % {"place": place}
                    )
                continue
            if not kind and (
                role_of(cells["kind"]) == "kind" or self._is_sum(row, vocabulary.SUBTOTAL)
            ):
                continue
            modules = filled_down([cells.get(role, "") for role in MODULES], modules)
            if (
                not cells["kind"]
                and sum(bool(cell.strip()) for cell in row.cells) == 1
                and cells["name"]
            ):
                message = _(
                    "%(place)s holds only “%(name)s”, so it was taken for a heading and not counted."
                )
                warnings.append(message % {"place": place, "name": cells["name"]})
            elif cells["kind"] or cells["name"]:
                yield read_function(cells, modules, place)


def _columns(header: SheetRow, below: list[SheetRow]) -> dict[str, int]:
    """Of two columns for one role, the one with our own spelling wins; for the type, the one that holds types."""
    titles = dict(enumerate(header.cells))
    if below and not any(meaning(cell, KINDS) for cell in below[0].cells):
        second_line = {at: cell for at, cell in enumerate(below[0].cells) if role_of(cell)}
        titles |= second_line if len(second_line) > 1 else {}
    ranks: dict[str, list[tuple[int, int, int]]] = {}
    for at, title in titles.items():
        if role := role_of(title):
            types = sum(
                bool(meaning(row.cells[at], KINDS))
                for row in below
                if role == "kind" and at < len(row.cells)
            )
            ranks.setdefault(role, []).append((-types, -closeness(COLUMNS[role], title), at))
    return {"name": 0, "kind": 0} | {role: min(found)[-1] for role, found in ranks.items()}
