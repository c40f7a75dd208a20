"""A project's requirements and their labels, as a file."""

from collections.abc import Iterator

from django.http import FileResponse

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.queries import find_requirements
from annotation.projects.downloads import file_download
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from extraction.formats import WRITERS, write_records
from extraction.records import Record

ROWS_PER_READ = 2000


def requirement_record(row: Requirement, labels: Labels) -> Record:
    """Turns a row into a record. Only a finished row has spans: half-done work is no label."""
    spans = labels.spans if labels.done else None
    columns = dict(row.columns)
    project = columns.pop("project", "")
    return Record(row.text, spans, row.key, project, row.module, row.place, columns)


def records_of(rows: RequirementQuerySet) -> Iterator[Record]:
    for batch in batches(rows.iterator(), ROWS_PER_READ):
        labels = read_labels(batch)
        for row in batch:
            yield requirement_record(row, labels[row.pk])


def export_requirements(user: User, project: Project, format: str, **filters: str) -> FileResponse:
    require_sight(user, project)
    rows = find_requirements(user, project, **filters)
    name = project.name + WRITERS[format].suffix
    return file_download(
        user, project, name, lambda stream: write_records(records_of(rows), format, stream)
    )
