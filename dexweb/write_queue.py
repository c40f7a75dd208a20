"""Makes SQLite's writers take turns, across processes.

SQLite has no queue. A writer that finds it locked sleeps and looks again, so a job that writes
batch after batch would win the lock every time. Here a writer holds a second lock, the place of
the next in line, for as long as it waits. Whoever has just written must get that place first, and
so cannot write again before the one who waited. The kernel hands the place on in order of arrival.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper

LOCKING = ("BEGIN", "INSERT", "UPDATE", "DELETE")
# Left to itself SQLite sleeps for up to 100 ms, while the database may be free.
LOOK_EVERY_MS = 1


class WriteQueue:
    """Wraps the statements of one connection."""

    def __init__(self, connection: BaseDatabaseWrapper) -> None:
        self.connection = connection
        self.path = settings.DATA / "next-writer.lock"
        self.timeout = connection.settings_dict["OPTIONS"]["timeout"]

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self.connection.connection.in_transaction or not sql.startswith(LOCKING):
            return execute(sql, *arguments)
        import fcntl  # Windows has none.

        deadline = time.monotonic() + self.timeout
        with self.path.open("a") as next_in_line:
            # filelock would poll, which keeps no order. Whoever is ahead gives up in time.
            fcntl.flock(next_in_line, fcntl.LOCK_EX)
            if time.monotonic() > deadline:
                raise OperationalError("database is locked")
            if sql.startswith("BEGIN"):
                return self.begin_when_free(partial(execute, sql, *arguments), deadline)
            return execute(sql, *arguments)

    def begin_when_free(self, begin: Callable[[], Any], deadline: float) -> Any:
        """Tries to begin a transaction again and again, until the last writer has finished."""
        database = self.connection.connection
        database.execute(f"PRAGMA busy_timeout = {LOOK_EVERY_MS}")
        try:
            while True:
                try:
                    return begin()
                except OperationalError as error:
                    if "database is locked" not in str(error) or time.monotonic() > deadline:
                        raise
        finally:
            database.execute(f"PRAGMA busy_timeout = {self.timeout * 1000:.0f}")


def join_write_queue(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Puts a SQLite connection's writes in the queue. It runs each time that a connection opens."""
    if connection.vendor != "sqlite" or os.name != "posix":
        return
    wrappers = connection.execute_wrappers
    if not any(isinstance(wrapper, WriteQueue) for wrapper in wrappers):
        # An `execute_wrapper` block that is open now will take the last one away.
        wrappers.insert(0, WriteQueue(connection))
