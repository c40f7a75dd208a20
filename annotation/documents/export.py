from collections.abc import Iterator

from django.http import FileResponse

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import read_labels
from annotation.documents.models import RequirementQuerySet
from annotation.documents.queries import find_requirements
from annotation.projects.downloads import download
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from extraction.formats import WRITERS, write_records
from extraction.records import Record


def records_of(rows: RequirementQuerySet) -> Iterator[Record]:
    """Only finished rows carry spans, so that nothing half done is ever taken for a label."""
    for batch in batches(rows.iterator(), 2000):
        labels = read_labels(batch)
        for row in batch:
            spans = labels[row.pk].spans if labels[row.pk].done else None
            yield Record(
                row.text,
                spans,
                row.key,
                row.columns.pop("project", ""),
                row.module,
                row.place,
                row.columns,
            )


def export_requirements(user: User, project: Project, format: str, **filters: str) -> FileResponse:
    require_sight(user, project)
    rows = find_requirements(user, project, **filters)
    name = project.name + WRITERS[format].suffix
    return download(
        user, project, name, lambda stream: write_records(records_of(rows), format, stream)
    )
