"""Stores the passages and the rows of an import, unseen, a batch at a time."""

import json
import pickle
from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import starmap
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.batches import batches, insert_rows
from annotation.documents.imports.reading import row_of
from annotation.documents.imports.switching import Placement
from annotation.documents.imports.versions import Fingerprint, Plan
from annotation.documents.labels.store import Labels, write_labels
from annotation.documents.models import Import, Requirement, State
from annotation.documents.passages.outline import Outline
from annotation.documents.passages.store import (
    Values,
    passage_values,
    write_passages,
    write_sections,
)
from annotation.documents.text_filters import filter_bits, store_filter
from annotation.jobs.running import Run
from extraction.formats import Passage, PassageKind
from extraction.records import Record, Span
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
    *Placement._fields,
]

# What waits in the spool is plain tuples, which are quick to pickle.
# A requirement: its number, text and spans, and its `Placement` without the position.
SpooledRow = tuple[int, str, tuple[Span, ...] | None, Values]
# A passage: its index, its `passage_values` and its requirement.
SpooledPassage = tuple[int, Values, SpooledRow | None]


class ImportWriter:
    """One attempt at storing an import.

    No row can be stored until all are compared with the last version. They wait in `spool`, a
    temporary file, since a large file would fill the memory and is slow to read a second time.
    """

    def __init__(self, run: Run, upload: Import, spool: IO[bytes]) -> None:
        self.run = run
        self.upload = upload
        self.spool = spool
        self.batch_count = 0
        self.outline = Outline()
        self.fingerprints: list[Fingerprint] = []
        self.placements: dict[int, Placement] = {}
        """Where each unchanged row now stands."""

    def read(self, passages: Iterable[Passage]) -> None:
        """Puts the passages in the spool, and notes the outline and the rows' fingerprints."""
        for batch in batches(starmap(self.take, enumerate(passages)), BATCH):
            pickle.dump(batch, self.spool)
            self.batch_count += 1
            self.run.progress(_("Reading requirements"), 0)

    def take(self, index: int, passage: Passage) -> SpooledPassage:
        """Notes a passage, and returns it as the spool holds it."""
        title = passage.text if passage.kind is PassageKind.HEADING else None
        self.outline.add(index, passage.headings, title=title)
        row = None
        if record := row_of(passage):
            number = len(self.fingerprints)
            self.fingerprints.append(Fingerprint.of(record, passage.in_scope))
            where = (record.id, record.module, record.place, other_columns(record))
            row = (number, record.text, record.spans, where)
        return index, passage_values(passage, record), row

    def spooled(self) -> Iterator[list[SpooledPassage]]:
        self.spool.seek(0)
        for _batch in range(self.batch_count):
            yield pickle.load(self.spool)

    def texts(self, numbers: Container[int]) -> dict[int, str]:
        """The texts of the rows with these numbers."""
        texts = {}
        for batch in self.spooled():
            for _index, _values, row in batch:
                if row is None:
                    continue
                number, text, _spans, _where = row
                if number in numbers:
                    texts[number] = text
        return texts

    def store(self, plan: Plan) -> None:
        """Stores all that was read, unseen. An unchanged row is not stored again."""
        for done, batch in enumerate(self.spooled()):
            self.store_batch(plan, batch, done / self.batch_count)
        for entries in batches(enumerate(self.outline.entries), BATCH):
            with transaction.atomic():
                self.run.confirm()
                write_sections(self.upload, entries)

    def store_batch(self, plan: Plan, batch: list[SpooledPassage], progress: float) -> None:
        assert self.upload.document
        first_position = self.upload.document.position_of(0)
        row_ids = {}
        fresh = {}
        new_rows = []
        searchable = []
        if plan.elsewhere:
            batch = [passage for passage in batch if row_number(passage) not in plan.elsewhere]
        for index, _values, row in batch:
            if row is None:
                continue
            number, text, spans, where = row
            placement = Placement(first_position + number, *where)
            if row_id := plan.unchanged.get(number):
                row_ids[index] = row_id
                self.placements[row_id] = placement
            else:
                fresh[placement.position] = (index, spans)
                searchable += [text, placement.key]
                fingerprint = self.fingerprints[number]
                previous = plan.changed.get(number)
                new_rows.append(self.row_values(text, fingerprint, placement, previous))
        bits = filter_bits(searchable)

        with transaction.atomic():
            self.run.confirm(step=_("Storing requirements"), progress=progress)
            insert_rows(Requirement, ROW_COLUMNS, new_rows)
            new_ids = self.label_new_rows(fresh)
            store_filter(self.upload, new_ids.values(), bits)
            row_ids |= new_ids
            passages = [(index, row_ids.get(index), values) for index, values, _row in batch]
            write_passages(self.upload, passages)

    def row_values(
        self, text: str, row: Fingerprint, placement: Placement, previous: int | None
    ) -> Values:
        """A new requirement's values, in the order of `ROW_COLUMNS`."""
        return (
            self.upload.project_id,
            self.upload.pk,
            previous,
            False,  # is_current
            not row.in_scope,  # is_out_of_scope
            text,
            detect_language(text),
            State.DONE.value if row.is_labelled else State.OPEN.value,
            self.upload.by_id if row.is_labelled else None,  # finished_by
            row.is_labelled,  # is_touched
            False,  # is_double
            0,  # priority
            placement.position,
            placement.key,
            placement.module,
            placement.place,
            json.dumps(placement.columns),
        )

    def label_new_rows(self, fresh: Mapping[int, Values]) -> dict[int, int]:
        """Writes the spans of new rows, and returns their ids by the index of their passage.

        `fresh` has each row's index and spans, by its position.
        """
        if not fresh:
            return {}
        # Asked for this import's rows, the database might read all of them for each batch.
        rows = self.upload.project.requirements.filter(position__range=(min(fresh), max(fresh)))
        row_ids = {}
        labels = {}
        for pk, position, added_by in rows.values_list("pk", "position", "added_by"):
            if added_by == self.upload.pk:
                index, spans = fresh[position]
                row_ids[index] = pk
                if spans is not None:
                    labels[pk] = Labels(spans, done=True)
        write_labels(labels, author=self.upload.by)
        return row_ids


def row_number(passage: SpooledPassage) -> int | None:
    _index, _values, row = passage
    if row is None:
        return None
    number, _text, _spans, _where = row
    return number


def other_columns(record: Record) -> dict[str, str]:
    """The file's columns that a requirement keeps only for export."""
    columns = dict(record.columns)
    if record.project:
        columns["project"] = record.project
    return columns
