"""Writes rows and notes what they were, so that any action on functions can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, TypeVar

from django.db import models

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.projects.models import Project
from annotation.review.functions.models import Function

Row = TypeVar("Row", bound=models.Model)
Values = dict[str, Any]


def stored(value: Any) -> Any:
    """A column's value as JSON holds it."""
    return value.isoformat() if isinstance(value, datetime) else value


def columns_of(row: models.Model) -> Values:
    fields = [field for field in row._meta.concrete_fields if not field.primary_key]
    return {field.attname: stored(getattr(row, field.attname)) for field in fields}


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
            self.note(row, None, columns_of(row))
        return rows

    def update(self, rows: Iterable[models.Model], **columns: Any) -> None:
        """Takes columns as the database has them: `file_id`, not `file`."""
        changed = defaultdict(list)
        for row in rows:
            differing = [name for name, value in columns.items() if getattr(row, name) != value]
            if not differing:
                continue
            before = {name: stored(getattr(row, name)) for name in differing}
            self.note(row, before, {name: stored(columns[name]) for name in differing})
            for name in differing:
                setattr(row, name, columns[name])
            changed[type(row)].append(row.pk)
        for model, ids in changed.items():
            for batch in batches(ids):
                model._base_manager.filter(pk__in=batch).update(**columns)

    def delete(self, rows: Iterable[models.Model]) -> None:
        for row in rows:
            self.note(row, columns_of(row), None)
            type(row)._base_manager.filter(pk=row.pk).delete()

    def touch(self, functions: Iterable[Function], part: str) -> None:
        """Notes that a person has changed this part of them, so that drafts leave them alone."""
        for function in functions:
            self.update([function], proposed={part: None} | function.proposed)

    def note(self, row: models.Model, before: Values | None, after: Values | None) -> None:
        self.changes.append([row._meta.model_name, row.pk, before, after])

    def ids_of(self, model: type[models.Model]) -> list[int]:
        """The rows of this model that were written, in that order."""
        ids = (pk for name, pk, *_values in self.changes if name == model._meta.model_name)
        return list(dict.fromkeys(ids))
