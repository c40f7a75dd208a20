"""The requirements in a document's table."""

import re
from collections.abc import Iterator

from extraction.formats.document.blocks import Table
from extraction.formats.document.fields import fill, form_fields
from extraction.formats.headers import columns_for
from extraction.formats.ids import is_id, split_id
from extraction.formats.options import AUTOMATIC
from extraction.formats.rows import Row, in_words
from extraction.formats.tables.layout import SAMPLE_ROWS, choose_layout
from extraction.formats.tables.rows import read_rows
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError

_VERSION = re.compile(
    r"version|revision|\brev\b|版本|修订|修改|变更|签[字名]|signature|审核|批准", re.IGNORECASE
)
_WHO_OR_WHEN = re.compile(r"date|author|日期|时间|作者|修[订改]人", re.IGNORECASE)


def is_revision_table(table: Table) -> bool:
    header = [cell for cell in table.rows[0] if len(cell) < 25]
    if any(is_id(row[0]) for row in table.rows[1:3] if row) or form_fields(table):
        return False
    return any(map(_VERSION.search, header)) and any(map(_WHO_OR_WHEN.search, header))


def table_rows(table: Table) -> Iterator[Row]:
    if fields := form_fields(table):
        row = fill(Row("", in_words(table.places[0])), fields)
        if row.text:
            yield row
        return
    rows = [SheetRow(number, cells) for number, cells in enumerate(table.rows, 1) if any(cells)]
    if not rows:
        return
    try:
        layout = choose_layout(rows[:SAMPLE_ROWS], AUTOMATIC)
    except InputError:  # A table of figures.
        return
    if not columns_for("text", layout.names) and layout.id is None:
        for number, cells in rows:
            if number > layout.header_row:
                id, text = split_id(" | ".join(filter(None, cells)))
                yield Row(text, in_words(table.places[number - 1]), id)
        return
    for item in read_rows(rows, layout, lambda number: in_words(table.places[number - 1])):
        if isinstance(item, Row) and item.text:
            if item.id.rstrip(".").isdigit():  # Each table counts from 1 again.
                item.columns[layout.names[layout.id or 0]], item.id = item.id, ""
            if not item.id:
                item.id, item.text = split_id(item.text)
            yield item
