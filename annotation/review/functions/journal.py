"""Writes rows and notes what they were, so that any action on functions can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from annotation.accounts.models import User
from annotation.batches import batches, update_columns
from annotation.projects.models import Project
from annotation.review.functions.models import Function

Row = TypeVar("Row", bound=models.Model)
Values = dict[str, Any]


class JournalEntry(NamedTuple):
    """One write to one row. A step stores it as a list, in this order.

    A row that was made has no `before`, and one that was deleted has no `after`. Otherwise both
    hold only the columns that changed.
    """

    model: str
    pk: int
    before: Values | None
    after: Values | None

    def new_value(self, column: str) -> Any:
        return self.after.get(column) if self.after else None

    def old_value(self, column: str) -> Any:
        return self.before.get(column) if self.before else None


def as_noted(value: Any) -> Any:
    """A column's value as JSON holds it."""
    return value.isoformat() if isinstance(value, datetime) else value


def all_columns(row: models.Model) -> Values:
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    return {field.attname: as_noted(getattr(row, field.attname)) for field in fields}


def write_columns(
    model: type[models.Model], names: Sequence[str], rows: Sequence[models.Model]
) -> None:
    """Stores these columns as the rows now hold them."""
    by_row = {}
    for row in rows:
        by_row[row.pk] = [getattr(row, name) for name in names]
    first = by_row[rows[0].pk]
    if all(values == first for values in by_row.values()):
        columns = dict(zip(names, first, strict=True))
        for ids in batches(by_row):
            model._base_manager.filter(pk__in=ids).update(**columns)
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields = fields_of(model)
    for values in by_row.values():
        for index, name in enumerate(names):
            values[index] = fields[name].get_db_prep_save(values[index], database)
    update_columns(model, names, by_row)


@cache
def fields_of(model: type[models.Model]) -> dict[str, Any]:
    """The model's fields, by the names of their columns."""
    return {field.attname: field for field in model._meta.concrete_fields}


def pick(values: Values, names: Iterable[str]) -> Values:
    return {name: values[name] for name in names}


class Journal:
    """The writes of one action. Its caller holds the project's lock."""

    def __init__(self, user: User, project: Project) -> None:
        self.user = user
        self.project = project
        self.changes: list[JournalEntry] = []
        # What history says of the action.
        self.subjects: list[str] = []
        self.outcome: list[str] = []

    def create(self, row: Row) -> Row:
        return self.create_all([row])[0]

    def create_all(self, rows: Sequence[Row]) -> Sequence[Row]:
        if rows:
            type(rows[0])._base_manager.bulk_create(rows)
        for row in rows:
            self.note(row, None, all_columns(row))
        return rows

    def update(self, rows: Iterable[models.Model], **columns: Any) -> None:
        """Gives all the rows these values. Columns have the database's names: `file_id`."""
        self.update_each((row, columns) for row in rows)

    def update_each(self, edits: Iterable[tuple[models.Model, Mapping[str, Any]]]) -> None:
        """Gives each row values of its own. Rows whose same columns change are written together."""
        # A row that comes twice is written once, since half its changes may break a constraint.
        rows = {}
        changed: dict[int, list[str]] = defaultdict(list)
        for row, columns in edits:
            differing = [name for name, value in columns.items() if getattr(row, name) != value]
            if not differing:
                continue
            before = {name: as_noted(getattr(row, name)) for name in differing}
            self.note(row, before, {name: as_noted(columns[name]) for name in differing})
            for name in differing:
                setattr(row, name, columns[name])
            rows[id(row)] = row
            changed[id(row)] += differing

        alike = defaultdict(list)
        for key, row in rows.items():
            alike[type(row), tuple(dict.fromkeys(changed[key]))].append(row)
        for (model, names), group in alike.items():
            write_columns(model, names, group)

    def update_all(self, rows: models.QuerySet[Any], **columns: Any) -> None:
        """Does as `update` for thousands of rows that all change, with no model for each."""
        model = str(rows.model._meta.model_name)
        after = {name: as_noted(value) for name, value in columns.items()}
        # Rows that were alike share one pair of `before` and `after`.
        pairs: dict[tuple[Any, ...], tuple[Values, Values]] = {}
        for row in rows.values_list("pk", *columns):
            values = row[1:]
            if values not in pairs:
                before = dict(zip(columns, map(as_noted, values), strict=True))
                differing = [name for name in columns if before[name] != after[name]]
                pairs[values] = pick(before, differing), pick(after, differing)
            self.changes.append(JournalEntry(model, row[0], *pairs[values]))
        rows.update(**columns)

    def delete(self, rows: Iterable[models.Model]) -> None:
        for _model, alike in groupby(rows, type):
            for batch in batches(alike):
                for row in batch:
                    self.note(row, all_columns(row), None)
                ids = [row.pk for row in batch]
                type(batch[0])._base_manager.filter(pk__in=ids).delete()

    def touch(self, functions: Iterable[Function], part: str) -> None:
        """Notes that a person has changed this part of them, so that drafts leave them alone."""
        self.update_each(
            (function, {"proposed": {part: None} | function.proposed}) for function in functions
        )

    def note(self, row: models.Model, before: Values | None, after: Values | None) -> None:
        self.changes.append(JournalEntry(str(row._meta.model_name), row.pk, before, after))

    def changes_to(self, model: type[models.Model]) -> list[JournalEntry]:
        name = model._meta.model_name
        return [change for change in self.changes if change.model == name]

    def ids_of(self, model: type[models.Model]) -> list[int]:
        """The rows of this model that were written, in that order."""
        return list(dict.fromkeys(change.pk for change in self.changes_to(model)))
