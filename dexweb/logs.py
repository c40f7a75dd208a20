"""One JSON object a line, with nothing in it that came from a user.

Our own log calls pass only ids, codes and figures. Exceptions and libraries quote whatever they
were handling, such as a row, a search or a one-time link, so of those the log keeps the type, the
fixed wording and the place in the code.
"""

import json
import logging
import os
import sys
import threading
import traceback
from datetime import UTC, datetime
from typing import Any

# The workers' connection to the broker carries only the ids of jobs.
TRUSTED = ("annotation.", "dexweb.", "celery.worker.consumer")


def type_and_code(error: BaseException) -> str:
    """Describes an error by its type, and by the system's or the database's code if it has one."""
    name = type(error).__name__
    if isinstance(error, OSError) and error.errno:
        return f"{name}: {os.strerror(error.errno)}"
    code = getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", None)
    return f"{name}: {code}" if code else name


def bare_traceback(error: BaseException | None) -> str:
    """Formats an error and its causes as Python does, but without their messages."""
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    tracebacks = []
    for link in reversed(chain):
        frames = "".join(traceback.format_tb(link.__traceback__))
        tracebacks.append(f"Traceback (most recent call last):\n{frames}{type_and_code(link)}")
    return "\n".join(tracebacks)


def fixed_wording(record: logging.LogRecord) -> str:
    """Gives the part of a library's message that cannot have come from a user."""
    if record.name == "py.warnings":
        place_and_category = record.getMessage().split(": ")[:2]
        return ": ".join(place_and_category)
    # A message without arguments may have been filled in already.
    return str(record.msg) if record.args else ""


class JsonFormatter(logging.Formatter):
    """Writes a record as JSON. Only with `quotes_users` does it keep what a user may have said."""

    def __init__(self, *, quotes_users: bool = False) -> None:
        super().__init__()
        self.quotes_users = quotes_users

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
        }
        if self.quotes_users or record.name.startswith(TRUSTED):
            line |= {"message": record.getMessage(), **getattr(record, "facts", {})}
        else:
            line |= {"message": fixed_wording(record), "at": f"{record.module}:{record.lineno}"}
        error = record.exc_info[1] if record.exc_info else None
        if record.exc_info and error:
            if self.quotes_users:
                line["traceback"] = self.formatException(record.exc_info)
            else:
                line["traceback"] = bare_traceback(error)
        return json.dumps(line)


def log_uncaught_errors() -> None:
    """Sends uncaught errors and warnings to the log. Python would print their messages."""

    def log_error(error: BaseException | None) -> None:
        logging.getLogger(__name__).critical("Nothing handled this error.", exc_info=error)

    sys.excepthook = lambda kind, error, trace: log_error(error)
    threading.excepthook = lambda uncaught: log_error(uncaught.exc_value)
    logging.captureWarnings(True)
