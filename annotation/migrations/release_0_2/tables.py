"""The database as a migration sees it. Its models are made at run time, so they have no types."""

from collections.abc import Sequence
from typing import Any

from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper

# One row of a historical model.
Record = Any
# A historical model's manager, or a query set of it.
Records = Any
# The values of one row, in the order of its columns.
Values = tuple[str | int | None, ...]


class Tables:
    """Has each model's manager under the model's name, and writes many rows quickly."""

    def __init__(self, apps: Apps, connection: BaseDatabaseWrapper) -> None:
        self.apps = apps
        self.connection = connection

    def __getattr__(self, name: str) -> Records:
        return self.apps.get_model("annotation", name)._base_manager

    def insert(self, manager: Records, columns: Sequence[str], rows: Sequence[Values]) -> None:
        names = ", ".join(map(self.connection.ops.quote_name, columns))
        blanks = ", ".join(["%s"] * len(columns))
        self.run(f"INSERT INTO {manager.model._meta.db_table} ({names}) VALUES ({blanks})", rows)

    def update(self, manager: Records, columns: Sequence[str], rows: Sequence[Values]) -> None:
        """Each row ends with its id."""
        settings = ", ".join(f"{self.connection.ops.quote_name(name)} = %s" for name in columns)
        self.run(f"UPDATE {manager.model._meta.db_table} SET {settings} WHERE id = %s", rows)

    def run(self, statement: str, rows: Sequence[Values]) -> None:
        with self.connection.cursor() as cursor:
            cursor.executemany(statement, rows)
