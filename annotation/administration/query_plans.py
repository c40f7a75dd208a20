"""Keeps PostgreSQL from reading every project's rows to find a batch of one project's."""

from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

# Below this a table is quick to read whole.
SMALL_TABLE_PAGES = 50
GROWN_TABLES = """
    SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND relname LIKE 'annotation%%' AND pg_table_is_visible(oid)
    AND pg_relation_size(oid) / current_setting('block_size')::int > 4 * relpages + %s
"""


def prefer_indexes(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Makes a new connection favour indexes. PgBouncer would refuse this as a startup option."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # The default, 4, is for data that comes from a spinning disk.
            cursor.execute("SET random_page_cost = 1.1")


def analyse_grown_tables() -> None:
    """Takes statistics without waiting for autovacuum, which may come a minute after an import.

    With none, the planner takes any long list of ids to match most of a table.
    """
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(GROWN_TABLES, [SMALL_TABLE_PAGES])
        for (table,) in cursor.fetchall():
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")
