"""Cuts a worksheet into blocks, each a header and the rows under it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from counting.sheets.options import SheetOptions
from counting.sheets.terms import (
    CHANGES,
    COMPLEXITIES,
    is_number,
    kind_of,
    means_before_change,
    role_of,
)
from extraction.formats.headers import header_key
from extraction.formats.reading import storable
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError
from extraction.messages import gettext as _

MAX_FUNCTIONS = 50_000
_MAX_ROWS = 2 * MAX_FUNCTIONS
_SEARCH_DEPTH = 200
_MAX_HEADER_LINES = 3
_LONGEST_ABBREVIATION = len("ILF")


@dataclass(slots=True)
class SheetBlock:
    header: list[SheetRow]
    """Its lines, from the top."""
    rows: list[SheetRow] = field(default_factory=list)
    margin: int = 0
    """How many columns of the worksheet lie to its left."""


class Worksheet(NamedTuple):
    name: str
    above: list[SheetRow]
    """The rows above the first header: all that were looked at, if it has none."""
    blocks: list[SheetBlock]


class _RowTerms(NamedTuple):
    """How many different terms of each sort a row holds. Levels are complexities or changes."""

    roles: int
    kinds: int
    levels: int
    has_number: bool


class _Start(NamedTuple):
    """The row at which a worksheet's first block starts."""

    row_index: int
    is_header: bool


def cut_into_blocks(name: str, rows: Iterable[SheetRow], options: SheetOptions) -> Worksheet:
    """Finds the first header near the top, and starts a new block at each later one."""
    cleaned = map(_cleaned, rows)
    chosen_header = min(options.header_row or 0, _MAX_ROWS)
    top = list(islice(cleaned, max(_SEARCH_DEPTH, chosen_header + 1)))
    start = _first_block(top, options)
    if start is None:
        return Worksheet(name, top, [])
    below = list(islice(chain(top[start.row_index :], cleaned), _MAX_ROWS + 1))
    if len(below) > _MAX_ROWS:
        raise too_many_functions()
    first_header = [below.pop(0)] if start.is_header else []
    blocks: list[SheetBlock] = []
    for block in _one_below_another(first_header, below):
        blocks += _side_by_side(block)
    return Worksheet(name, top[: start.row_index], blocks)


def _one_below_another(first_header: list[SheetRow], rows: list[SheetRow]) -> list[SheetBlock]:
    blocks = [SheetBlock(first_header)]
    for row, following in zip_longest(rows, rows[1:]):
        if _continues_header(blocks[-1], row):
            blocks[-1].header.append(row)
        elif _starts_header(row, following):
            blocks.append(SheetBlock([row]))
        else:
            blocks[-1].rows.append(row)
    return blocks


def too_many_functions() -> InputError:
    message = _("A count can hold at most %(limit)s functions.")
    return InputError(message % {"limit": f"{MAX_FUNCTIONS:,}"})


def _cleaned(row: SheetRow) -> SheetRow:
    whole = "".join(row.cells)
    cells = row.cells if storable(whole) == whole else map(storable, row.cells)
    return SheetRow(row.number, list(map(str.strip, cells)))


def _first_block(top: list[SheetRow], options: SheetOptions) -> _Start | None:
    if options.header_row == 0:
        return _Start(0, is_header=False) if top else None
    if options.header_row:
        numbers = [row.number for row in top]
        if options.header_row not in numbers:
            return None
        return _Start(numbers.index(options.header_row), is_header=True)
    return _first_known_header(top, options) or _first_typed_row(top)


def _first_known_header(top: list[SheetRow], options: SheetOptions) -> _Start | None:
    """Finds the first row with titles that are known, or with one that a person chose."""
    # A choice of one character is a column's letter.
    chosen = {header_key(title) for title in options.columns.values() if len(title) > 1}
    for index, (row, following) in enumerate(zip_longest(top, top[1:])):
        if _starts_header(row, following) or not chosen.isdisjoint(map(header_key, row.cells)):
            return _Start(index, is_header=True)
    return None


def _first_typed_row(top: list[SheetRow]) -> _Start | None:
    """Starts a list where its types do. A row of several cells just above that is its header."""
    for index, row in enumerate(top):
        if _terms_in(row).kinds != 1:
            continue
        if index > 0 and _filled_cells(top[index - 1]) > 1:
            return _Start(index - 1, is_header=True)
        return _Start(index, is_header=False)
    return None


def _filled_cells(row: SheetRow) -> int:
    return len(row.cells) - row.cells.count("")


def _terms_in(row: SheetRow) -> _RowTerms:
    texts = [cell for cell in row.cells if cell and not is_number(cell)]
    complexities = set(map(COMPLEXITIES.find, texts)) - {None}
    changes = set(map(CHANGES.find, texts)) - {None}
    return _RowTerms(
        roles=len(set(map(role_of, texts)) - {None}),
        kinds=len(set(map(kind_of, texts)) - {None}),
        levels=max(len(complexities), len(changes)),
        has_number=len(texts) < _filled_cells(row),
    )


def _is_header(terms: _RowTerms) -> bool:
    """Says whether a row has enough titles. A number or a single type in it calls for more."""
    if terms.has_number:
        return terms.roles > 3
    if terms.levels > 2:
        return True
    if terms.kinds == 1:  # A function may well be called "Item" or "Description".
        return terms.roles > 2 or (terms.roles == 2 and not terms.levels)
    return terms.roles > 1 or terms.kinds > 2 or (terms.roles == 1 and terms.kinds == 2)


def _starts_header(row: SheetRow, following: SheetRow | None) -> bool:
    """Says whether a row is a header, or the top line of one that the following row continues."""
    if _is_typed_and_sized(row):
        return False
    terms = _terms_in(row)
    # The upper of two lines may say little, since its cells are merged over the lower one's.
    groups_columns = terms.kinds > 1 or any(map(means_before_change, row.cells))
    may_be_upper = groups_columns or _is_header(terms) or (terms.roles and not terms.kinds)
    if not (may_be_upper and following and _continues_header(SheetBlock([row]), following)):
        return _is_header(terms)
    if groups_columns:
        return not terms.has_number
    if _is_whole_header(following, above=row):
        return False
    return _is_header(terms) or (not terms.has_number and _filled_cells(row) > 1)


def _is_typed_and_sized(row: SheetRow) -> bool:
    """Tells most rows from a header quickly."""
    if not any(map(str.isdigit, row.cells)):
        return False
    return any(len(cell) <= _LONGEST_ABBREVIATION and kind_of(cell) for cell in row.cells)


def _is_whole_header(header: SheetRow, *, above: SheetRow) -> bool:
    """Says whether a line has all of a header, so that the row above it is no part of it."""
    if not {"name", "kind"} <= set(map(role_of, header.cells)):
        return False
    pairs = zip_longest(above.cells, header.cells, fillvalue="")
    return not any(role_of(upper) and not lower for upper, lower in pairs)


def _continues_header(block: SheetBlock, row: SheetRow) -> bool:
    """Says whether a row is one more line of the block's header."""
    if block.rows or not 0 < len(block.header) < _MAX_HEADER_LINES:
        return False
    terms = _terms_in(row)
    if terms.has_number or terms.kinds == 1:
        return False
    if _is_header(terms) or terms.kinds > 1:
        return True
    texts = list(filter(None, row.cells))
    return len(texts) > 1 and all(role_of(text) or CHANGES.find(text) for text in texts)


def _side_by_side(block: SheetBlock) -> Iterator[SheetBlock]:
    """Parts lists that stand beside each other. Each starts with the same title as the first."""
    titles = block.header[-1].cells if block.header else []
    first = next(filter(None, titles), "")
    starts = [column for column, title in enumerate(titles) if title == first]
    parts = list(pairwise([*starts, len(titles)]))
    has_names = all("name" in map(role_of, titles[start:end]) for start, end in parts)
    if len(parts) < 2 or not has_names:
        yield block
        return
    for start, end in parts:
        header = _sliced(block.header, start, end)
        yield SheetBlock(header, _sliced(block.rows, start, end), margin=start)


def _sliced(rows: list[SheetRow], start: int, end: int) -> list[SheetRow]:
    parts = (SheetRow(row.number, row.cells[start:end]) for row in rows)
    return [part for part in parts if any(part.cells)]
