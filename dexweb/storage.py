import os
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class FolderStorage(FileSystemStorage):
    """Flushes each file to the disk before a row can name it, and removes one that did not fit."""

    def _save(self, name: str, content: File) -> str:
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            with Path(self.path(name)).open("rb+") as file:
                os.fsync(file.fileno())
        except OSError:
            self.delete(name)
            raise
        return name
