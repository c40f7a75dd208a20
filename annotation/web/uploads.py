"""Files and pasted text that people send."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.files import File
from django.utils.translation import gettext as _
from rest_framework import serializers

from annotation.errors import Refused
from extraction.formats import ListedName, parse_names, read_names


class FileOrTextSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, allow_null=True, max_length=255)
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="Instead of a file."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if bool(given.get("file")) == bool(given.get("text", "").strip()):
            raise Refused(_("Give either a file or some text."))
        return given


@contextmanager
def on_disk(file: File) -> Iterator[Path]:
    """Parsers need a path, which neither a small upload nor a remote storage has."""
    with tempfile.TemporaryDirectory(prefix="dex-") as folder:
        path = Path(folder, "file")
        with file.open("rb") as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        yield path


def names_in(file: File | None = None, text: str = "") -> list[ListedName]:
    if file:
        with on_disk(file) as path:
            names = read_names(path, name=file.name)
    else:
        names = parse_names(text)
    if not names:
        raise Refused(_("No names were found."))
    return names
