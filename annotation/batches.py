import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

T = TypeVar("T")
ROWS_PER_STATEMENT = 500
HAS_UPDATE_FROM = (3, 33)


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Keeps memory, write transactions and the number of SQL parameters small."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def insert_rows(
    model: type[models.Model], fields: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Takes values as the database does.

    Building a model for each row would take ten times as long as storing it.
    """
    quote = connection.ops.quote_name
    columns = {field.name: quote(str(field.column)) for field in model._meta.concrete_fields}
    names = ", ".join(columns[name] for name in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES"
    if not rows:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            for blanks, values in as_few_statements(rows):
                cursor.execute(f"{insert} {blanks}", values)
        else:
            cursor.executemany(f"{insert} {blanks_for(fields)}", rows)


def blanks_for(row: Sequence[Any]) -> str:
    return f"({', '.join(['%s'] * len(row))})"


def as_few_statements(rows: Sequence[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Gives the blanks and the values of many rows at a time, for SQLite.

    Its executemany lets another thread run after every row. One busy request would then make this
    one hold the write lock for as long as it is busy.
    """
    limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
    for batch in batches(rows, min(ROWS_PER_STATEMENT, limit // len(rows[0]))):
        yield ", ".join([blanks_for(rows[0])] * len(batch)), list(chain.from_iterable(batch))


def prepare_insert(objects: Sequence[models.Model]) -> Callable[[], None]:
    """Does the slow half of bulk_create now, and returns the half that needs the write lock."""
    if not objects:
        return lambda: None
    model = type(objects[0])
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    rows = []
    for each in objects:
        rows.append(
            [field.get_db_prep_save(field.pre_save(each, True), database) for field in fields]
        )
    return partial(insert_rows, model, [field.name for field in fields], rows)


def update_column(model: type[models.Model], name: str, values: Mapping[int, object]) -> None:
    """Gives each row, by its id, a value of its own."""
    field = next(each for each in model._meta.concrete_fields if each.name == name)
    prepared = {pk: [field.get_db_prep_save(value, connection)] for pk, value in values.items()}
    update_columns(model, [field.attname], prepared)


def update_columns(
    model: type[models.Model], columns: Sequence[str], values: Mapping[int, Sequence[Any]]
) -> None:
    """Takes columns and values as the database does.

    bulk_update would hold the write lock many times as long.
    """
    quote = connection.ops.quote_name
    table = quote(model._meta.db_table)
    names = [quote(column) for column in columns]
    rows = [(*row, pk) for pk, row in values.items()]
    if not rows:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite" and sqlite3.sqlite_version_info >= HAS_UPDATE_FROM:
            settings = ", ".join(f"{name} = given.{name}" for name in names)
            for blanks, given in as_few_statements(rows):
                cursor.execute(
                    f"WITH given ({', '.join(names)}, id) AS (VALUES {blanks})"
                    f" UPDATE {table} SET {settings} FROM given WHERE given.id = {table}.id",
                    given,
                )
        else:
            settings = ", ".join(f"{name} = %s" for name in names)
            cursor.executemany(f"UPDATE {table} SET {settings} WHERE id = %s", rows)
