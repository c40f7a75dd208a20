import os
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class FolderStorage(FileSystemStorage):
    """A file is on the disk before a row can name it, and one that did not fit leaves nothing
    behind.
    """

    def _save(self, name: str, content: File) -> str:
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            with Path(self.path(name)).open("rb+") as file:
                os.fsync(file.fileno())
        except OSError:
            self.delete(name)
            raise
        return name
