import io

import pytest

from extraction.formats import WRITERS, Problem, ReadOptions, open_file, write_records
from extraction.records import Record


class Result:
    def __init__(self, reading):
        items = list(reading)
        self.reading = reading
        self.records = [item for item in items if isinstance(item, Record)]
        self.texts = [record.text for record in self.records]
        self.ids = [record.id for record in self.records]
        self.spans = [record.spans for record in self.records]
        self.errors = [str(item) for item in items if isinstance(item, Problem) and item.is_error]
        self.warnings = [
            str(item) for item in items if isinstance(item, Problem) and not item.is_error
        ]


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    """Saves text, bytes or anything with a `save` method under the given name."""
    folder = tmp_path_factory.mktemp("files")

    def save(name, content):
        if hasattr(content, "save"):
            content.save(folder / name)
        else:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return folder / name

    return save


@pytest.fixture(scope="module")
def read(save):
    return lambda name, content, **options: Result(
        open_file(save(name, content), ReadOptions(**options))
    )


@pytest.fixture(scope="module")
def export():
    def export(records, format):
        stream = io.BytesIO()
        write_records(iter(records), format, stream)
        return stream.getvalue()

    return export


@pytest.fixture(scope="module")
def round_trip(read, export):
    return lambda records, format: read("export" + WRITERS[format].suffix, export(records, format))
