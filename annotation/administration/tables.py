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
PASSING = ["worker", "signinattempt"]


def latest_applied(loader: MigrationLoader) -> str | None:
    known = [
        node for leaf in loader.graph.leaf_nodes(APP) for node in loader.graph.forwards_plan(leaf)
    ]
    return next(
        (
            name
            for app, name in reversed(known)
            if app == APP and (app, name) in loader.applied_migrations
        ),
        None,
    )


def models_at(migration: str) -> list[type[Model]]:
    """As the database has them after that migration, which need not be how this release defines
    them.
    """
    apps = MigrationLoader(None).project_state((APP, migration)).apps
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return [
        model for model in models if not model._meta.proxy and model._meta.model_name not in PASSING
    ]


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads the database as it was at one moment.

    On SQLite, `atomic` would make every writer wait.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN DEFERRED"
            if connection.vendor == "sqlite"
            else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def stored_fields(model: type[Model]) -> dict[str, Any]:
    return {
        field.attname: field for field in model._meta.local_concrete_fields if not field.generated
    }


def as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def dump_table(model: type[Model], stream: IO[bytes]) -> None:
    """The first line names the columns."""
    columns = list(stored_fields(model))
    encode = json.JSONEncoder(ensure_ascii=False, default=as_text).encode
    stream.write(f"{encode(columns)}\n".encode())
    for rows in batches(model._base_manager.order_by("pk").values_list(*columns).iterator()):
        # A lone surrogate comes out as the escape that JSON has for it.
        stream.write("".join(f"{encode(row)}\n" for row in rows).encode(errors="backslashreplace"))


def load_table(model: type[Model], lines: Iterable[bytes]) -> None:
    """Goes past the models, which would stamp each row with the present time."""
    rows, known = map(json.loads, lines), stored_fields(model)
    fields = [known[name] for name in next(rows)]
    with connection.cursor() as cursor:
        for batch in batches(rows):
            values = [
                [prepared(*pair, cursor.db) for pair in zip(fields, row, strict=True)]
                for row in batch
            ]
            insert_rows(model, [field.name for field in fields], values)
        for statement in connection.ops.sequence_reset_sql(no_style(), [model]):
            cursor.execute(statement)


def prepared(field: Any, value: object, database: Any) -> Any:
    return field.get_db_prep_save(field.to_python(value), database)


def empty_tables(models: Iterable[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
