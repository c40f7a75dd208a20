"""Plain text: a requirement on each line."""

from dataclasses import replace

from extraction.formats.options import ReadOptions
from extraction.formats.rows import Opened, Row, Rows, at_line
from extraction.formats.source import Source


def real_format(source: Source) -> str:
    return "text"


def read(source: Source, options: ReadOptions) -> Opened:
    encoding = source.encoding(options.encoding)

    def rows() -> Rows:
        with source.text(encoding) as file:
            yield from (Row(line.strip(), at_line(number)) for number, line in enumerate(file, 1) if line.strip())

    return Opened(rows, replace(options, encoding=encoding))
