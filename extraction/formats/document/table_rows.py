"""The rows of a table in a document, which often has no header or no one column for the text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from extraction.formats.document.blocks import Table, is_sentence, is_title, unwrap
from extraction.formats.document.fields import FieldRole, role
from extraction.formats.headers import columns_for, is_known_header
from extraction.formats.ids import split_id
from extraction.formats.options import ReadOptions
from extraction.formats.passages import Part, Passage, PassageKind
from extraction.formats.rows import PATH_SEPARATOR, Row, Setting, in_words
from extraction.formats.statements import is_obligation
from extraction.formats.tables.header_row import find_header, header_cells
from extraction.formats.tables.layout import SAMPLE_ROWS, Layout, choose_layout
from extraction.formats.tables.rows import RowReader, joined
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError

_SHORTEST_CUT_SENTENCE = 40
_COUNTER = re.compile(r"[(（]?\d+[.)）、]?")


def table_rows(table: Table) -> Iterator[Row | Passage]:
    """Yields each row, with the groups and parent cells of the table as its headings."""
    rows = _whole_rows(table)
    layout = None if table.aside else _layout(rows[:SAMPLE_ROWS])
    if layout is None:
        yield from (_plain_row(table, row) for row in rows)
        return
    for row in rows:
        if row.number < layout.header_row:
            yield _plain_row(table, row)
        elif row.number == layout.header_row:
            yield from _doubtful_header(table, row)
    reader = RowReader(
        layout,
        lambda number: in_words(table.places[number - 1]),
        lambda number: table.places[number - 1],
    )
    reader.header = header_cells(rows, layout.header_row)
    for item in reader.read(row for row in rows if row.number > layout.header_row):
        if isinstance(item, Row):
            yield _finished(item, layout)
        elif isinstance(item, Passage):
            yield item


def _doubtful_header(table: Table, header: SheetRow) -> Iterator[Row]:
    """Keeps a header of mostly unknown names as a row, in scope if none is known."""
    cells = list(filter(None, header.cells))
    known = sum(map(is_known_header, cells))
    if known < len(cells) / 2:
        yield replace(_plain_row(table, header), in_scope=not known)


def _plain_row(table: Table, row: SheetRow) -> Row:
    place = table.places[row.number - 1]
    parts = tuple(Part("", cell) for cell in row.cells if cell)
    text = joined(row.cells)
    in_scope = not table.aside and any(map(str.isalpha, text))
    setting = Setting(PassageKind.ROW, place, parts=parts)
    return Row(text, in_words(place), setting=setting, in_scope=in_scope)


def _finished(row: Row, layout: Layout) -> Row:
    """Gives the row the id that it has, and a text even if only other columns say anything."""
    if _COUNTER.fullmatch(row.id):  # Each table counts from 1 again.
        row.columns[layout.names[layout.id or 0]] = row.id
        row.id = ""
    if not row.text and row.setting:
        row.text = joined(text for _label, text in row.setting.parts)
        row.in_scope = bool(row.columns)
    elif not row.id:
        id, text = split_id(row.text)
        if text:
            row.id = id
            row.text = text
    elif row.setting and layout.title is not None and not layout.joined:
        _move_name_to_module(row, row.setting.name, layout.names[layout.title])
    return row


def _move_name_to_module(row: Row, name: str, header: str) -> None:
    """Takes the name off a statement that has an id, since that stands by itself."""
    statement = row.text.removeprefix(f"{name}\n")
    if statement != row.text and is_obligation(statement):
        row.text = statement
        row.module = PATH_SEPARATOR.join(filter(None, [row.module, name]))
        row.columns[header] = name


def _whole_rows(table: Table) -> list[SheetRow]:
    """Gives the rows that are not empty. One that only ends the sentence above is joined to it."""
    rows: list[SheetRow] = []
    for number, cells in enumerate(table.rows, 1):
        stripped = list(map(str.strip, cells))
        filled = list(filter(None, stripped))
        if rows and len(filled) == 1 and not cells[0] and filled[0][0].islower():
            above = rows[-1].cells
            last = max(column for column, cell in enumerate(above) if cell)
            if len(above[last]) > _SHORTEST_CUT_SENTENCE and not is_sentence(above[last]):
                above[last] = unwrap(above[last], filled[0])
                continue
        if filled:
            rows.append(SheetRow(number, stripped))
    return rows


def _layout(sample: list[SheetRow]) -> Layout | None:
    """Works out which columns make up a row's text. Gives None for a table of figures."""
    if not sample:
        return None
    header_row = find_header(sample)
    if not all(is_title(cell.replace("\n", "")) for cell in header_cells(sample, header_row)):
        header_row = 0
    try:
        layout = choose_layout(sample, ReadOptions(header_row=header_row, names_column=""))
    except InputError:
        return None
    layout = replace(layout, is_guess=False, empty_text=None, is_tracker=False, project=None)
    body = [row.cells for row in sample if row.number > header_row]
    if not body:
        return None
    if layout.text in columns_for("text", layout.names):
        return _with_details(layout, body)
    return _with_joined_cells(layout, body)


def _with_details(layout: Layout, body: list[list[str]]) -> Layout:
    """Adds the columns that go on with the text. One that comes before it may be its title."""
    taken = {layout.id, layout.title, layout.text, *layout.modules}
    has_ids = layout.id is not None
    details = []
    for column, name in enumerate(layout.names):
        is_wanted = column not in taken and _tells_more(name, has_ids=has_ids)
        if is_wanted and _says_something(column, layout, body):
            details.append(column)
    title = layout.title
    if title is None and details and details[0] < layout.text and not has_ids:
        title = details.pop(0)
    return replace(layout, title=title, details=tuple(details))


def _with_joined_cells(layout: Layout, body: list[list[str]]) -> Layout:
    """Makes the text of every column that says something, since none is named as the text."""
    layout = replace(layout, modules=[column for column in layout.modules if column < layout.text])
    columns = []
    for column in range(max(map(len, body))):
        if column == layout.text or _says_something(column, layout, body):
            columns.append(column)
    return replace(layout, joined=tuple(columns))


def _tells_more(header: str, *, has_ids: bool) -> bool:
    """Says whether a column goes on with the text. Beside ids, an unknown one is bookkeeping."""
    if role(header) is None:
        return not has_ids and not is_known_header(header)
    return role(header) in (FieldRole.DESCRIPTION, FieldRole.STORY, FieldRole.DETAIL)


def _says_something(column: int, layout: Layout, body: list[list[str]]) -> bool:
    """Says whether the column is more than an id, a parent, a counter or bookkeeping."""
    if column == layout.id or column in layout.modules:
        return False
    if role(layout.names[column]) is FieldRole.ABOUT:
        return False
    # A group's title may stand alone in any column.
    rows = [row for row in body if sum(map(bool, row)) > 1 or column >= layout.text]
    cells = [row[column] for row in rows if column < len(row) and row[column]]
    if not cells:
        return any(row[column] for row in body if column < len(row))
    return column > layout.text or not all(map(_COUNTER.fullmatch, cells))
