"""Reads the blocks of a worksheet from the top, carrying headings and modules down."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from counting.functions import Function, Kind
from counting.sheets.blocks import SheetBlock, Worksheet
from counting.sheets.layout import SheetLayout, find_layout
from counting.sheets.lines import LineType, SheetLine, classified_lines
from counting.sheets.marks import Cells
from counting.sheets.options import SheetOptions
from counting.sheets.rows import FunctionRow
from counting.sheets.terms import COMPLEXITIES, heading_kind, is_blank, is_number, kind_of, role_of
from extraction.formats.tables.sheets import filled_down
from extraction.messages import InputError
from extraction.messages import gettext as _


class ListLikeness(IntEnum):
    """How much a block looks like a list of functions. Only the best in a file are counted."""

    NONE = 0
    UNTITLED = 1
    """It has types, but little else of a list: a legend may look so."""
    NUMBERS = 2
    NAMES = 3


class CountedRow(NamedTuple):
    function: Function
    quantity: int


@dataclass
class FunctionList:
    """What one block holds."""

    block: SheetBlock
    layout: SheetLayout
    lines: list[SheetLine]
    has_names: bool
    """False if it only says how many functions of each type there are."""
    entries: list[CountedRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    has_types: bool = False

    @cached_property
    def likeness(self) -> ListLikeness:
        if not self.has_types:
            return ListLikeness.NONE
        if not self.has_names:
            return ListLikeness.NUMBERS
        functions = [line for line in self.lines if line.type is LineType.FUNCTION]
        titles = chain.from_iterable(column.titles for column in self.layout.columns if column.role)
        is_titled = self.layout.marked or any(map(role_of, titles))
        typed_or_sized = sum(bool(line.kind or line.is_sized) for line in functions)
        has_functions = self.entries or "name" in self.layout.by_role
        if is_titled and has_functions and 2 * typed_or_sized > len(functions):
            return ListLikeness.NAMES
        return ListLikeness.UNTITLED


class ListReader:
    def __init__(self, sheet: Worksheet, options: SheetOptions, *, names_sheet: bool) -> None:
        self.sheet = sheet
        self.options = options
        self.names_sheet = names_sheet
        self.headings = [_lone_text(row.cells) for row in sheet.above[-2:]]
        """Those since the last function. They may belong to the next block."""
        self.kind: Kind | None = None
        self.group = ""
        self.modules: list[str] = []

    def place(self, number: int) -> str:
        place = _("Row %(row)s") % {"row": number}
        return f"{self.sheet.name}: {place}" if self.names_sheet else place

    def lists(self) -> Iterator[FunctionList]:
        titles = None
        for block in self.sheet.blocks:
            layout = find_layout(block, self.options.columns)
            lines = classified_lines(block.rows, layout)
            found = FunctionList(block, layout, lines, _has_names(layout, lines))
            # A header is often repeated for each printed page.
            if titles != [column.title for column in layout.columns] or any(self.headings):
                self._start(found)
            titles = [column.title for column in layout.columns]
            self._read(found)
            yield found

    def _start(self, found: FunctionList) -> None:
        headings = list(filter(None, self.headings))
        announced = map(heading_kind, [*reversed(headings), self.sheet.name])
        self.kind = found.layout.kind or next(filter(None, announced), None)
        self.group = ""
        if not found.has_names:
            self.group = found.layout.group or next(reversed(headings), "")
        self.modules = [""] * len(found.layout.by_role.get("module", ()))
        self.headings = []

    def _read(self, found: FunctionList) -> None:
        is_below_total = False
        # A type from outside the list does not fill a gap in its own column of types.
        if any(line.kind for line in found.lines if line.type is LineType.FUNCTION):
            self.kind = None
        for line in found.lines:
            place = self.place(line.row.number)
            if line.type is LineType.TOTAL:
                is_below_total = bool(found.entries)
            elif line.type is LineType.EXAMPLE:
                message = _("%(place)s looks like an example, so it was not counted.")
                found.warnings.append(message % {"place": place})
            elif line.type is LineType.HEADING:
                self._read_heading(found, line, is_below_total=is_below_total)
            elif line.type is LineType.FUNCTION:
                self._read_functions(found, line, place)
        self._warn_of_guesses(found)

    def _warn_of_guesses(self, found: FunctionList) -> None:
        continued = [self.place(line.row.number) for line in found.lines if line.continues_type]
        if continued:
            message = _("These rows have no type, and were given the one above them: %(places)s.")
            found.warnings.append(message % {"places": _first_few(continued)})
        if renamed := [self.place(line.row.number) for line in found.lines if line.continues_name]:
            message = _("These rows have no name, and were given the one above them: %(places)s.")
            found.warnings.append(message % {"places": _first_few(renamed)})
        found.warnings += _unread_columns(found)

    def _read_heading(self, found: FunctionList, line: SheetLine, *, is_below_total: bool) -> None:
        text = line.name or line.label
        self.headings.append(text)
        if kind := heading_kind(text):
            self.kind = kind
            return
        self.group = text
        if "module" in line.cells:
            self._fill_modules(found, line)
        if line.name and not is_below_total:
            message = _(
                "%(place)s holds only “%(name)s”, so it was taken for a heading and not counted."
            )
            details = {"place": self.place(line.row.number), "name": text[:80]}
            found.warnings.append(message % details)

    def _fill_modules(self, found: FunctionList, line: SheetLine) -> None:
        columns = found.layout.by_role.get("module", ())
        self.modules = filled_down([column.cell(line.row) for column in columns], self.modules)

    def _read_functions(self, found: FunctionList, line: SheetLine, place: str) -> None:
        self.headings = []
        self._fill_modules(found, line)
        modules = tuple(module for module in self.modules if not is_blank(module))
        outer = line.cells.get("package") or self.group
        if outer and not modules:
            modules = (outer,)
        for cells in line.variants:
            if self.kind:
                cells.setdefault("kind", self.kind.value)
            if not found.has_names and (line.holds_weights or not _counts_something(cells)):
                continue
            found.has_types |= bool(kind_of(cells.get("kind", "")))
            row = FunctionRow(cells, place)
            try:
                function = row.function(_name(found, cells, modules), modules)
                entry = CountedRow(function, row.quantity())
            except InputError as error:
                found.errors.append(str(error))
                return
            if not found.has_names or line.continues_name or _shares_name(cells, line):
                entry = entry._replace(function=_named_by_type(function))
            found.entries.append(entry)


def _lone_text(cells: list[str]) -> str:
    texts = [cell for cell in cells if cell and not is_number(cell)]
    return texts[0] if len(texts) == 1 else ""


def _has_names(layout: SheetLayout, lines: list[SheetLine]) -> bool:
    functions = [line for line in lines if line.type is LineType.FUNCTION]
    if "name" in layout.by_role or any(line.name for line in functions):
        return True
    variants = chain.from_iterable(line.variants for line in functions)
    if any("quantity" in cells for cells in variants):
        return False
    # A legend describes each type once.
    kinds = Counter(line.kind for line in functions if line.kind)
    is_legend = len(kinds) > 3 and max(kinds.values()) == 1
    return not is_legend and bool(layout.by_role.keys() & {"description", "module"})


def _counts_something(cells: Cells) -> bool:
    """Tells a row that has no name from one in a table of weights."""
    if not is_number(cells.get("dets", "0")):
        return False
    return bool(cells.keys() & {"quantity", "tick", "dets"})


def _name(found: FunctionList, cells: Cells, modules: tuple[str, ...]) -> str:
    if not found.has_names:
        return modules[-1] if modules else _("Function")
    if name := cells.get("name") or cells.get("description"):
        return name
    if "name" not in found.layout.by_role:
        return modules[-1] if modules else ""
    return ""


def _shares_name(cells: Cells, line: SheetLine) -> bool:
    if len(line.variants) == 1:
        return False
    names = [other.get("name") for other in line.variants[:20]]
    return names.count(cells.get("name")) > 1


def _named_by_type(function: Function) -> Function:
    return replace(function, name=f"{function.name} {function.kind}")


def _first_few(texts: list[str]) -> str:
    return ", ".join(texts[:10]) + ("…" if len(texts) > 10 else "")


def _unread_columns(found: FunctionList) -> Iterator[str]:
    """Tells of columns that may matter, but whose titles are not known."""
    columns = found.layout.columns
    unknown = [
        column
        for column in columns[1:]
        if not column.role and not column.marks and not any(map(role_of, column.titles))
    ]
    if numbers := [each.title or each.letter for each in unknown if each.mostly(is_number)]:
        message = _("These columns hold numbers that were not read: %(columns)s.")
        yield message % {"columns": _first_few(numbers)}
    levels = [each.title or each.letter for each in unknown if each.mostly(COMPLEXITIES.find)]
    filled = {column.role for column in columns if column.sample}
    if levels and filled.isdisjoint({"complexity", "reuse", "dets"}):
        message = _("These columns may give complexity or reuse, but were not read: %(columns)s.")
        yield message % {"columns": _first_few(levels)}
