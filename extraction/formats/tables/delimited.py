"""CSV and TSV, whichever separator they were saved with."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from extraction.formats import limits
from extraction.formats.headers import is_known_header
from extraction.formats.options import ReadOptions
from extraction.formats.source import Source
from extraction.formats.tables.writing import unguard
from extraction.messages import InputError
from extraction.messages import gettext as _

DELIMITERS = (",", "\t", ";", "|")
ONE_COLUMN = "\x1f"
SAMPLE_SIZE = 200_000
NO_HEADER, POSSIBLE_HEADER, LIKELY_HEADER, CLEAR_HEADER = range(4)
SOME_ROWS = 0.3
MOST_ROWS = 0.7
# How much of a file's top is looked at, to find its separator and its header.
_SAMPLE_ROWS = 100
_ROWS_FOR_HEADER = 20
_ROWS_FOR_LONE_HEADER = 5
_LONGEST_SAMPLE_LINE = 20_000
_LONGEST_HEADER = 2000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)

csv.field_size_limit(limits.MAX_WHOLE_SIZE)  # A tracker's comments outgrow the default.


class Fit(NamedTuple):
    """How well a separator suits a file. The greater fits better."""

    header: int
    even_rows: float
    """The share of rows that it cuts into the same number of cells."""


def choose_dialect(source: Source, options: ReadOptions) -> ReadOptions:
    encoding = source.encoding(options.encoding)
    if options.delimiter and (len(options.delimiter) != 1 or options.delimiter in '"\r\n'):
        raise InputError(_("The separator must be one character, such as a comma."))
    with source.text(encoding, newline="") as file:
        delimiter = options.delimiter or find_delimiter(file.readlines(SAMPLE_SIZE))
    return replace(options, encoding=encoding, delimiter=delimiter)


def find_delimiter(lines: list[str]) -> str:
    """Gives the separator that reveals a header or, failing that, cuts the rows most evenly."""
    hint = _EXCEL_HINT.fullmatch(lines[0]) if lines else None
    if hint:
        return hint[1]
    lines = [line[:_LONGEST_SAMPLE_LINE] for line in lines]
    return max((*DELIMITERS, ONE_COLUMN), key=lambda delimiter: _fit(lines, delimiter))


def _fit(lines: list[str], delimiter: str) -> Fit:
    top = islice(csv.reader(lines, delimiter=delimiter), _SAMPLE_ROWS)
    sample = [cells for cells in top if any(map(str.strip, cells))]
    if not sample:
        return Fit(NO_HEADER, 0)
    if delimiter == ONE_COLUMN:
        return Fit(_lone_header(sample), MOST_ROWS)
    widths = Counter(
        len(cells) for cells in sample if len(cells) > 1 and not _is_prose(cells, delimiter)
    )
    even_rows = max(widths.values(), default=0) / len(sample)
    cut = [cells for cells in sample[:_ROWS_FOR_HEADER] if len(cells) > 1]
    known = max((sum(map(is_known_header, cells)) for cells in cut), default=0)
    if known > 1 and even_rows > SOME_ROWS:
        return Fit(CLEAR_HEADER, even_rows)
    if known and even_rows > MOST_ROWS:
        return Fit(LIKELY_HEADER, even_rows)
    return Fit(POSSIBLE_HEADER if known else NO_HEADER, even_rows)


def _lone_header(sample: list[list[str]]) -> int:
    if is_known_header(sample[0][0]):
        return LIKELY_HEADER
    if any(is_known_header(cells[0]) for cells in sample[:_ROWS_FOR_LONE_HEADER]):
        return POSSIBLE_HEADER
    return NO_HEADER


def _is_prose(cells: list[str], delimiter: str) -> bool:
    """Says whether the cells are only the clauses of a sentence, cut at its commas."""
    if delimiter not in ",;":
        return False
    return all(cell.startswith(" ") for cell in cells[1:]) and len(cells[0].split()) > 2


def rows(source: Source, options: ReadOptions) -> Iterator[tuple[int, list[str]]]:
    """Gives each row with its line. `options` are those that `choose_dialect` gave."""
    assert options.encoding
    assert options.delimiter
    with source.text(options.encoding, newline="") as file:
        yield from split_rows(file, options.delimiter)


def split_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Cuts lines into rows of cells, and yields each with the number of its first line."""
    lines = iter(lines)
    top = _top_lines(lines)
    taken: list[str] = []  # The lines of the row that is being read.

    def watched() -> Iterator[str]:
        for line in chain(top, lines):
            if len(line) > limits.MEGABYTE:  # Its cells would take many times its size.
                limits.check_columns(line.count(delimiter) // 50)
            taken.append(line)
            yield line

    is_spaced = bool(top) and _is_spaced_header(top[0][:_LONGEST_HEADER].split(delimiter))
    reader = csv.reader(
        watched(),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if _is_unquoted(top, delimiter) else csv.QUOTE_MINIMAL,
        skipinitialspace=is_spaced,
        strict=True,
    )
    for count in range(limits.MAX_ROWS * 4):
        number = reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            raise _unclosed_quotation(number) from None
        if any(cells[limits.MAX_COLUMNS :]):
            limits.check_columns(len(cells))
        if count > limits.MAX_ROWS and any(cells):
            break
        if number > 1 or not _EXCEL_HINT.fullmatch(taken[0]):
            kept = cells[: limits.MAX_COLUMNS]
            yield number, [unguard(cell) if cell[:1] == "'" else cell for cell in kept]
    limits.check_rows(count)


def _unclosed_quotation(line: int) -> InputError:
    message = _(
        "The quotation mark that opens a cell on line %(line)s does not close at the "
        "cell's end. Put the whole cell in quotation marks, and double those inside it."
    )
    return InputError(message % {"line": line})


def _top_lines(lines: Iterator[str]) -> list[str]:
    top = []
    size = 0
    for line in lines:
        top.append(line)
        size += len(line)
        if size > SAMPLE_SIZE:
            break
    return top


def _is_unquoted(lines: list[str], delimiter: str) -> bool:
    """Says whether quotation marks belong to the texts, as in: "Save" stores the order."""
    opens_with_quote = False
    for line in lines:
        for cell in line[:SAMPLE_SIZE].rstrip("\r\n").split(delimiter):
            is_enclosed = cell.startswith('"') and cell.rstrip().endswith('"')
            if is_enclosed or cell.count('"') % 2:
                return False
            opens_with_quote |= cell.startswith('"')
    return opens_with_quote


def _is_spaced_header(cells: list[str]) -> bool:
    """Says whether it is typed as "id, text". Elsewhere offsets may count a cell's first space."""
    return len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
