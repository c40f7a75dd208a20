"""Every table that a backup holds, as lines of JSON that mean the same to SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.core.management.color import no_style
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from annotation.batches import batches, insert_rows

# Django's own apps hold only sessions and what `migrate` makes again.
APP = "annotation"
NOT_BACKED_UP = ["worker", "signinattempt"]


def latest_applied(loader: MigrationLoader) -> str | None:
    """Names the last of this release's migrations that the database has had."""
    latest = None
    for leaf in loader.graph.leaf_nodes(APP):
        for app, name in loader.graph.forwards_plan(leaf):
            if app == APP and (app, name) in loader.applied_migrations:
                latest = name
    return latest


def models_at(migration: str) -> list[type[Model]]:
    """Gives the models as they were after a migration, which may not be the latest."""
    apps = MigrationLoader(None).project_state((APP, migration)).apps
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return [
        model
        for model in models
        if not model._meta.proxy and model._meta.model_name not in NOT_BACKED_UP
    ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads the database as it was at one moment.

    On SQLite, `atomic` would make every writer wait.
    """
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def stored_fields(model: type[Model]) -> dict[str, Any]:
    """The fields that a backup holds, by the names of their columns."""
    return {
        field.attname: field for field in model._meta.local_concrete_fields if not field.generated
    }


def as_json_string(value: object) -> str:
    """Writes a value for which JSON has no type, in a way that its field can read back."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return str(value)


def dump_table(model: type[Model], stream: IO[bytes]) -> None:
    """Writes a line with the columns' names, and then a line for each row."""
    columns = list(stored_fields(model))
    encode = json.JSONEncoder(ensure_ascii=False, default=as_json_string).encode
    stream.write(f"{encode(columns)}\n".encode())
    for rows in batches(model._base_manager.order_by("pk").values_list(*columns).iterator()):
        lines = "".join(f"{encode(row)}\n" for row in rows)
        # A lone surrogate comes out as the escape that JSON has for it.
        stream.write(lines.encode(errors="backslashreplace"))


def load_table(model: type[Model], lines: Iterable[bytes]) -> None:
    """Inserts dumped rows directly. The models would stamp each with the present time."""
    rows = map(json.loads, lines)
    known = stored_fields(model)
    fields = [known[name] for name in next(rows)]
    with connection.cursor() as cursor:
        for batch in batches(rows):
            values = [prepared_row(fields, row, cursor.db) for row in batch]
            insert_rows(model, [field.name for field in fields], values)
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def prepared_row(fields: list[Any], row: list[object], database: Any) -> list[Any]:
    return [
        field.get_db_prep_save(field.to_python(value), database)
        for field, value in zip(fields, row, strict=True)
    ]


def empty_tables(models: Iterable[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
