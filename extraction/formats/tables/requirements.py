"""Requirements in the rows of a workbook or a delimited file."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from extraction.formats.headers import OFFSETS
from extraction.formats.options import Choices, ReadOptions
from extraction.formats.passages import Place
from extraction.formats.rows import Opened, Rows, at_line
from extraction.formats.source import Source
from extraction.formats.tables.books import open_workbook
from extraction.formats.tables.layout import SAMPLE_ROWS, choose_layout
from extraction.formats.tables.rows import NONE, RowReader
from extraction.formats.tables.sheets import is_workbook, sheets_of
from extraction.formats.tables.writing import write_table
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import Record


def read(source: Source, options: ReadOptions) -> Opened:
    sheets, options = sheets_of(source, options)
    size = SAMPLE_ROWS + max(options.header_row or 0, 0)
    samples = {}
    for sheet in sheets:
        if sample := list(islice(sheet.rows, size)):
            samples[sheet.name] = sample
    if not samples:
        raise InputError(_("This file is empty."))
    if is_workbook(source):
        return open_workbook([sheet for sheet in sheets if sheet.name in samples], samples, options)
    layout = choose_layout(samples[sheets[0].name], options)

    def rows() -> Rows:
        return RowReader(layout, at_line, is_delimited=True).read(sheets[0].rows)

    def whole() -> Rows:
        reader = RowReader(layout, at_line, lambda line: Place(line=line), is_delimited=True)
        return reader.read(sheets[0].rows)

    choices = Choices(columns=tuple(layout.names))
    return Opened(rows, layout.recorded_in(options), choices, layout.has_label_kinds, whole)


def _write(records: Iterable[Record], stream: IO[bytes], format: str) -> None:
    usual = ["id", "project", "module", "text", "DF", OFFSETS]
    others: dict[str, None] = {}
    # The header needs every record's columns, so the rows wait on disk.
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for record in records:
            others.update(dict.fromkeys(record.columns))
            names = "" if record.spans is None else "; ".join(record.names) or NONE
            offsets = " ".join(f"{start}..{end}" for start, end in record.spans or ())
            cells = [record.id, record.project, record.module, record.text, names, offsets]
            waiting.write(json.dumps([cells, dict(record.columns)]) + "\n")
        waiting.seek(0)

        def rows() -> Iterator[list[str]]:
            for cells, columns in map(json.loads, waiting):
                yield cells + [columns.get(name, "") for name in others]

        write_table([*usual, *others], rows(), format, stream)


write_csv = partial(_write, format="csv")
write_xlsx = partial(_write, format="xlsx")
