"""Gives each version of the documents that were imported earlier its passages and its outline.

Those imports kept only their requirements, so each requirement becomes one passage in scope.
"""

from typing import Any

from django.db import migrations

from annotation.batches import batches
from annotation.documents.passages.outline import Outline

PATH_SEPARATOR = " > "
# The position and the module of each requirement, by its id.
Spots = dict[int, tuple[int, str]]


def add_passages(apps: Any, schema_editor: Any) -> None:
    for document in apps.get_model("annotation", "Document").objects.all():
        rows = apps.get_model("annotation", "Requirement").objects
        spots = spots_of(rows.filter(added_by__document=document, is_current=True))
        # From the latest version backwards, as undoing each would leave the document.
        for version in document.imports.filter(state="done").order_by("-finished_at"):
            store_version(apps, version, spots)
            for pk in version.added.values_list("pk", flat=True):
                spots.pop(pk, None)
            spots |= spots_of(version.retired.all())
            for pk, (position, _key, module, *_rest) in version.moves.items():
                spots[int(pk)] = (position, module)


def spots_of(rows: Any) -> Spots:
    columns = rows.values_list("pk", "position", "module").iterator()
    return {pk: (position, module) for pk, position, module in columns}


def store_version(apps: Any, version: Any, spots: Spots) -> None:
    passage = apps.get_model("annotation", "StoredPassage")
    section = apps.get_model("annotation", "Section")
    outline = Outline()
    for batch in batches(enumerate(sorted(spots, key=spots.__getitem__))):
        passages = []
        for index, pk in batch:
            _position, module = spots[pk]
            headings = module.split(PATH_SEPARATOR) if module else []
            outline.add(index, headings)
            passages.append(
                passage(
                    version_id=version.pk,
                    index=index,
                    requirement_id=pk,
                    kind="paragraph",
                    place={},
                    headings=headings,
                    level=0,
                    parts=[],
                    in_scope=True,
                    read_in_scope=True,
                )
            )
        passage.objects.bulk_create(passages)
    sections = [
        section(
            version_id=version.pk,
            number=number,
            depth=entry.depth,
            title=entry.title,
            first=entry.first,
            last=entry.last,
        )
        for number, entry in enumerate(outline.entries)
    ]
    section.objects.bulk_create(sections, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0002_passages")]
    operations = [migrations.RunPython(add_passages, migrations.RunPython.noop)]
