"""The container of Office 97–2003 files, and of later ones that have a password."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from extraction.formats.source import Source, damaged


@contextmanager
def compound_file(source: Source) -> Iterator[Any]:
    import olefile

    with source.path.open("rb") as file:
        try:
            yield olefile.OleFileIO(file)
        except Exception:  # The parser answers a broken file with errors of every kind.
            raise damaged() from None
