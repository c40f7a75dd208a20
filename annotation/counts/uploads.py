"""Count sheets that people send."""

import re

from django.core.files import File
from rest_framework import serializers

from annotation.web.uploads import on_disk
from counting.sheets import CountSheet, read_count_sheet


class SheetSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=255, help_text="xlsx or CSV, with a name and a type for each function.")
    sheets = serializers.CharField(
        max_length=2000, allow_blank=True, default="", help_text="Where several worksheets hold a list: their names."
    )


def sheet_in(file: File, sheets: str) -> CountSheet:
    with on_disk(file) as path:
        chosen = [name for part in re.split("[,，]", sheets) if (name := part.strip())]
        return read_count_sheet(path, name=file.name, sheets=chosen)
