"""kombu's filesystem transport, for a server without Redis."""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps


class FolderChannel(filesystem.Channel):
    # kombu would keep the queues' bindings in a file, which a crash can leave empty. Each process
    # declares them anyway, so they stay in its memory.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def _get(self, queue: str) -> dict[str, Any]:  # type: ignore[override]
        """Takes the next message. One that a crash cut short is dropped, and later sent again."""
        try:
            return super()._get(queue)
        except ValueError as error:
            raise Empty from error

    def _put(self, queue: str, payload: dict[str, Any], **options: Any) -> None:  # type: ignore[override]
        """Writes a message under another name first, so that no worker can read half of it.

        kombu's own method does not, and a worker dies of such a message.
        """
        unfinished = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}")
        try:
            unfinished.write_text(dumps(payload))
            unfinished.rename(f"{unfinished}.{queue}.msg")
        finally:
            unfinished.unlink(missing_ok=True)


class Transport(filesystem.Transport):
    Channel = FolderChannel
