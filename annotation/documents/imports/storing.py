"""Stores the passages and the rows of an import, unseen, a batch at a time."""

import json
from collections.abc import Iterable, Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches import batches, insert_rows
from annotation.documents.imports.reading import row_of
from annotation.documents.imports.switching import Spot
from annotation.documents.imports.versions import Plan
from annotation.documents.labels.store import Labels, write_labels
from annotation.documents.models import Import, Requirement, State
from annotation.documents.passages.outline import Outline
from annotation.documents.passages.store import write_passages, write_sections
from annotation.jobs.running import Run
from extraction.formats import Passage, PassageKind
from extraction.records import Record
from extraction.text import detect_language

BATCH = 1000
ROW_COLUMNS = [
    "project",
    "added_by",
    "previous",
    "is_current",
    "is_out_of_scope",
    "text",
    "language",
    "state",
    "finished_by",
    "is_touched",
    "is_double",
    "priority",
    *Spot._fields,
]


class Storing:
    """One attempt at storing an import."""

    def __init__(self, run: Run, upload: Import, plan: Plan) -> None:
        assert upload.document
        self.run = run
        self.upload = upload
        self.plan = plan
        self.first_position = upload.document.position_of(0)
        self.rows_seen = 0
        self.outline = Outline()
        self.spots: dict[int, Spot] = {}
        """Where each unchanged row now stands."""

    def store(self, passages: Iterable[Passage]) -> None:
        for batch in batches(enumerate(passages), BATCH):
            self.store_batch(batch)
        for entries in batches(enumerate(self.outline.entries), BATCH):
            with transaction.atomic():
                self.run.confirm()
                write_sections(self.upload, entries)

    def store_batch(self, batch: list[tuple[int, Passage]]) -> None:
        row_ids = {}
        fresh = {}
        values = []
        for index, passage in batch:
            title = passage.text if passage.kind is PassageKind.HEADING else None
            self.outline.add(index, passage.headings, title=title)
            if (record := row_of(passage)) is None:
                continue
            spot = spot_of(record, self.first_position + self.rows_seen)
            if row_id := self.plan.unchanged.get(self.rows_seen):
                row_ids[index] = row_id
                self.spots[row_id] = spot
            else:
                fresh[spot.position] = (index, record)
                values.append(self.row_values(record, spot, in_scope=passage.in_scope))
            self.rows_seen += 1

        with transaction.atomic():
            done = self.rows_seen / max(self.plan.rows, 1)
            self.run.confirm(step=_("Storing requirements"), progress=done)
            insert_rows(Requirement, ROW_COLUMNS, values)
            row_ids |= self.label_new_rows(fresh)
            placed = [(index, passage, row_ids.get(index)) for index, passage in batch]
            write_passages(self.upload, placed)

    def row_values(self, record: Record, spot: Spot, *, in_scope: bool) -> tuple[object, ...]:
        is_labelled = record.spans is not None
        return (
            self.upload.project_id,
            self.upload.pk,
            self.plan.changed.get(self.rows_seen),
            False,
            not in_scope,
            record.text,
            detect_language(record.text),
            State.DONE.value if is_labelled else State.OPEN.value,
            self.upload.by_id if is_labelled else None,
            is_labelled,
            False,
            0,
            spot.position,
            spot.key,
            spot.module,
            spot.place,
            json.dumps(spot.columns),
        )

    def label_new_rows(self, fresh: Mapping[int, tuple[int, Record]]) -> dict[int, int]:
        """Writes the labels of the rows at these positions. Returns their ids, by passage."""
        if not fresh:
            return {}
        # The database would go by the import's index if it could, and read all its rows each time.
        rows = self.upload.project.requirements.filter(position__range=(min(fresh), max(fresh)))
        row_ids = {}
        labels = {}
        for pk, position, added_by in rows.values_list("pk", "position", "added_by"):
            if added_by == self.upload.pk:
                index, record = fresh[position]
                row_ids[index] = pk
                if record.spans is not None:
                    labels[pk] = Labels(record.spans, done=True)
        write_labels(labels, author=self.upload.by)
        return row_ids


def spot_of(record: Record, position: int) -> Spot:
    columns = dict(record.columns)
    if record.project:
        columns["project"] = record.project
    return Spot(position, record.id, record.module, record.place, columns)
