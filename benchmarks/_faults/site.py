"""An installation made of real processes, and a client of its API."""

import json
import signal
import sqlite3
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any, Self

import psycopg

from benchmarks._programs import DEX, dex_environment, free_port, start_server, wait_for

EMBEDDED = {"web": ["serve"]}
TEAM = {
    "web": ["serve", "--no-workers"],
    "quick": ["worker", "--queue", "quick"],
    "training": ["worker", "--queue", "training"],
}
ADD_PEOPLE = """
from annotation.accounts.models import User
from annotation.accounts.services import create_token
for number in range({count}):
    user = User.objects.create(username=f"expert{{number}}", is_lead=True, is_admin=number == 0)
    print(create_token(user=user, name="trial").secret)
"""


class NoAnswer(Exception):
    """The server was unreachable, or answered with a 5xx."""


class Site:
    def __init__(
        self, folder: Path, commands: Mapping[str, Sequence[str]] = EMBEDDED, **settings: str
    ) -> None:
        self.folder = folder
        self.commands = dict(commands)
        self.port = free_port()
        self.environment = dex_environment(folder, **{"DEX_ENCODER": "off", **settings})
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        try:
            for name in self.commands:
                self.start(name)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        for name in list(self.processes):
            self.stop(name)

    def start(self, name: str) -> None:
        command = [*DEX, *self.commands[name]]
        if name == "web":
            command += ["--port", str(self.port)]
        self.processes[name] = start_server(
            command,
            self.folder,
            environment=self.environment,
            is_up=lambda: name != "web" or self.is_ready(),
        )

    def stop(self, name: str, how: signal.Signals = signal.SIGTERM) -> None:
        process = self.processes.pop(name)
        process.send_signal(how)
        process.wait()

    def workers(self) -> list[int]:
        """The ids of the processes that run jobs, all of them children of ours."""
        lists = (
            Path(f"/proc/{each.pid}/task/{each.pid}/children") for each in self.processes.values()
        )
        return [int(child) for path in lists for child in path.read_text().split()]

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def dex(self, *arguments: str) -> str:
        done = subprocess.run(
            [*DEX, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        return done.stdout

    def request(
        self,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: Mapping[str, str] = {},
        seconds: int = 120,
    ) -> tuple[int, bytes]:
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=seconds)) as connection:
                connection.request(method, path, body, headers)
                response = connection.getresponse()
                return response.status, response.read()
        except (OSError, HTTPException) as error:
            raise NoAnswer(repr(error)) from error

    def is_ready(self) -> bool:
        with suppress(NoAnswer):
            return self.request("GET", "/ready", seconds=2)[0] == 200
        return False

    def add_people(self, count: int) -> list["Client"]:
        tokens = self.dex(
            "shell", "--verbosity", "0", "--command", ADD_PEOPLE.format(count=count)
        ).split()
        return [Client(self, token) for token in tokens]

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        url = self.environment.get("DEX_DATABASE_URL")
        database: Any = (
            psycopg.connect(url)
            if url
            else sqlite3.connect(self.folder / "data/dex.sqlite3", timeout=20)
        )
        with closing(database):
            return database.execute(sql).fetchall()

    def wait_for_jobs(self, seconds: float = 600) -> None:
        """Waits for all but a draft that is resting, which a large project's does for minutes."""
        pending = (
            "SELECT 1 FROM annotation_job WHERE state IN ('queued', 'running')"
            " AND (kind != 'draft' OR due_at <= CURRENT_TIMESTAMP)"
        )
        wait_for(lambda: not self.query(pending), seconds)

    def failed_jobs(self) -> list[str]:
        """Describes each job that is not done, but for a draft that is still to come."""
        rows = self.query(
            "SELECT kind, error FROM annotation_job WHERE state != 'done'"
            " AND NOT (kind = 'draft' AND state IN ('queued', 'running') AND error = '')"
        )
        return [f"a {kind} job failed: {error}" for kind, error in rows]


class Client:
    def __init__(self, site: Site, token: str) -> None:
        self.site, self.token = site, token

    def send(self, method: str, path: str, body: bytes | None, content_type: str) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": content_type}
        status, content = self.site.request(method, f"/api/{path}", body, headers)
        if status >= 400:
            raise (NoAnswer if status >= 500 else RuntimeError)(
                f"{method} {path}: {status} {content.decode()}"
            )
        return json.loads(content or "null")

    def call(self, method: str, path: str, /, **body: Any) -> Any:
        return self.send(
            method, path, json.dumps(body).encode() if body else None, "application/json"
        )

    def new_project(self, name: str = "Trial") -> str:
        return f"projects/{self.call('POST', 'projects', name=name)['id']}"

    def post_file(self, path: str, name: str, content: str, **fields: str) -> Any:
        parts = [f'name="{field}"\r\n\r\n{value}' for field, value in fields.items()]
        parts.append(f'name="file"; filename="{name}"\r\n\r\n{content}')
        body = "".join(f"--edge\r\nContent-Disposition: form-data; {part}\r\n" for part in parts)
        body += "--edge--\r\n"
        return self.send("POST", path, body.encode(), "multipart/form-data; boundary=edge")

    def upload(self, project: str, rows: Sequence[Mapping[str, Any]]) -> int:
        content = "\n".join(json.dumps(row) for row in rows)
        return self.post_file(f"{project}/imports", "rows.jsonl", content, at_once="true")["id"]
