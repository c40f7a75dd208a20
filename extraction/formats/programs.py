"""Runs a program that parses the user's file, so that no file can hang or crash the reader."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

from extraction.formats import limits
from extraction.messages import InputError
from extraction.messages import gettext as _

_SECONDS_BETWEEN_CHECKS = 0.1


def run_limited(
    command: Sequence[str], environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Runs the command under the limits of time and memory, and ends all that it started."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # It may quote the file, and logs hold no requirement text.
        env=environment,
        start_new_session=True,
    ) as process:
        try:
            output = _output_within_limits(process)
        finally:
            _end_all(process)
    return subprocess.CompletedProcess(command, process.returncode, output)


def _output_within_limits(process: subprocess.Popen[bytes]) -> bytes:
    deadline = time.monotonic() + limits.MAX_PROGRAM_SECONDS
    _limit_processor_time(process.pid)
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=_SECONDS_BETWEEN_CHECKS)[0]
        if _memory_in_use(process.pid) > limits.MAX_PROGRAM_MEMORY:
            message = _(
                "Reading this file takes more than %(limit)s MB of memory, which is the limit. "
                "Split it into smaller files."
            )
            megabytes = limits.MAX_PROGRAM_MEMORY // limits.MEGABYTE
            raise InputError(message % {"limit": f"{megabytes:,}"})
    message = _(
        "Reading this file takes more than %(limit)s seconds, which is the limit. "
        "Split it into smaller files."
    )
    raise InputError(message % {"limit": limits.MAX_PROGRAM_SECONDS})


def _limit_processor_time(pid: int) -> None:
    """Lets the system end a program that is still busy after its reader was killed."""
    if sys.platform == "linux":
        seconds = 2 * limits.MAX_PROGRAM_SECONDS
        with suppress(psutil.Error):
            psutil.Process(pid).rlimit(psutil.RLIMIT_CPU, (seconds, seconds))


def _with_descendants(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def _memory_in_use(pid: int) -> int:
    total = 0
    for process in _with_descendants(pid):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def _end_all(process: subprocess.Popen[bytes]) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    elif process.poll() is None:
        for member in _with_descendants(process.pid):
            with suppress(psutil.Error):
                member.kill()
