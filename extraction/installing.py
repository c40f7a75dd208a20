"""How far `scripts/run` has come with the encoder, which it installs beside a running server."""

import sys
from enum import StrEnum
from pathlib import Path

import psutil

_STATUS = Path(sys.prefix, "install.status")


class InstallStep(StrEnum):
    PACKAGES = "packages"
    ENCODERS = "encoders"
    FAILED = "failed"
    DONE = "done"


def report_step(step: InstallStep, server: int) -> None:
    """Notes the step. The note holds for as long as the process `server` lives."""
    draft = _STATUS.with_suffix(".draft")
    draft.write_text(f"{step} {server} {psutil.Process(server).create_time():.0f}")
    draft.replace(_STATUS)


def current_step() -> InstallStep:
    """Gives the step that was last noted, or `DONE` if its server is gone."""
    try:
        step, server, started = _STATUS.read_text().split()
        # After a restart of the machine, another process may have the same id.
        is_same = f"{psutil.Process(int(server)).create_time():.0f}" == started
        return InstallStep(step) if is_same else InstallStep.DONE
    except (OSError, ValueError, psutil.Error):
        return InstallStep.DONE
