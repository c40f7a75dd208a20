from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

T = TypeVar("T")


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
    names, blanks = ", ".join(columns[name] for name in fields), ", ".join(["%s"] * len(fields))
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})", rows
            )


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
    settings = ", ".join(f"{quote(column)} = %s" for column in columns)
    if values:
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quote(model._meta.db_table)} SET {settings} WHERE id = %s",
                [(*row, pk) for pk, row in values.items()],
            )
