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

_LONGEST_QUOTATION = 80
_MOST_LISTED = 10
_MOST_VARIANTS_COMPARED = 20


class ListLikeness(IntEnum):
    """How much a block looks like a list of functions. Only the best in a file are counted."""

    NONE = 0
    UNTITLED = 1
    """It has types, but little else of a list: a legend may look so."""
    NUMBERS = 2
    """It says how many functions of each type there are."""
    NAMES = 3
    """It names each function."""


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
        functions = _function_lines(self.lines)
        typed_or_sized = [line for line in functions if line.kind or line.is_sized]
        is_mostly_filled = len(typed_or_sized) > len(functions) / 2
        has_functions = self.entries or "name" in self.layout.by_role
        if _has_known_titles(self.layout) and has_functions and is_mostly_filled:
            return ListLikeness.NAMES
        return ListLikeness.UNTITLED


class ListReader:
    """Reads one worksheet. It keeps the type, group and modules that apply to the next row."""

    def __init__(self, sheet: Worksheet, options: SheetOptions, *, with_sheet_name: bool) -> None:
        self.sheet = sheet
        self.options = options
        self.with_sheet_name = with_sheet_name
        self.headings = [_lone_text(row.cells) for row in sheet.above[-2:]]
        """Those since the last function. They may belong to the next block."""
        self.kind: Kind | None = None
        self.group = ""
        self.modules: list[str] = []

    def place(self, number: int) -> str:
        place = _("Row %(row)s") % {"row": number}
        return f"{self.sheet.name}: {place}" if self.with_sheet_name else place

    def lists(self) -> Iterator[FunctionList]:
        last_titles = None
        for block in self.sheet.blocks:
            layout = find_layout(block, self.options.columns)
            lines = classified_lines(block.rows, layout)
            listing = FunctionList(block, layout, lines, _has_names(layout, lines))
            titles = [column.title for column in layout.columns]
            # A header that is only repeated for a printed page starts nothing new.
            if titles != last_titles or any(self.headings):
                self._start(listing)
            last_titles = titles
            self._read(listing)
            yield listing

    def _start(self, listing: FunctionList) -> None:
        """Starts a new list, with the type and the group that its header or headings announce."""
        nearest_first = [heading for heading in reversed(self.headings) if heading]
        announced = filter(None, map(heading_kind, [*nearest_first, self.sheet.name]))
        self.kind = listing.layout.kind or next(announced, None)
        self.group = ""
        if not listing.has_names:
            self.group = listing.layout.group or next(iter(nearest_first), "")
        self.modules = [""] * len(listing.layout.by_role.get("module", ()))
        self.headings = []

    def _read(self, listing: FunctionList) -> None:
        is_below_total = False
        # A type from outside the list does not fill a gap in its own column of types.
        if any(line.kind for line in _function_lines(listing.lines)):
            self.kind = None
        for line in listing.lines:
            place = self.place(line.row.number)
            if line.type is LineType.TOTAL:
                is_below_total = bool(listing.entries)
            elif line.type is LineType.EXAMPLE:
                message = _("%(place)s looks like an example, so it was not counted.")
                listing.warnings.append(message % {"place": place})
            elif line.type is LineType.HEADING:
                self._read_heading(listing, line, is_below_total=is_below_total)
            elif line.type is LineType.FUNCTION:
                self._read_functions(listing, line, place)
        self._warn_of_guesses(listing)

    def _warn_of_guesses(self, listing: FunctionList) -> None:
        untyped = [self.place(line.row.number) for line in listing.lines if line.continues_type]
        if untyped:
            message = _("These rows have no type, and were given the one above them: %(places)s.")
            listing.warnings.append(message % {"places": _first_few(untyped)})
        unnamed = [self.place(line.row.number) for line in listing.lines if line.continues_name]
        if unnamed:
            message = _("These rows have no name, and were given the one above them: %(places)s.")
            listing.warnings.append(message % {"places": _first_few(unnamed)})
        listing.warnings += _unread_columns(listing)

    def _read_heading(
        self, listing: FunctionList, line: SheetLine, *, is_below_total: bool
    ) -> None:
        text = line.name or line.label
        self.headings.append(text)
        if kind := heading_kind(text):
            self.kind = kind
            return
        self.group = text
        if "module" in line.cells:
            self._fill_modules(listing, line)
        if line.name and not is_below_total:
            message = _(
                "%(place)s holds only “%(name)s”, so it was taken for a heading and not counted."
            )
            details = {"place": self.place(line.row.number), "name": text[:_LONGEST_QUOTATION]}
            listing.warnings.append(message % details)

    def _fill_modules(self, listing: FunctionList, line: SheetLine) -> None:
        columns = listing.layout.by_role.get("module", ())
        self.modules = filled_down([column.cell(line.row) for column in columns], self.modules)

    def _read_functions(self, listing: FunctionList, line: SheetLine, place: str) -> None:
        self.headings = []
        self._fill_modules(listing, line)
        modules = tuple(module for module in self.modules if not is_blank(module))
        outer = line.cells.get("package") or self.group
        if outer and not modules:
            modules = (outer,)
        for cells in line.variants:
            if self.kind:
                cells.setdefault("kind", self.kind.value)
            if not listing.has_names and (line.holds_weights or not _counts_something(cells)):
                continue
            listing.has_types |= bool(kind_of(cells.get("kind", "")))
            row = FunctionRow(cells, place)
            try:
                function = row.function(_name(listing, cells, modules), modules)
                quantity = row.quantity()
            except InputError as error:
                listing.errors.append(str(error))
                return
            if not listing.has_names or line.continues_name or _shares_name(cells, line):
                function = _named_by_type(function)
            listing.entries.append(CountedRow(function, quantity))


def _function_lines(lines: list[SheetLine]) -> list[SheetLine]:
    return [line for line in lines if line.type is LineType.FUNCTION]


def _has_known_titles(layout: SheetLayout) -> bool:
    titles = chain.from_iterable(column.titles for column in layout.columns if column.role)
    return bool(layout.marked) or any(map(role_of, titles))


def _lone_text(cells: list[str]) -> str:
    texts = [cell for cell in cells if cell and not is_number(cell)]
    return texts[0] if len(texts) == 1 else ""


def _has_names(layout: SheetLayout, lines: list[SheetLine]) -> bool:
    """Says whether a block lists functions one by one, by a name, a description or a module."""
    functions = _function_lines(lines)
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


def _name(listing: FunctionList, cells: Cells, modules: tuple[str, ...]) -> str:
    if not listing.has_names:
        return modules[-1] if modules else _("Function")
    if name := cells.get("name") or cells.get("description"):
        return name
    if "name" not in listing.layout.by_role:
        return modules[-1] if modules else ""
    return ""


def _shares_name(cells: Cells, line: SheetLine) -> bool:
    """Says whether another function in the same row has this one's name."""
    if len(line.variants) == 1:
        return False
    names = [other.get("name") for other in line.variants[:_MOST_VARIANTS_COMPARED]]
    return names.count(cells.get("name")) > 1


def _named_by_type(function: Function) -> Function:
    return replace(function, name=f"{function.name} {function.kind}")


def _first_few(texts: list[str]) -> str:
    listed = ", ".join(texts[:_MOST_LISTED])
    return f"{listed}…" if len(texts) > _MOST_LISTED else listed


def _unread_columns(listing: FunctionList) -> Iterator[str]:
    """Tells of columns that may matter, but whose titles are not known."""
    columns = listing.layout.columns
    unknown = [
        column
        for column in columns[1:]
        if not column.role and not column.marks and not any(map(role_of, column.titles))
    ]
    numbers = [column.label for column in unknown if column.mostly(is_number)]
    if numbers:
        message = _("These columns hold numbers that were not read: %(columns)s.")
        yield message % {"columns": _first_few(numbers)}
    levels = [column.label for column in unknown if column.mostly(COMPLEXITIES.find)]
    filled = {column.role for column in columns if column.sample}
    if levels and filled.isdisjoint({"complexity", "reuse", "dets"}):
        message = _("These columns may give complexity or reuse, but were not read: %(columns)s.")
        yield message % {"columns": _first_few(levels)}
