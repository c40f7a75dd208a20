"""What an error in a job means, and what people are told about it."""

import errno
import logging

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from annotation.errors import Refused
from extraction.messages import InputError

log = logging.getLogger(__name__)

DISK_FULL = gettext_noop("The server's disk is full. Free some space and try again.")
POSTGRESQL_DISK_FULL = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Whether the error, or one that caused it, says that a disk is full."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
        or is_disk_full(error.__cause__)
    )


def is_temporary(error: Exception) -> bool:
    """Says whether the database only restarted, was locked or broke a deadlock."""
    return isinstance(error, OperationalError | InterfaceError) and not is_disk_full(error)


def explain(error: Exception) -> str:
    """Words a job's error for people. One that DEX did not foresee is logged too."""
    if isinstance(error, InputError | Refused):
        return str(error)
    log.error("A job failed.", exc_info=error)
    if is_disk_full(error):
        return _(DISK_FULL)
    message = _("Something went wrong (%(kind)s). The server's log has the details.")
    return message % {"kind": type(error).__name__}
