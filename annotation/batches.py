from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection, models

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


def update_column(model: type[models.Model], name: str, values: Mapping[int, object]) -> None:
    """Gives each row, by its id, a value of its own. bulk_update would hold the write lock many
    times as long.
    """
    if not values:
        return
    quote, field = (
        connection.ops.quote_name,
        next(each for each in model._meta.concrete_fields if each.name == name),
    )
    rows = [(field.get_db_prep_save(value, connection), pk) for pk, value in values.items()]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {quote(name)} = %s WHERE id = %s", rows
        )
