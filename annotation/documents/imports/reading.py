"""From what was uploaded to the reader of its format."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from django.core.files import File
from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.documents.models import Import, ImportState
from annotation.errors import Refused
from annotation.web.uploads import on_disk
from extraction.formats import FileReading, Passage, ReadOptions, open_file
from extraction.messages import InputError
from extraction.records import MAX_TEXT_LENGTH, Record


def as_one_file(files: Sequence[File]) -> File | None:
    """Gives the one uploaded file, or zips brat's texts and labels together for their reader."""
    if len(files) < 2:
        return next(iter(files), None)
    names = [Path(str(file.name)) for file in files]
    if {name.suffix.lower() for name in names} != {".ann", ".txt"}:
        raise Refused(_("Upload one file at a time. Only brat's .ann and .txt files go together."))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, file in zip(names, files, strict=True):
            archive.writestr(name.name, file.read())
    return File(packed, name=f"{names[0].stem}.zip")


@contextmanager
def reading_of(upload: Import) -> Iterator[FileReading]:
    """Opens the upload's file with its reading options."""
    with on_disk(upload.file) as path:
        yield open_file(path, ReadOptions.from_json(upload.options), name=upload.name)


def take_earlier_choices(upload: Import) -> None:
    """Gives a new version the reading options of the last one, if they fit it."""
    is_same_document = Q(document=upload.document) if upload.document else Q(name=upload.name)
    done = upload.project.imports.filter(is_same_document, state=ImportState.DONE)
    earlier = done.values_list("options", flat=True).first()
    if upload.options or not earlier:
        return
    upload.options = earlier
    try:
        with reading_of(upload) as reading:
            fits = any(isinstance(item, Passage) and item.record for item in reading.passages())
    except InputError:
        fits = False
    upload.options = earlier if fits else {}
    upload.save(update_fields=["options"])


def row_of(passage: Passage) -> Record | None:
    """The requirement to store for a passage, if it has one that fits.

    Out of scope, the reader lets empty and overlong texts through.
    """
    record = passage.record
    if record and record.text.strip() and len(record.text) <= MAX_TEXT_LENGTH:
        return record
    return None
