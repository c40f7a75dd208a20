"""Works out what each column of a block holds, from its title and from its cells."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from counting.functions import Kind
from counting.sheets.blocks import SheetBlock
from counting.sheets.terms import (
    CHANGES,
    COMPLEXITIES,
    REUSES,
    SUMS,
    heading_kind,
    is_blank,
    is_number,
    kind_of,
    kinds_named_in,
    role_of,
)
from counting.sheets.vocabulary import COLUMNS, ELEMENTS, MODULES
from extraction.formats.headers import header_key
from extraction.formats.tables.sheets import SheetRow

_SAMPLE_ROWS = 300
_MOSTLY = 0.6
_REPEATABLE = ("module", *ELEMENTS)
"""Roles that several columns can share."""


@dataclass(slots=True)
class SheetColumn:
    """One column of a block. Its role says what it holds, and is a key of COLUMNS or "module"."""

    index: int
    letter: str
    titles: list[str]
    """From each line of the header that has one for it."""
    sample: list[str]
    """Some of its cells that are filled."""
    role: str | None = None
    marks: dict[str, str] = field(default_factory=dict)
    """What a tick or a number in it says, such as {"kind": "ILF", "complexity": "Low"}."""

    @property
    def title(self) -> str:
        return " ".join(" ".join(self.titles).split())

    @property
    def label(self) -> str:
        """What a message calls it."""
        return self.title or self.letter

    def cell(self, row: SheetRow) -> str:
        return row.cells[self.index] if self.index < len(row.cells) else ""

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Says whether most of its cells pass a test."""
        return self.count(test) > _MOSTLY * len(self.sample)

    def count(self, test: Callable[[str], object]) -> int:
        return sum(1 for cell in self.sample if test(cell))

    def is_called(self, name: str) -> bool:
        key = header_key(name)
        return bool(key) and key in map(header_key, [self.title, *self.titles])


class SheetLayout(NamedTuple):
    """What the columns of one block hold."""

    columns: list[SheetColumn]
    by_role: dict[str, list[SheetColumn]]
    marked: list[SheetColumn]
    kind: Kind | None
    """The type that the header gives to the whole block."""
    group: str
    """The use case that the header names, in place of the title over the types."""

    def cells(self, row: SheetRow) -> dict[str, str]:
        """Gives the row's filled cells by role. Of a count and a list of names, the count."""
        cells: dict[str, str] = {}
        for role, columns in self.by_role.items():
            for column in columns:
                cell = column.cell(row)
                has_count = role in cells and is_number(cells[role])
                if not has_count and not is_blank(cell):
                    cells[role] = cell
        return cells

    def is_left_of(self, role: str, other: str) -> bool:
        if role not in self.by_role or other not in self.by_role:
            return False
        return self.by_role[role][0].index < self.by_role[other][0].index


def find_layout(block: SheetBlock, chosen: Mapping[str, str]) -> SheetLayout:
    """Gives each column of a block its role. `chosen` has the columns that a person named."""
    columns = _columns(block)
    for column in columns:
        _read_title(column)
    settled = _apply_choices(columns, chosen)
    free = [column for column in columns if column.role not in settled]
    if "kind" not in settled:
        _find_types(free)
    _settle_marks(columns)
    for column in free:
        if column.role == "complexity" and column.mostly(is_number):
            column.role = None
    if "name" not in settled:
        _find_names(free, columns)
    _drop_repeats(columns)
    return _layout_of(columns)


def _layout_of(columns: list[SheetColumn]) -> SheetLayout:
    by_role: dict[str, list[SheetColumn]] = {}
    for column in columns:
        if column.role:
            by_role.setdefault(column.role, []).append(column)
    kinds = {heading_kind(column.title) for column in columns} - {None}
    title_of_types = by_role["kind"][0].title if "kind" in by_role else ""
    return SheetLayout(
        columns,
        by_role,
        marked=[column for column in columns if column.marks],
        kind=kinds.pop() if len(kinds) == 1 else None,
        group=title_of_types if role_of(title_of_types) in (None, *MODULES) else "",
    )


def _columns(block: SheetBlock) -> list[SheetColumn]:
    sample = [row for row in block.rows[:_SAMPLE_ROWS] if _shows_columns(row, block)]
    width = max((len(row.cells) for row in block.header + sample), default=0)
    lines = [row.cells + [""] * (width - len(row.cells)) for row in block.header]
    _spread_merged_titles(lines)
    columns = []
    for index in range(width):
        titles = list(dict.fromkeys(line[index] for line in lines if line[index]))
        column = SheetColumn(index, xl_col_to_name(block.margin + index), titles, [])
        column.sample = [cell for cell in map(column.cell, sample) if not is_blank(cell)]
        if titles or column.sample:
            columns.append(column)
    return columns


def _shows_columns(row: SheetRow, block: SheetBlock) -> bool:
    """Says whether a row shows what the columns hold. Headings and totals do not."""
    filled = list(filter(None, row.cells))
    if len(filled) == 1:
        return not block.header and not heading_kind(filled[0])
    return not SUMS.find(filled[0]) or any(map(kind_of, filled))


def _spread_merged_titles(lines: list[list[str]]) -> None:
    """Copies a merged title, which is stored only in its first column, into the others."""
    for depth, line in enumerate(lines[:-1]):
        below = lines[depth + 1]
        for index in range(1, len(line)):
            if not line[index] and below[index] and below[index - 1]:
                line[index] = line[index - 1]


def _read_title(column: SheetColumn) -> None:
    """Gives a column the role or the marks that its titles suggest."""
    if not column.titles:
        return
    *upper, lowest = column.titles
    above = role_of(upper[-1]) if upper else None
    role = role_of(column.title) or role_of(lowest)
    # Under "DET", a column called "Name" or "Number" lists or counts DETs.
    if above in ELEMENTS and role in (None, "name", "description", "quantity", "number"):
        role = above
    if not role or role == "quantity":
        column.marks = _marks(column.titles)
    if not column.marks:
        role = role or above
        column.role = "module" if role in MODULES else role


def _marks(titles: list[str]) -> dict[str, str]:
    """Says what a tick under these titles means: under "ILF" and "Low", a low ILF."""
    roles = set(map(role_of, titles))
    marks = {}
    for title in titles:
        if kind := kind_of(title):
            marks["kind"] = kind.value
        elif "reuse" in roles and REUSES.find(title):
            marks["reuse"] = title
        elif COMPLEXITIES.find(title) and "weight" not in roles:
            marks["complexity"] = title
        elif CHANGES.find(title):
            marks["change"] = title
    return marks


def _apply_choices(columns: list[SheetColumn], chosen: Mapping[str, str]) -> set[str]:
    """Gives roles to the columns that a person chose, and returns the roles that are settled."""
    settled = set()
    for role, name in chosen.items():
        found = [column for column in columns if column.is_called(name)]
        found = found or [column for column in columns if column.letter == name.upper()]
        if name and not found:
            continue
        settled.add(role)
        for column in columns:
            if column.role == role:
                column.role = None
        if found:
            found[0].role = role
            found[0].marks = {}
    return settled


def _find_types(columns: list[SheetColumn]) -> None:
    """Gives the role "kind" to the column that holds most types, whatever its title."""
    titled = [column for column in columns if column.role == "kind"]
    candidates = titled + [column for column in columns if column.mostly(kind_of)]
    if not candidates:
        return
    best = max(candidates, key=lambda column: column.count(kind_of))
    for column in titled:
        column.role = None
    ticked_by_type = [column for column in columns if "kind" in column.marks]
    if len(ticked_by_type) < 2 or any(map(kind_of, best.sample)):
        best.role = "kind"
        best.marks = {}


def _settle_marks(columns: list[SheetColumn]) -> None:
    """Keeps marks only in the first of each full set of tick columns.

    One column alone is no set, and a second set holds what is worked out from the first.
    """
    has_types = any(column.role == "kind" for column in columns)
    seen = []
    for column in columns:
        if column.marks in seen or (has_types and "kind" in column.marks):
            column.marks = {}
        seen.append(column.marks)
    set_sizes = Counter(frozenset(column.marks) for column in columns)
    for column in columns:
        if set_sizes[frozenset(column.marks)] == 1:
            column.marks = {}


def _find_names(free: list[SheetColumn], columns: list[SheetColumn]) -> None:
    """Chooses the column of names: one with a known title, then the one that varies most."""
    candidates = []
    for column in free:
        is_text = not column.mostly(is_number) and not column.mostly(kind_of)
        # 功能点 is the title of names as often as of points.
        is_titled = column.role == "name" or (column.role == "points" and column.mostly(_is_words))
        if is_titled or _heads_its_functions(column):
            column.role = None
            if is_text:
                candidates.append(column)
    if not any(column.sample for column in candidates):
        type_columns = [column for column in columns if column.role == "kind"]
        typed_rows = max((len(column.sample) for column in type_columns), default=0)
        untitled = [column for column in free if _could_be_names(column, typed_rows)]
        candidates = untitled or candidates
    if candidates:
        max(candidates, key=_fitness_for_names).role = "name"


def _heads_its_functions(column: SheetColumn) -> bool:
    """Says whether the title is a type, with the names of that type's functions below it."""
    if column.role or column.marks or not column.titles:
        return False
    title = column.titles[-1]
    return bool(kind_of(title) and kinds_named_in(title)) and column.mostly(_is_words)


def _is_words(cell: str) -> bool:
    return not cell.startswith(("=", "#")) and sum(map(str.isalpha, cell)) > 1


def _could_be_names(column: SheetColumn, typed_rows: int) -> bool:
    """Says whether a column with no role has different words in most rows."""
    if column.role or column.marks or not column.mostly(_is_words):
        return False
    if any(map(kind_of, column.sample)) or column.mostly(COMPLEXITIES.find):
        return False
    return len(set(column.sample)) > _MOSTLY * max(typed_rows, len(column.sample))


def _has_title_of(column: SheetColumn, role: str | None) -> bool:
    """Says whether the column has the very title that DEX writes for this role."""
    if role not in COLUMNS:
        return False
    return column.is_called(COLUMNS[role].en) or column.is_called(COLUMNS[role].zh)


def _fitness_for_names(column: SheetColumn) -> tuple[bool, bool, int]:
    has_our_title = _has_title_of(column, "name") and bool(column.sample)
    return has_our_title, _heads_its_functions(column), len(set(column.sample))


def _drop_repeats(columns: list[SheetColumn]) -> None:
    """Keeps one column for each role: a filled one, then one with DEX's title, then the first."""

    def preference(column: SheetColumn) -> tuple[bool, bool]:
        return not column.sample, not _has_title_of(column, column.role)

    taken = set()
    for column in sorted(columns, key=preference):
        if column.role in taken and column.role not in _REPEATABLE:
            column.role = None
        taken.add(column.role)
