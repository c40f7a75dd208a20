"""What every request that writes goes through."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import connection, transaction

from annotation.web.revisions import Parts, changed_parts, refuse_clashes

READING = ("SELECT", "BEGIN", "SAVEPOINT", "RELEASE")


class WriteResult(NamedTuple):
    result: Any
    has_changed: bool


def edit(
    write: Callable[[], Any], read_parts: Callable[[], Parts], revision: str, *, starts_job: bool
) -> WriteResult:
    """Makes the write, and takes it back if it clashes with the revision or changes no part.

    The write comes before the check, so that only someone with the right to make it is shown the
    saved version. `read_parts` takes the lock that the write needs.
    """
    with transaction.atomic():
        before = read_parts()
        result = write()
        after = read_parts()
        refuse_clashes(revision, before, after)
        has_changed = starts_job or bool(changed_parts(before, after))
        # History must not tell of a change that was none.
        transaction.set_rollback(not has_changed)
    return WriteResult(result, has_changed)


def act(write: Callable[[], Any]) -> WriteResult:
    """Makes a write that adds or removes, and notes whether it touched any row."""
    has_changed = False

    def watch(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal has_changed
        answer = execute(sql, *arguments)
        cursor = arguments[-1]["cursor"]
        # SQLite counts the rows that a statement returns only once they have been fetched.
        if not sql.startswith(READING) and (cursor.rowcount or cursor.description):
            has_changed = True
        return answer

    with connection.execute_wrapper(watch):
        result = write()
    return WriteResult(result, has_changed)
