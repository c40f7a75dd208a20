from collections.abc import Iterator
from contextlib import contextmanager

from annotation.requirements.models import Import
from annotation.web.uploads import on_disk
from extraction.formats import Reading, ReadOptions, open_file


@contextmanager
def reading_of(upload: Import) -> Iterator[Reading]:
    with on_disk(upload.file) as path:
        yield open_file(path, ReadOptions.from_json(upload.options), name=upload.name)
