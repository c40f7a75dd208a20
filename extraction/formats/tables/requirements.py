"""Requirements in the rows of a workbook or a delimited file."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from tempfile import TemporaryFile
from typing import IO

from extraction.formats.headers import OFFSETS, columns_for, is_known_header
from extraction.formats.options import Choices, Problem, ReadOptions, Section
from extraction.formats.rows import Opened, Row, Rows, at_line, at_row, within
from extraction.formats.source import Source
from extraction.formats.tables.layout import SAMPLE_ROWS, Layout, choose_layout, find_header
from extraction.formats.tables.rows import NONE, read_rows
from extraction.formats.tables.sheets import Sheet, SheetRow, is_workbook, sheets_of
from extraction.formats.tables.writing import write_table
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import Record

_NOT_REQUIREMENTS = re.compile(
    r"history|revision|change ?log|cover|read ?me|instruction|修订|版本|变更记录|封面|使用说明",
    re.I,
)


def read(source: Source, options: ReadOptions) -> Opened:
    sheets, options = sheets_of(source, options)
    size = SAMPLE_ROWS + max(options.header_row or 0, 0)
    samples = {sheet.name: sample for sheet in sheets if (sample := list(islice(sheet.rows, size)))}
    if not samples:
        raise InputError(_("This file is empty."))
    if not is_workbook(source):
        layout = choose_layout(samples[sheets[0].name], options)
        rows = partial(read_rows, sheets[0].rows, layout, at_line, is_delimited=True)
        return Opened(
            rows,
            layout.recorded_in(options),
            Choices(columns=tuple(layout.names)),
            _has_kinds(layout),
        )
    if options.sheet and options.sheet not in samples:
        message = _("There is no sheet “%(name)s” with anything on it. The sheets are: %(sheets)s.")
        raise InputError(message % {"name": options.sheet, "sheets": ", ".join(samples)})
    name = options.sheet or max(samples, key=lambda name: _promise(name, samples[name]))
    return _read_workbook(
        [sheet for sheet in sheets if sheet.name in samples], samples, name, options
    )


def _has_kinds(layout: Layout) -> bool:
    return layout.df_names in columns_for("labels", layout.names)


def _header(sample: list[SheetRow]) -> list[str]:
    number = find_header(sample)
    return next((row.cells for row in sample if row.number == number), [])


def _promise(name: str, sample: list[SheetRow]) -> tuple[bool, bool, int, int]:
    """How much a sheet looks like a list of requirements."""
    header = _header(sample)
    has_text = any(is_known_header(header[column]) for column in columns_for("text", header))
    return (
        not _NOT_REQUIREMENTS.search(name),
        has_text,
        min(sum(map(is_known_header, header)), 3),
        len(sample),
    )


def _read_workbook(
    sheets: list[Sheet], samples: dict[str, list[SheetRow]], name: str, options: ReadOptions
) -> Opened:
    """Sheets with the same header as the chosen one are read with it: many workbooks have a sheet per module."""
    layout = choose_layout(samples[name], options)
    header = [
        cell.strip()
        for row in samples[name]
        if row.number == layout.header_row
        for cell in row.cells
    ]
    layouts = {name: layout}
    for other, sample in samples.items():
        for row in sample[:30] if other != name and header else ():
            if "\0".join(map(str.strip, row.cells)).rstrip("\0") == "\0".join(header).rstrip("\0"):
                layouts.setdefault(other, replace(layout, header_row=row.number))
    wanted = {name, *options.include} if options.sheet else set(layouts)
    included = [
        sheet
        for sheet in sheets
        if sheet.name in layouts and sheet.name in wanted - set(options.exclude)
    ]
    unread = [
        other
        for other in samples
        if other not in layouts and _promise(other, samples[other])[:2] == (True, True)
    ]

    def rows() -> Rows:
        if unread and not options.sheet:
            message = _(
                "The sheet “%(name)s” was read. These have other columns and were not: %(sheets)s."
            )
            yield Problem("", message % {"name": name, "sheets": ", ".join(unread)})
        for sheet in included:
            place = partial(_place, sheet.name if len(sheets) > 1 else "")
            for row in read_rows(sheet.rows, layouts[sheet.name], place):
                if isinstance(row, Row) and len(layouts) > 1:
                    row.module = row.module or sheet.name
                yield row

    sections = tuple(
        Section(
            sheet.name,
            sum(row.number > layouts[sheet.name].header_row for row in sheet.rows),
            sheet in included,
        )
        for sheet in sheets
        if len(layouts) > 1 and sheet.name in layouts
    )
    chosen = replace(
        layout.recorded_in(options),
        sheet=name,
        include=tuple(s.key for s in sections if s.included),
    )
    return Opened(
        rows,
        chosen,
        Choices(tuple(samples), tuple(layout.names), sections=sections),
        _has_kinds(layout),
    )


def _place(sheet: str, number: int) -> str:
    return within(sheet, at_row(number))


def _write(records: Iterable[Record], stream: IO[bytes], format: str) -> None:
    own = ["id", "project", "module", "text", "DF", OFFSETS]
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

        write_table([*own, *others], rows(), format, stream)


write_csv = partial(_write, format="csv")
write_xlsx = partial(_write, format="xlsx")
