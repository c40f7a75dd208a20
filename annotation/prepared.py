"""Queries that are turned into SQL once, for the requests that people make all day.

Django takes some twenty times as long to build a simple query as SQLite takes to run it. So:

    TEXTS = PreparedQuery(Requirement.objects.filter(pk__in=GivenIds("ids")).values_list("text"))
    TEXTS.all(ids=[4, 7])

Anywhere else, use an ordinary queryset.
"""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, QuerySet
from django.db.models.sql.compiler import SQLCompiler

Row = TypeVar("Row")


class Given(Expression):
    """Stands in a filter for an integer or a text that each run gives, under this name."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def fill(self, value: Any) -> tuple[str, list[Any]]:
        """Gives the SQL and the parameters that take this one's place."""
        # An address can hold an id that is too large for the database. Null matches no row.
        is_too_large = isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT
        return "%s", [None if is_too_large else value]


class GivenIds(Given):
    """Stands for the integers of an `__in` filter."""

    sql_type = "bigint"

    def fill(self, value: Any) -> tuple[str, list[Any]]:
        if not value:  # PostgreSQL has no way to write an empty list.
            return f"SELECT CAST(NULL AS {self.sql_type}) WHERE 1 = 0", []
        return ", ".join(["%s"] * len(value)), list(value)


class GivenTexts(GivenIds):
    """Stands for the texts of an `__in` filter."""

    sql_type = "text"


class PreparedQuery(Generic[Row]):
    """A queryset whose `Given` values are filled in each time that it runs."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self._queryset = queryset

    def all(self, **given: Any) -> list[Row]:
        """Gives what iterating over the queryset would: models, tuples or single values."""
        statement = self._statement(given)
        # Threads share this object, so each run works on shallow copies.
        compiler: Any = copy(self._compiled[0])
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: statement
        query: Any = copy(self._queryset.query)
        query.get_compiler = lambda *_args, **_options: compiler
        queryset: Any = QuerySet(self._queryset.model, query, using=DEFAULT_DB_ALIAS)
        rows_of: Any = self._queryset._iterable_class
        return list(rows_of(queryset))

    def first(self, **given: Any) -> Row | None:
        """Gives the first row, if any. Slice the queryset if it may have many."""
        return next(iter(self.all(**given)), None)

    def delete(self, **given: Any) -> None:
        """Deletes the rows of a queryset of `values("pk")`. Nothing may refer to them."""
        options = self._queryset.model._meta
        assert not options.related_objects, "This would skip their `on_delete`."
        select, parameters = self._statement(given)
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(f"DELETE FROM {options.db_table} WHERE id IN ({select})", parameters)

    @cached_property
    def _compiled(self) -> tuple[SQLCompiler, str, tuple[Any, ...]]:
        """The compiler, which knows how to read the result, with its SQL and parameters."""
        compiler = self._queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return compiler, sql, tuple(parameters)

    def _statement(self, given: Mapping[str, Any]) -> tuple[str, list[Any]]:
        """Gives the SQL with a blank for each value, and the values."""
        _compiler, sql, parameters = self._compiled
        blanks = []
        values = []
        for parameter in parameters:
            if isinstance(parameter, Given):
                blank, filling = parameter.fill(given[parameter.name])
                blanks.append(blank)
                values += filling
            else:
                blanks.append("%s")
                values.append(parameter)
        # The driver formats the SQL again, so a literal percent sign must stay doubled.
        return sql.replace("%%", "%%%%") % tuple(blanks), values
