"""Writing a file that appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO


@contextmanager
def whole_file(target: Path) -> Iterator[IO[bytes]]:
    """Gives a stream that becomes `target` once it is written. Only its owner may read it.

    Until then it has no name, so not even a killed process leaves anything behind. Where the
    system has no such files, it has a hidden name, which the next try at `target` takes over.
    """
    hidden = target.with_name(f".{target.name}.partial")
    hidden.unlink(missing_ok=True)
    nameless = open_nameless(target.parent)
    descriptor = nameless or os.open(hidden, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
            if nameless:
                # Any `src_dir_fd` makes Python call linkat(), which alone follows this link.
                os.link(f"/proc/self/fd/{descriptor}", hidden, src_dir_fd=descriptor)
        hidden.replace(target)
    finally:
        hidden.unlink(missing_ok=True)


def open_nameless(folder: Path) -> int | None:
    """Only Linux can give a name to such a file later, and not on every file system."""
    try:
        return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        return None
