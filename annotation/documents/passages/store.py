"""Writes the passages of a version, and reads them back as the values that readers give."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from annotation.batches import batches, insert_rows
from annotation.documents.export import requirement_record
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Import, Section, StoredPassage
from annotation.documents.passages.outline import OutlineEntry
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from extraction.formats import Part, Passage, PassageKind, Place
from extraction.records import Record

PASSAGE_COLUMNS = [
    "version",
    "index",
    "requirement",
    "kind",
    "own_text",
    "place",
    "headings",
    "level",
    "name",
    "parts",
    "in_scope",
    "read_in_scope",
]
SECTION_COLUMNS = ["version", "number", "depth", "title", "first", "last"]

Values = tuple[Any, ...]

as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
# Neighbours stand under the same headings.
headings_as_json = lru_cache(maxsize=1)(as_json)


class StoredDocument(NamedTuple):
    """A document's latest version, whole and in order."""

    passages: list[Passage]
    passage_ids: list[int]


def passage_values(passage: Passage, row: Record | None) -> Values:
    """The passage's values for `PASSAGE_COLUMNS`, from `kind` on. `row` is its requirement."""
    place = {name: value for name, value in zip(Place._fields, passage.place, strict=True) if value}
    return (
        passage.kind.value,
        None if row and row.text == passage.text else passage.text,
        as_json(place),
        headings_as_json(passage.headings),
        passage.level,
        passage.name,
        as_json(passage.parts),
        passage.in_scope,
        passage.in_scope,
    )


def write_passages(version: Import, passages: Iterable[tuple[int, int | None, Values]]) -> None:
    """Stores each passage, given with its index and the id of its requirement."""
    version_id = version.pk
    rows = [(version_id, index, row_id, *values) for index, row_id, values in passages]
    insert_rows(StoredPassage, PASSAGE_COLUMNS, rows)


def write_sections(version: Import, entries: Iterable[tuple[int, OutlineEntry]]) -> None:
    """Stores each entry of the outline, given with its number."""
    rows = [
        (version.pk, number, entry.depth, entry.title, entry.first, entry.last)
        for number, entry in entries
    ]
    insert_rows(Section, SECTION_COLUMNS, rows)


def stored_documents(project: Project) -> Iterator[StoredDocument]:
    """Gives the latest version of each of the project's documents, whole and in order.

    Scope is as the experts left it. A record has spans once its requirement is finished.
    """
    for version in latest_versions(project):
        passages: list[Passage] = []
        passage_ids = []
        for batch in batches(version.passages.select_related("requirement").iterator()):
            passages += as_passages(batch)
            passage_ids += [stored.pk for stored in batch]
        yield StoredDocument(passages, passage_ids)


def as_passages(batch: list[StoredPassage]) -> Iterator[Passage]:
    """Turns stored passages back into those that a reader gives."""
    labels = read_labels(stored.requirement for stored in batch if stored.requirement)
    for stored in batch:
        row = stored.requirement
        yield Passage(
            kind=PassageKind(stored.kind),
            text=stored.text,
            place=Place(**stored.place),
            headings=tuple(stored.headings),
            level=stored.level,
            name=stored.name,
            parts=tuple(Part(*part) for part in stored.parts),
            in_scope=stored.in_scope,
            record=requirement_record(row, labels[row.pk]) if row else None,
        )
