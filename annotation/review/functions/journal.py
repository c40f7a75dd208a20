"""Writes rows and notes what they were, so that any action on functions can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

from annotation.accounts.models import User
from annotation.batches import batches, update_columns
from annotation.projects.models import Project
from annotation.review.functions.models import Function

Row = TypeVar("Row", bound=models.Model)
Values = dict[str, Any]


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
    values = {row.pk: [getattr(row, name) for name in names] for row in rows}
    first = values[rows[0].pk]
    if all(own == first for own in values.values()):
        columns = dict(zip(names, first, strict=True))
        for ids in batches(values):
            model._base_manager.filter(pk__in=ids).update(**columns)
        return
    database = connections[DEFAULT_DB_ALIAS]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for own in values.values():
        for at, name in enumerate(names):
            own[at] = fields[name].get_db_prep_save(own[at], database)
    update_columns(model, names, values)


def only(values: Values, names: Iterable[str]) -> Values:
    return {name: values[name] for name in names}


class Journal:
    """The writes of one action. Its caller holds the project's lock.

    Each change is `[model, id, before, after]`. A row that was made has no `before`, and one that
    was deleted has no `after`. Otherwise both hold only the columns that changed.
    """

    def __init__(self, user: User, project: Project) -> None:
        self.user = user
        self.project = project
        self.changes: list[list[Any]] = []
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
        """Takes columns as the database has them: `file_id`, not `file`."""
        self.update_each((row, columns) for row in rows)

    def update_each(self, edits: Iterable[tuple[models.Model, Mapping[str, Any]]]) -> None:
        """Gives each row values of its own. Rows whose same columns change are written together."""
        changed = defaultdict(list)
        for row, columns in edits:
            differing = [name for name, value in columns.items() if getattr(row, name) != value]
            if not differing:
                continue
            before = {name: as_noted(getattr(row, name)) for name in differing}
            self.note(row, before, {name: as_noted(columns[name]) for name in differing})
            for name in differing:
                setattr(row, name, columns[name])
            changed[type(row), tuple(differing)].append(row)
        for (model, names), rows in changed.items():
            write_columns(model, names, rows)

    def update_all(self, rows: models.QuerySet[Any], **columns: Any) -> None:
        """The same for thousands of rows that all change. It builds no model for each."""
        model = rows.model._meta.model_name
        after = {name: as_noted(value) for name, value in columns.items()}
        # Rows that were alike share one pair.
        pairs: dict[tuple[Any, ...], tuple[Values, Values]] = {}
        for row in rows.values_list("pk", *columns):
            values = row[1:]
            if values not in pairs:
                before = dict(zip(columns, map(as_noted, values), strict=True))
                differing = [name for name in columns if before[name] != after[name]]
                pairs[values] = only(before, differing), only(after, differing)
            self.changes.append([model, row[0], *pairs[values]])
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
        self.update_each((each, {"proposed": {part: None} | each.proposed}) for each in functions)

    def note(self, row: models.Model, before: Values | None, after: Values | None) -> None:
        self.changes.append([row._meta.model_name, row.pk, before, after])

    def ids_of(self, model: type[models.Model]) -> list[int]:
        """The rows of this model that were written, in that order."""
        ids = (pk for name, pk, *_values in self.changes if name == model._meta.model_name)
        return list(dict.fromkeys(ids))
