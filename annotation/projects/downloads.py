"""Files for people to take away."""

import re
import tempfile
from collections.abc import Callable, Iterable, Sequence
from typing import IO, Any

from django.http import FileResponse
from rest_framework import serializers

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.projects.models import Project
from extraction.formats import write_table


class TableQuery(serializers.Serializer):
    format = serializers.ChoiceField(["csv", "xlsx"], default="csv")


def file_download(
    user: User, project: Project | None, name: str, write: Callable[[IO[bytes]], object]
) -> FileResponse:
    """Gives what `write` writes as a download, and records the export in the history.

    It is written to disk first, so that a failure never gives half a file.
    """
    record(Action.EXPORT, by=user, project=project, subject=name)
    stream = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(stream)
    stream.seek(0)
    return FileResponse(stream, as_attachment=True, filename=re.sub(r"[^\w.-]", "_", name))


def table_download(
    user: User,
    project: Project | None,
    name: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Any]],
    format: str,
) -> FileResponse:
    """Gives a table as a download, in CSV or as a workbook."""
    return file_download(
        user, project, f"{name}.{format}", lambda stream: write_table(header, rows, format, stream)
    )
