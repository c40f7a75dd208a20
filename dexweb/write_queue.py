"""Makes SQLite's writers take turns, across processes.

SQLite has no queue. A writer that finds it locked sleeps and looks again, so a job that writes
batch after batch would win the lock every time. Here a writer holds a second lock, the place of
the next in line, for as long as it waits. Whoever has just written must get that place first, and
so cannot write again before the one who waited.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from filelock import FileLock, Timeout

LOCKING = ("BEGIN", "INSERT", "UPDATE", "DELETE")
POLL_SECONDS = 0.005


class WriteQueue:
    """Wraps the statements of one connection."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.connection = connection
        self.next_in_line = FileLock(
            settings.DATA / "next-writer.lock",
            timeout=connection.settings_dict["OPTIONS"]["timeout"],
            poll_interval=POLL_SECONDS,
        )

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self.connection.connection.in_transaction or not sql.startswith(LOCKING):
            return execute(sql, *arguments)
        try:
            with self.next_in_line:
                return execute(sql, *arguments)
        except Timeout as error:
            raise OperationalError("database is locked") from error


def join_write_queue(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Runs each time that a connection opens, or opens again."""
    wrappers = connection.execute_wrappers
    if connection.vendor == "sqlite" and not any(isinstance(each, WriteQueue) for each in wrappers):
        # An `execute_wrapper` block that is open now will take the last one away.
        wrappers.insert(0, WriteQueue(connection))
