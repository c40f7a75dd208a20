"""Files for people to take away."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from django.http import FileResponse
from rest_framework import serializers

from extraction.formats import write_table


class TableQuery(serializers.Serializer):
    format = serializers.ChoiceField(["csv", "xlsx"], default="csv")


def download(name: str, write: Callable[[IO[bytes]], object]) -> FileResponse:
    """Writes to disk first, so that a failure is an error rather than half a file."""
    stream = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(stream)
    stream.seek(0)
    return FileResponse(
        stream, as_attachment=True, filename="".join(c if c.isalnum() or c in ".-" else "_" for c in name)
    )


def table_download(name: str, header: Sequence[str], rows: Iterable[Sequence[Any]], format: str) -> FileResponse:
    return download(f"{name}.{format}", lambda stream: write_table(header, rows, format, stream))
