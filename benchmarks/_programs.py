"""Starts the real servers that tests and benchmarks use: DEX, PostgreSQL, Redis and others.

Each listens on a free loopback port. A `Program` lasts as long as a `with` block.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

import psycopg
import redis

T = TypeVar("T")
DEX = [sys.executable, "-m", "dexweb"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition: Callable[[], T | None], seconds: float = 120, pause: float = 0.1) -> T:
    """Calls `condition` until it gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s in vain.")
        time.sleep(pause)
    return result


def environment_without(*prefixes: str) -> dict[str, str]:
    """Gives this process's environment, less the variables whose names start with a prefix."""
    return {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}


def dex_environment(folder: Path, **settings: str) -> dict[str, str]:
    """Gives an environment for a DEX that keeps its data in the folder, and inherits no setting."""
    return {**environment_without("DEX_", "DJANGO_"), "DEX_DATA": str(folder / "data"), **settings}


def start_server(
    command: Sequence[str | Path],
    folder: Path,
    *,
    environment: Mapping[str, str] | None = None,
    is_up: Callable[[], object] = lambda: True,
    **options: Any,
) -> subprocess.Popen[bytes]:
    """Runs a command in the folder, and waits until it is up. Its output is added to `folder/log`.

    Raises with that output if it ends first. Other options go to `Popen`.
    """
    with (folder / "log").open("a") as log:
        process = subprocess.Popen(
            command, env=environment, cwd=folder, stdout=log, stderr=log, **options
        )
    try:
        wait_for(lambda: is_up() or process.poll() is not None)
    except BaseException:
        process.terminate()
        process.wait()
        raise
    if process.poll() is not None:
        raise RuntimeError((folder / "log").read_text())
    return process


class Program:
    """A server with its own port and temporary folder, which can be crashed and restarted."""

    stop_signal = signal.SIGKILL
    user: str | None = None
    """Who it runs as, if not as this process does."""

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="dex-program-"))

    def command(self) -> Sequence[str | Path]:
        """Writes any files that the server needs, and gives the command that starts it."""
        raise NotImplementedError

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        self.process = start_server(self.command(), self.folder, is_up=self.answers, user=self.user)

    def crash(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)


class Redis(Program):
    """It keeps nothing on disk, so a restart loses every message."""

    def __init__(self, password: str = "") -> None:
        super().__init__()
        self.password = password
        self.url = f"redis://:{password}@127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return ["redis-server", *address, "--save", "", "--requirepass", self.password]

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False


class Postgres(Program):
    # It stops at once with no checkpoint, and recovers from its log when it next starts.
    stop_signal = signal.SIGQUIT

    def __init__(self, *, is_durable: bool = False) -> None:
        super().__init__()
        self.is_durable = is_durable
        self.url = f"postgres://dex@127.0.0.1:{self.port}/postgres"
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.programs = Path(initdb).resolve().parent
        if os.geteuid() == 0:  # PostgreSQL does not run as root.
            self.user = "postgres"
            shutil.chown(self.folder, self.user)
        access = ["--username=dex", "--auth=trust"]
        locale = ["--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, *access, *locale, "--no-sync", "data"],
            check=True,
            capture_output=True,
            cwd=self.folder,
            user=self.user,
        )

    def command(self) -> list[str | Path]:
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]  # No Unix socket.
        return [self.programs / "postgres", "-D", "data", *address, f"--fsync={self.is_durable}"]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self) -> str:
        return new_database(self.url)


def new_database(url: str, *, template: str = "template1") -> str:
    """Makes a database beside the one at `url`, and returns its address. By default it is empty."""
    name = f"dex_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(url)._replace(path=f"/{name}").geturl()
