"""The sheets of a workbook or a delimited file, as rows of strings."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from extraction.formats import delimited, workbook
from extraction.formats.options import AUTOMATIC, ReadOptions
from extraction.formats.registry import detect_format
from extraction.formats.source import OLE, ZIP, FilePath, Source
from extraction.messages import InputError
from extraction.messages import gettext as _


class SheetRow(NamedTuple):
    """`number` counts from 1: the row of a workbook, or the line of a delimited file on which the row starts."""

    number: int
    cells: list[str]


class SheetRows:
    """The rows that are not empty. They are read lazily, from the top at each iteration, and may differ in length."""

    def __init__(self, read: Callable[[], Iterator[tuple[int, list[str]]]]) -> None:
        self._read = read

    def __iter__(self) -> Iterator[SheetRow]:
        return (SheetRow(number, cells) for number, cells in self._read() if any(map(str.strip, cells)))


class Sheet(NamedTuple):
    name: str
    rows: SheetRows


def read_sheets(path: FilePath, *, name: str | None = None) -> list[Sheet]:
    """Hidden sheets come last. A formula gives the value that was saved with it, or "" if none was."""
    return sheets_of(Source.at(path, name), AUTOMATIC)[0]


def is_workbook(source: Source) -> bool:
    return source.head.startswith((ZIP, OLE))


def sheets_of(source: Source, options: ReadOptions) -> tuple[list[Sheet], ReadOptions]:
    """The sheets, and the options with the encoding and the delimiter that were used."""
    format = detect_format(source, options.encoding)
    if format in ("docx", "pdf", "reqif", "brat") or source.head.lstrip(b"\xef\xbb\xbf \r\n").lower().startswith(
        _MARKUP
    ):
        raise InputError(_("This file is not a table. Save the table as xlsx or CSV and use that."))
    if is_workbook(source):
        return [Sheet(name, SheetRows(rows)) for name, rows in workbook.sheets(source)], options
    options = delimited.choose_dialect(source, options)
    return [Sheet(Path(source.name).stem, SheetRows(partial(delimited.rows, source, options)))], options


_MARKUP = (b"<?xml", b"<html", b"<!doctype", b"<table")
"""Trackers export web pages under the name .xls."""
