import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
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
        for blanks, values in as_few_statements(rows):
            cursor.execute(f"{insert} {blanks}", values)


def blanks_for(row: Sequence[Any]) -> str:
    return f"({', '.join(['%s'] * len(row))})"


def as_few_statements(rows: Sequence[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Gives the blanks and the values of many rows at a time.

    With executemany, PostgreSQL would plan a statement for each row. SQLite would let another
    thread run after each, so one busy request could keep this one holding the write lock.
    """
    size = ROWS_PER_STATEMENT
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        size = min(size, limit // len(rows[0]))
    for batch in batches(rows, size):
        yield ", ".join([blanks_for(rows[0])] * len(batch)), list(chain.from_iterable(batch))


def prepare_insert(objects: Sequence[models.Model]) -> Callable[[], None]:
    """Does the slow half of bulk_create now, and returns the half that needs the write lock."""
    if not objects:
        return lambda: None
    model = type(objects[0])
    database = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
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


def save_changes(changes: Mapping[Any, Collection[str]]) -> None:
    """Stores some columns of each object, as `save(update_fields=...)` would for one at a time.

    The objects are of one model. Those that changed the same columns share a statement.
    """
    by_columns = defaultdict(list)
    for instance, columns in changes.items():
        if columns:
            by_columns[tuple(sorted(columns))].append(instance)
    database = connections[DEFAULT_DB_ALIAS]
    for columns, instances in by_columns.items():
        model = type(instances[0])
        fields = [model._meta.get_field(column) for column in columns]
        values = {}
        for instance in instances:
            values[instance.pk] = [
                field.get_db_prep_save(getattr(instance, field.attname), database)
                for field in fields
            ]
        update_columns(model, [field.column for field in fields], values)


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
        if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < HAS_UPDATE_FROM:
            settings = ", ".join(f"{name} = %s" for name in names)
            cursor.executemany(f"UPDATE {table} SET {settings} WHERE id = %s", rows)
            return
        settings = ", ".join(f"{name} = given.{name}" for name in names)
        # A first row of nulls matches nothing, and tells PostgreSQL the type of each column.
        nulls = ", ".join(f"(SELECT {name} FROM {table} LIMIT 0)" for name in [*names, "id"])
        for blanks, given in as_few_statements(rows):
            cursor.execute(
                f"WITH given ({', '.join(names)}, id) AS (VALUES ({nulls}), {blanks})"
                f" UPDATE {table} SET {settings} FROM given WHERE given.id = {table}.id",
                given,
            )
