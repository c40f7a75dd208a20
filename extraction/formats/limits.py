"""How much a file may hold. Each limit is far above what a project brings."""

from extraction.messages import InputError
from extraction.messages import gettext as _

MEGABYTE = 1_000_000
MAX_FILE_SIZE = 200 * MEGABYTE
MAX_UNPACKED_SIZE = 300 * MEGABYTE
MAX_WHOLE_SIZE = 50 * MEGABYTE
"""For what is parsed in one piece: a document's text or XML, or one JSON value."""
MAX_MARKDOWN_SIZE = 10 * MEGABYTE
MAX_XML_ELEMENTS = 1_500_000
MAX_JSON_PARTS = 4_000_000
MAX_ERRORS = 1_000
MAX_ARCHIVE_MEMBERS = 50_000
MAX_ROWS = 500_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_PAGES = 2_000
MAX_PROGRAM_SECONDS = 120
MAX_PROGRAM_MEMORY = 1_000 * MEGABYTE
"""For a parser that runs as a program of its own: PDFium or LibreOffice."""


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise too_large(limit)


def too_large(limit: int) -> InputError:
    message = _(
        "This file holds more than %(limit)s MB, which is the limit. Split it into smaller files."
    )
    return InputError(message % {"limit": limit // MEGABYTE})


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            _(
                "This table has more than %(limit)s columns, which is the limit. "
                "Delete those that are not needed."
            )
            % {"limit": f"{MAX_COLUMNS:,}"}
        )


def check_lines(count: int) -> None:
    """Limits the lines of a text file, allowing three empty ones for each row."""
    check_rows(count // 4)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(
            _(
                "This file has more than %(limit)s rows, which is the limit. "
                "Split it into smaller files."
            )
            % {"limit": f"{MAX_ROWS:,}"}
        )
