"""CSV and TSV, whichever separator they were saved with."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from extraction.formats import limits
from extraction.formats.headers import is_known_header
from extraction.formats.options import ReadOptions
from extraction.formats.source import Source
from extraction.formats.tables.writing import unguard
from extraction.messages import InputError
from extraction.messages import gettext as _

DELIMITERS = (",", "\t", ";", "|")
ONE_COLUMN = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)

csv.field_size_limit(limits.MAX_WHOLE_SIZE)  # A tracker's comments outgrow the default.


def choose_dialect(source: Source, options: ReadOptions) -> ReadOptions:
    encoding = source.encoding(options.encoding)
    if options.delimiter and (len(options.delimiter) != 1 or options.delimiter in '"\r\n'):
        raise InputError(_("The separator must be one character, such as a comma."))
    with source.text(encoding, newline="") as file:
        delimiter = options.delimiter or find_delimiter(file.readlines(200_000))
    return replace(options, encoding=encoding, delimiter=delimiter)


def find_delimiter(lines: list[str]) -> str:
    """The separator that reveals a header or, failing that, cuts most rows into the same number of cells."""
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]

    lines = [line[:20_000] for line in lines]

    def fit(delimiter: str) -> tuple[int, float]:
        sample = [
            cells
            for cells in islice(csv.reader(lines, delimiter=delimiter), 100)
            if any(map(str.strip, cells))
        ]
        if not sample:
            return 0, 0
        if delimiter == ONE_COLUMN:
            return is_known_header(sample[0][0]) + any(
                is_known_header(cells[0]) for cells in sample[:5]
            ), 0.7
        known = max(
            sum(map(is_known_header, cells)) if len(cells) > 1 else 0 for cells in sample[:20]
        )
        widths = Counter(
            len(cells) for cells in sample if len(cells) > 1 and not _is_prose(cells, delimiter)
        )
        share = max(widths.values(), default=0) / len(sample)
        return 3 if known > 1 and share > 0.3 else bool(known) * (1 + (share > 0.7)), share

    return max((*DELIMITERS, ONE_COLUMN), key=fit)


def _is_prose(cells: list[str], delimiter: str) -> bool:
    return (
        delimiter in ",;"
        and all(cell.startswith(" ") for cell in cells[1:])
        and len(cells[0].split()) > 2
    )


def rows(source: Source, options: ReadOptions) -> Iterator[tuple[int, list[str]]]:
    with source.text(options.encoding or "utf-8", newline="") as file:
        yield from split_rows(file, options.delimiter or ",")


def split_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = iter(lines)
    top = list(islice(lines, 1))
    taken: list[str] = []

    def watched() -> Iterator[str]:
        for line in chain(top, lines):
            if len(line) > limits.MEGABYTE:  # Its cells would take many times its size.
                limits.check_columns(line.count(delimiter) // 50)
            taken.append(line)
            yield line

    is_spaced = any(_is_spaced_header(line[:2000].split(delimiter)) for line in top)
    reader = csv.reader(watched(), delimiter=delimiter, strict=True, skipinitialspace=is_spaced)
    for count in range(limits.MAX_ROWS * 4):
        number = reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(taken) > 1:
                message = _(
                    "The quotation mark that opens a cell on line %(line)s is never properly closed."
                )
                raise InputError(message % {"line": number}) from None
            cells = (
                taken[0].rstrip("\r\n").split(delimiter)
            )  # Saved with no quoting, and a text starts with a quote.
        if any(cells[limits.MAX_COLUMNS :]):
            limits.check_columns(len(cells))
        if count > limits.MAX_ROWS and any(cells):
            break
        if number > 1 or not _EXCEL_HINT.fullmatch(taken[0]):
            yield (
                number,
                [
                    unguard(cell) if cell[:1] == "'" else cell
                    for cell in cells[: limits.MAX_COLUMNS]
                ],
            )
    limits.check_rows(count)


def _is_spaced_header(cells: list[str]) -> bool:
    """Typed as "id, text". Elsewhere a cell's first space may be one that offsets count."""
    return len(cells) > 1 and all(cell.startswith(" ") for cell in cells[1:])
