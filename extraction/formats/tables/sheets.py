"""The sheets of a workbook or a delimited file, as rows of strings."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from extraction.formats.detection import detect_format
from extraction.formats.options import ReadOptions
from extraction.formats.registry import READERS
from extraction.formats.source import OLE, ZIP, Source
from extraction.formats.tables import delimited, workbook
from extraction.messages import InputError
from extraction.messages import gettext as _

_MARKUP = (b"<?xml", b"<html", b"<!doctype", b"<table")
"""Trackers export web pages under the name .xls."""


class SheetRow(NamedTuple):
    """`number` counts from 1: the row of a workbook, or the line on which a CSV row starts."""

    number: int
    cells: list[str]


class SheetRows:
    """The rows that are not empty, read from the top at each iteration. Lengths may differ."""

    def __init__(self, read: Callable[[], Iterator[tuple[int, list[str]]]]) -> None:
        self._read = read

    def __iter__(self) -> Iterator[SheetRow]:
        return (
            SheetRow(number, cells) for number, cells in self._read() if any(map(str.strip, cells))
        )


class Sheet(NamedTuple):
    name: str
    rows: SheetRows


def is_workbook(source: Source) -> bool:
    return source.head.startswith((ZIP, OLE))


def sheets_of(source: Source, options: ReadOptions) -> tuple[list[Sheet], ReadOptions]:
    """Gives the sheets, and the options with the encoding and the delimiter that were used.

    Hidden sheets come last. A formula gives its saved value, or "" if it has none.
    """
    format = detect_format(source, options.encoding)
    is_markup = source.head.lstrip(b"\xef\xbb\xbf \r\n").lower().startswith(_MARKUP)
    if is_markup or format in ("pdf", "doc") or (format != "xlsx" and READERS[format].in_zip):
        raise InputError(_("This file is not a table. Save the table as xlsx or CSV and use that."))
    if is_workbook(source):
        return [Sheet(name, SheetRows(rows)) for name, rows in workbook.sheets(source)], options
    options = delimited.choose_dialect(source, options)
    rows = SheetRows(partial(delimited.rows, source, options))
    return [Sheet(Path(source.name).stem, rows)], options


def filled_down(levels: list[str], above: list[str]) -> list[str]:
    """Fills blank or merged module cells from the row above, up to a level that has changed."""
    for depth, level in enumerate(levels):
        if level and level != above[depth]:
            return above[:depth] + levels[depth:]
    return above
