"""Cuts a worksheet into blocks, each a header and the rows under it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from counting.sheets.options import SheetOptions
from counting.sheets.terms import CHANGES, COMPLEXITIES, is_number, kind_of, role_of, says_when
from extraction.formats.headers import header_key
from extraction.formats.reading import storable
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError
from extraction.messages import gettext as _

MAX_FUNCTIONS = 50_000
_MAX_ROWS = 2 * MAX_FUNCTIONS
_SEARCH_DEPTH = 200
_MAX_HEADER_LINES = 3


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
    """How many different terms of each sort a row holds."""

    roles: int
    kinds: int
    levels: int
    has_number: bool


def cut_into_blocks(name: str, rows: Iterable[SheetRow], options: SheetOptions) -> Worksheet:
    cleaned = map(_cleaned, rows)
    top = list(islice(cleaned, max(_SEARCH_DEPTH, min(options.header_row or 0, _MAX_ROWS) + 1)))
    start = _first_header(top, options)
    if start is None:
        return Worksheet(name, top, [])
    first, is_header = start
    below = list(islice(chain(top[first:], cleaned), _MAX_ROWS + 1))
    if len(below) > _MAX_ROWS:
        raise too_many_functions()
    blocks = [SheetBlock([below.pop(0)] if is_header else [])]
    for row, following in zip(below, [*below[1:], None], strict=False):
        if _continues_header(blocks[-1], row):
            blocks[-1].header.append(row)
        elif _starts_header(row, following):
            blocks.append(SheetBlock([row]))
        else:
            blocks[-1].rows.append(row)
    return Worksheet(name, top[:first], list(chain.from_iterable(map(_side_by_side, blocks))))


def too_many_functions() -> InputError:
    message = _("A count can hold at most %(limit)s functions.")
    return InputError(message % {"limit": f"{MAX_FUNCTIONS:,}"})


def _cleaned(row: SheetRow) -> SheetRow:
    whole = "".join(row.cells)
    cells = row.cells if storable(whole) == whole else map(storable, row.cells)
    return SheetRow(row.number, list(map(str.strip, cells)))


def _first_header(top: list[SheetRow], options: SheetOptions) -> tuple[int, bool] | None:
    """Gives the index of the row where the first block starts, and whether it is a header."""
    if options.header_row == 0:
        return (0, False) if top else None
    if options.header_row:
        numbers = [row.number for row in top]
        if options.header_row not in numbers:
            return None
        return numbers.index(options.header_row), True
    chosen = {header_key(title) for title in options.columns.values() if len(title) > 1}
    for index, (row, following) in enumerate(zip(top, [*top[1:], None], strict=False)):
        if _starts_header(row, following) or not chosen.isdisjoint(map(header_key, row.cells)):
            return index, True
    # No title is known, so the list starts where its types do.
    for index, row in enumerate(top):
        if _terms_in(row).kinds == 1:
            has_header = index > 0 and sum(map(bool, top[index - 1].cells)) > 1
            return (index - 1, True) if has_header else (index, False)
    return None


def _terms_in(row: SheetRow) -> _RowTerms:
    texts = [cell for cell in row.cells if cell and not is_number(cell)]
    complexities = set(map(COMPLEXITIES.find, texts)) - {None}
    changes = set(map(CHANGES.find, texts)) - {None}
    return _RowTerms(
        roles=len(set(map(role_of, texts)) - {None}),
        kinds=len(set(map(kind_of, texts)) - {None}),
        levels=max(len(complexities), len(changes)),
        has_number=len(texts) < sum(map(bool, row.cells)),
    )


def _is_header(terms: _RowTerms) -> bool:
    if terms.has_number:
        return terms.roles > 3
    if terms.kinds == 1:  # A function may well be called "Item" or "Description".
        return terms.roles > 2 or terms.levels > 2 or (terms.roles == 2 and not terms.levels)
    return terms.roles > 1 or terms.levels > 2 or terms.kinds + bool(terms.roles) > 2


def _starts_header(row: SheetRow, following: SheetRow | None) -> bool:
    if _is_typed_and_sized(row):
        return False
    terms = _terms_in(row)
    # The upper of two lines may say little, since its cells are merged over the lower one's.
    is_telling = terms.kinds > 1 or any(map(says_when, row.cells))
    may_be_upper = is_telling or _is_header(terms) or (terms.roles and not terms.kinds)
    if may_be_upper and following and _continues_header(SheetBlock([row]), following):
        if is_telling:
            return not terms.has_number
        if _stands_alone(following, row):
            return False
        return _is_header(terms) or (not terms.has_number and sum(map(bool, row.cells)) > 1)
    return _is_header(terms)


def _is_typed_and_sized(row: SheetRow) -> bool:
    """Tells most rows from a header quickly."""
    if not any(map(str.isdigit, row.cells)):
        return False
    return any(len(cell) < 4 and kind_of(cell) for cell in row.cells)


def _stands_alone(header: SheetRow, above: SheetRow) -> bool:
    """Says whether a line has all of a header, so that the row above it is no part of it."""
    if not {"name", "kind"} <= set(map(role_of, header.cells)):
        return False
    pairs = zip_longest(above.cells, header.cells, fillvalue="")
    return not any(role_of(upper) and not lower for upper, lower in pairs)


def _continues_header(block: SheetBlock, row: SheetRow) -> bool:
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
        yield SheetBlock(_sliced(block.header, start, end), _sliced(block.rows, start, end), start)


def _sliced(rows: list[SheetRow], start: int, end: int) -> list[SheetRow]:
    parts = (SheetRow(row.number, row.cells[start:end]) for row in rows)
    return [part for part in parts if any(part.cells)]
