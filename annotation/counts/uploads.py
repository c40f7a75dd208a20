"""Count sheets that people send."""

from django.core.files import File
from rest_framework import serializers

from annotation.web.uploads import on_disk
from counting.sheets import CountSheet, read_count_sheet


class SheetSerializer(serializers.Serializer):
    file = serializers.FileField(max_length=255, help_text="xlsx or CSV, with a name and a type for each function.")


def sheet_in(file: File) -> CountSheet:
    with on_disk(file) as path:
        return read_count_sheet(path, name=file.name)
